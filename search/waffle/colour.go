package waffle

import (
	"errors"
	"fmt"
)

// A Puzzle is a grid of scrambled tiles and their colours.
type Puzzle struct {
	tiles   Grid
	colours string
}

// Tiles returns the letters as they lie.
func (p Puzzle) Tiles() Grid { return p.tiles }

// Colours returns 'g', 'y' or 'w' for each tile and '.' for each hole.
func (p Puzzle) Colours() string { return p.colours }

// String returns the puzzle as "letters/colours".
func (p Puzzle) String() string { return p.tiles.cells + "/" + p.colours }

// Colour returns the puzzle that the game shows for tiles, which must be a
// rearrangement of solution.
func Colour(tiles, solution Grid) (Puzzle, error) {
	if err := checkSameTiles(tiles, solution); err != nil {
		return Puzzle{}, err
	}
	return Puzzle{tiles, colours(tiles, solution)}, nil
}

func colours(tiles, solution Grid) string {
	shape := tiles.shape()
	colour := []byte(tiles.cells)
	for cell := range shape.tiles.all() {
		colour[cell] = white
		if tiles.cells[cell] == solution.cells[cell] {
			colour[cell] = green
		}
	}
	for _, slot := range shape.slots {
		var missing [alphabet]int
		for _, cell := range slot.cells {
			if colour[cell] != green {
				missing[solution.letter(cell)]++
			}
		}
		for _, cell := range slot.cells {
			if l := tiles.letter(cell); colour[cell] != green && missing[l] > 0 {
				missing[l]--
				colour[cell] = yellow
			}
		}
	}
	return string(colour)
}

func checkSameTiles(tiles, solution Grid) error {
	if tiles.Size() != solution.Size() {
		return fmt.Errorf("the letters are %d × %[1]d but the solution is %d × %[2]d", tiles.Size(), solution.Size())
	}
	if tiles.Size() == 0 {
		return errors.New("the grid is empty")
	}
	var have, want [alphabet]int
	for cell := range tiles.shape().tiles.all() {
		have[tiles.letter(cell)]++
		want[solution.letter(cell)]++
	}
	for l := range letter(alphabet) {
		if have[l] != want[l] {
			return fmt.Errorf("the letters are not a rearrangement of the solution: they have %d of %q and it has %d",
				have[l], l.char(), want[l])
		}
	}
	return nil
}
