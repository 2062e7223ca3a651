// Package waffle solves Waffle, a grid of crossing words whose tiles have been
// scrambled and coloured.
//
// Every colour says something about how often a letter occurs in a word, and
// the tiles say how often it occurs in the grid. Those counts and a word list
// narrow the letters that each cell may hold, and a search settles the rest.
// If no grid of known words fits, some words are spelled out freely and judged
// by their letter trigrams. Grids are ranked by how likely their words are and
// by the length of their shortest list of swaps, which is found exactly.
package waffle

import (
	"iter"
	"math/bits"
	"strings"
)

const (
	dailySize  = 5
	deluxeSize = 7
	maxCells   = deluxeSize * deluxeSize
	maxSlots   = deluxeSize + 1
	alphabet   = 26
	hole       = '.'

	green  = 'g'
	yellow = 'y'
	white  = 'w'
)

// A Grid is a 5 × 5 or 7 × 7 square of lower-case letters with its holes.
// Cells are counted from 0 in reading order, holes included. Grids are
// comparable; the zero Grid has no cells.
type Grid struct {
	cells string
}

// String returns the cells in reading order, with '.' for a hole.
func (g Grid) String() string { return g.cells }

// Size returns the number of rows, which is also the number of columns.
func (g Grid) Size() int { return g.shape().size }

// Words returns the words across and then the words down.
func (g Grid) Words() []string {
	var words []string
	for _, slot := range g.shape().slots {
		var word strings.Builder
		for _, cell := range slot.cells {
			word.WriteByte(g.cells[cell])
		}
		words = append(words, word.String())
	}
	return words
}

func (g Grid) letter(cell int) letter { return letter(g.cells[cell] - 'a') }

func (g Grid) shape() *shape {
	switch len(g.cells) {
	case dailySize * dailySize:
		return daily
	case deluxeSize * deluxeSize:
		return deluxe
	}
	return &shape{}
}

// A letter is 0 for a to 25 for z.
type letter uint8

func (l letter) char() byte { return 'a' + byte(l) }

// A cellSet has one bit for each cell.
type cellSet uint64

func only(cell int) cellSet         { return 1 << (cell & 63) }
func (s cellSet) has(cell int) bool { return s&only(cell) != 0 }
func (s cellSet) count() int        { return bits.OnesCount64(uint64(s)) }
func (s cellSet) first() int        { return bits.TrailingZeros64(uint64(s)) }

func (s cellSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.first()); {
			rest &= rest - 1
		}
	}
}

// A slot is the place of one word.
type slot struct {
	cells []int
	set   cellSet
}

// A shape is what all grids of one size have in common.
type shape struct {
	size  int
	tiles cellSet
	slots []slot
	// officialSwaps is how many swaps every published puzzle takes.
	officialSwaps int
}

var (
	daily  = newShape(dailySize, 10)
	deluxe = newShape(deluxeSize, 20)
)

func newShape(size, officialSwaps int) *shape {
	s := &shape{size: size, officialSwaps: officialSwaps}
	add := func(start, step int) {
		var word slot
		for i := range size {
			word.cells = append(word.cells, start+i*step)
			word.set |= only(start + i*step)
		}
		s.slots = append(s.slots, word)
		s.tiles |= word.set
	}
	for row := 0; row < size; row += 2 {
		add(row*size, 1)
	}
	for column := 0; column < size; column += 2 {
		add(column, size)
	}
	return s
}
