// Package sim holds the mines of Lambda Lifting as text, plays routes on them
// and scores the result.
//
// A Map is immutable and may be shared. A Game is one mutable grid with step
// and undo, owned by one goroutine. A step costs time in proportion to the
// rocks and beards that act in it, never to the size of the mine. Package
// sim/pattern is a second, plain engine that this one is tested against.
package sim

import "strings"

// Cell is what one square of a mine holds.
type Cell uint8

// The kinds of cell. Trampolines A to I and targets 1 to 9 follow these;
// IsTrampoline and IsTarget recognise them.
const (
	Empty Cell = iota
	Earth
	Lambda
	Razor
	Rock
	HigherOrderRock
	Beard
	Wall
	Robot
	ClosedLift
	OpenLift

	firstTrampoline
	firstTarget = firstTrampoline + links
	cellKinds   = firstTarget + links
)

// links is how many trampoline letters, and how many target digits, there are.
const links = 9

// symbols spells each Cell.
const symbols = ` .\!*@W#RLOABCDEFGHI123456789`

// notACell marks a byte of cellOf that spells nothing.
const notACell = cellKinds

var cellOf = func() (table [256]Cell) {
	for b := range table {
		table[b] = notACell
		if i := strings.IndexByte(symbols, byte(b)); i >= 0 {
			table[b] = Cell(i)
		}
	}
	return table
}()

// Symbol returns the character that stands for c in a map.
func (c Cell) Symbol() byte { return symbols[c] }

// IsRock reports whether c is a rock of either kind.
func (c Cell) IsRock() bool { return c&^1 == Rock }

// IsTrampoline reports whether c is one of the trampolines A to I.
func (c Cell) IsTrampoline() bool { return c-firstTrampoline < links }

// IsTarget reports whether c is one of the targets 1 to 9.
func (c Cell) IsTarget() bool { return c-firstTarget < links }

// IsOpen reports whether the robot can simply walk into c: empty space, earth,
// a lambda or a razor.
func (c Cell) IsOpen() bool { return c <= Razor }

// Pos names a cell of one Map. Positions rise from left to right and then from
// the bottom row up, which is the order of an update. A border of walls
// surrounds the mine, so all eight neighbours of a cell are valid positions:
// p±1 are beside p, and p±Map.Stride() above and below it.
type Pos int32

// NoPos stands for a cell that does not exist. It is a corner of the border.
const NoPos Pos = 0
