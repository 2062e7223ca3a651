package waffle

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// ParseGrid reads 21 or 40 letters, in either case and in reading order. A
// hole is a '.', a space or left out, and white space may separate rows.
func ParseGrid(text string) (Grid, error) {
	cells, err := parseCells(text, "letters")
	return Grid{cells}, err
}

// parseLine reads "letters/colours". Without the '/', the length tells where
// the letters end.
func parseLine(text string) (Puzzle, error) {
	letters := daily.tiles.count()
	if countCells(text) >= 2*deluxe.tiles.count() {
		letters = deluxe.tiles.count()
	}
	if !strings.Contains(text, "/") && countCells(text) < 2*letters {
		return Puzzle{}, errors.New("no '/' between letters and colours")
	}
	return parseHalves(halve(text, letters))
}

// plainHoles spells the holes among letters as dots. Among colours, these marks are white.
var plainHoles = strings.NewReplacer("_", ".", "-", ".")

func parseHalves(letters, colours string) (Puzzle, error) {
	tiles, err := ParseGrid(plainHoles.Replace(letters))
	if err != nil {
		return Puzzle{}, err
	}
	if colours, err = plainColours(colours, tiles.cells); err != nil {
		return Puzzle{}, err
	}
	if have, want := countLetters(colours), countLetters(letters); have != want {
		return Puzzle{}, fmt.Errorf("%d colours for %d letters", have, want)
	}
	cells, err := parseCells(colours, "colours")
	if err != nil {
		return Puzzle{}, err
	}
	return Puzzle{tiles, cells}, nil
}

// parseCells lays the letters of text out on the shape that has that many
// tiles. Messages call them what.
func parseCells(text, what string) (string, error) {
	if err := checkCharacters(text); err != nil {
		return "", err
	}
	shape := daily
	switch n := countLetters(text); n {
	case daily.tiles.count():
	case deluxe.tiles.count():
		shape = deluxe
	default:
		return "", fmt.Errorf("%d %s, but a grid has %d (daily) or %d (deluxe), holes not counted",
			n, what, daily.tiles.count(), deluxe.tiles.count())
	}
	cells := make([]byte, 0, maxCells)
	for _, r := range strings.ToLower(text) {
		at := len(cells)
		switch {
		case unicode.IsSpace(r):
		case at == shape.size*shape.size:
			return "", fmt.Errorf("a '.' after the last of the %s", what)
		case r == hole && shape.tiles.has(at):
			return "", fmt.Errorf("a '.' in row %d, column %d of the %s, where there is no hole",
				at/shape.size+1, at%shape.size+1, what)
		case r != hole && !shape.tiles.has(at):
			cells = append(cells, hole, byte(r))
		default:
			cells = append(cells, byte(r))
		}
	}
	return string(cells), nil
}

func checkCharacters(text string) error {
	for _, r := range text {
		if !isLetter(r) && r != hole && !unicode.IsSpace(r) {
			return fmt.Errorf("unexpected %q; use the letters a to z, and '.' for a hole", r)
		}
	}
	return nil
}

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func countLetters(text string) int {
	n := 0
	for _, r := range text {
		if isLetter(r) {
			n++
		}
	}
	return n
}
