package bingo

import (
	"math"
	"math/big"
	"slices"
)

// A turn is a place in the list of draws, counted from 1.
type turn int32

// never is the turn of a number that is not drawn, and of a board that does not win.
const never turn = math.MaxInt32

// tableSize is how many of the smallest numbers find their turn without hashing.
const tableSize = 1024

// draws is the numbers drawn, and the first turn of each. It belongs to one
// goroutine.
type draws struct {
	numbers
	small   [tableSize]turn
	large   map[uint64]turn
	byBytes map[string]turn // the huge ones
	columns []turn          // scratch for winningTurn
}

// index records the turns, once all the numbers are read.
func (d *draws) index() {
	for i := range d.small {
		d.small[i] = never
	}
	d.large, d.byBytes = map[uint64]turn{}, map[string]turn{}
	// Backwards, so that a repeated draw ends up with its first turn.
	for t := turn(len(d.words)); t > 0; t-- {
		switch word := d.words[t-1]; {
		case word < tableSize:
			d.small[word] = t
		case word < firstHuge:
			d.large[word] = t
		default:
			d.byBytes[string(d.huge[word-firstHuge].Bytes())] = t
		}
	}
}

// turnOf returns the turn on which a word of b is first drawn.
func (d *draws) turnOf(b *board, word uint64) turn {
	if word < tableSize {
		return d.small[word]
	}
	return d.hashedTurn(b, word)
}

func (d *draws) hashedTurn(b *board, word uint64) turn {
	t, drawn := d.large[word]
	if word >= firstHuge {
		t, drawn = d.byBytes[string(b.huge[word-firstHuge].Bytes())]
	}
	if !drawn {
		return never
	}
	return t
}

func (d *draws) winningTurn(b *board) turn {
	d.columns = slices.Grow(d.columns[:0], b.size)[:b.size]
	clear(d.columns)
	columns, earliest := d.columns, never
	for cells := b.words; len(cells) > 0; cells = cells[len(columns):] {
		row := turn(0)
		for column, word := range cells[:len(columns)] {
			t := d.turnOf(b, word)
			row, columns[column] = max(row, t), max(columns[column], t)
		}
		earliest = min(earliest, row)
	}
	for _, column := range columns {
		earliest = min(earliest, column)
	}
	return earliest
}

// win scores b as it stands after turn t.
func (d *draws) win(b *board, t turn) Win {
	var unmarked, number big.Int
	for i, word := range b.words {
		if d.turnOf(b, word) > t {
			unmarked.Add(&unmarked, b.at(i, &number))
		}
	}
	draw := d.at(int(t-1), new(big.Int))
	return Win{Board: b.index, Turn: int(t), Draw: draw, Score: new(big.Int).Mul(&unmarked, draw)}
}
