// Package bridges solves, explains, checks and generates Bridges
// (Hashiwokakero) puzzles.
//
// Islands on a grid carry numbers from 1 to 8. Bridges run straight along a row
// or a column between two islands and cross nothing, and at most two join a
// pair. In a solution each island has exactly its number of bridges, and all
// are connected. Rows and columns count from 0, from the top left.
package bridges

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

// maxNumber is two bridges in each of four directions.
const maxNumber = 8

// An Island is a cell with a number.
type Island struct {
	Row, Col int
	Number   int
}

// String names the island as hints and messages do: "the 3 at (0,4)".
func (i Island) String() string { return fmt.Sprintf("the %d at (%d,%d)", i.Number, i.Row, i.Col) }

// A Bridge is Count bridges between two cells. In JSON it is the array
// [row, col, row, col, count].
type Bridge struct {
	Row1, Col1 int
	Row2, Col2 int
	Count      int
}

// MarshalJSON implements json.Marshaler.
func (b Bridge) MarshalJSON() ([]byte, error) {
	return json.Marshal([]int{b.Row1, b.Col1, b.Row2, b.Col2, b.Count})
}

// UnmarshalJSON implements json.Unmarshaler.
func (b *Bridge) UnmarshalJSON(data []byte) error {
	var n []*float64 // some programs write 2 as 2.0
	notWhole := func(x *float64) bool { return x == nil || *x != math.Trunc(*x) || math.Abs(*x) > math.MaxInt32 }
	if json.Unmarshal(data, &n) != nil || len(n) != 5 || slices.ContainsFunc(n, notWhole) {
		return errors.New("a bridge must be five whole numbers: [row, col, row, col, count]")
	}
	*b = Bridge{int(*n[0]), int(*n[1]), int(*n[2]), int(*n[3]), int(*n[4])}
	return nil
}

// ordered returns b with its ends in reading order.
func (b Bridge) ordered() Bridge {
	if cmp.Or(cmp.Compare(b.Row1, b.Row2), cmp.Compare(b.Col1, b.Col2)) > 0 {
		return Bridge{b.Row2, b.Col2, b.Row1, b.Col1, b.Count}
	}
	return b
}

func compareEnds(a, b Bridge) int {
	return cmp.Or(cmp.Compare(a.Row1, b.Row1), cmp.Compare(a.Col1, b.Col1), cmp.Compare(a.Row2, b.Row2), cmp.Compare(a.Col2, b.Col2))
}

// merge returns one entry for each pair of cells, in reading order. A negative
// count is kept as it is, for Check to see.
func merge(list []Bridge, combine func(a, b int) int) []Bridge {
	sorted := make([]Bridge, len(list))
	for i, b := range list {
		sorted[i] = b.ordered()
	}
	slices.SortFunc(sorted, compareEnds)
	merged := sorted[:0]
	for _, b := range sorted {
		if last := len(merged) - 1; last >= 0 && compareEnds(merged[last], b) == 0 {
			if least := min(merged[last].Count, b.Count); least < 0 {
				merged[last].Count = least
			} else {
				merged[last].Count = combine(merged[last].Count, b.Count)
			}
		} else {
			merged = append(merged, b)
		}
	}
	return merged
}

// A Puzzle is a grid with at least one island, and perhaps some bridges already
// drawn. It comes from Parse or Generate, is immutable and may be shared.
type Puzzle struct {
	rows, cols int
	cells      []uint8 // row by row, 0 for water
	drawn      []Bridge
}

// Size returns the numbers of rows and columns.
func (p *Puzzle) Size() (rows, cols int) { return p.rows, p.cols }

// Islands returns the islands in reading order.
func (p *Puzzle) Islands() []Island {
	var islands []Island
	for at, number := range p.cells {
		if number != 0 {
			islands = append(islands, Island{at / p.cols, at % p.cols, int(number)})
		}
	}
	return islands
}

// Drawn returns the bridges already drawn, in reading order.
func (p *Puzzle) Drawn() []Bridge { return append([]Bridge{}, p.drawn...) }

// With returns the puzzle with more bridges drawn. A pair of cells that is
// listed twice gets the sum, and one that was already drawn the larger count.
// The bridges need not be legal: Check and Hint say what is wrong with them.
func (p *Puzzle) With(more ...Bridge) *Puzzle {
	more = merge(more, func(a, b int) int { return max(a+b, a, b) }) // no wrapping round
	more = slices.DeleteFunc(more, func(b Bridge) bool { return b.Count == 0 })
	with := *p
	with.drawn = merge(append(more, p.drawn...), func(a, b int) int { return max(a, b) })
	return &with
}

// Bare returns the puzzle with no bridges drawn.
func (p *Puzzle) Bare() *Puzzle { return &Puzzle{rows: p.rows, cols: p.cols, cells: p.cells} }

// String returns the islands as a text grid, without the drawn bridges.
func (p *Puzzle) String() string {
	text := make([]byte, 0, len(p.cells)+p.rows)
	for row := range slices.Chunk(p.cells, p.cols) {
		for _, number := range row {
			text = append(text, ".12345678"[number])
		}
		text = append(text, '\n')
	}
	return string(text)
}

// number returns the number in a cell: 0 for water, and outside the grid.
func (p *Puzzle) number(row, col int) int {
	if row < 0 || row >= p.rows || col < 0 || col >= p.cols {
		return 0
	}
	return int(p.cells[row*p.cols+col])
}
