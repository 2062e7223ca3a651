package waffle

import (
	"fmt"
	"strings"
	"unicode"
)

// colourMarks are the ways to write each colour. A mark that people use for two
// colours, such as r (right or red) or a (amber or absent), is left out.
var colourMarks = map[byte]string{
	green:  "gG2🟩🟢",
	yellow: "yY1🟨🟡",
	white:  "wWnNbBkKxX0-_⬜⬛⚪⚫◻◼◽◾",
}

func colourOf(mark rune) (colour byte, ok bool) {
	for colour, marks := range colourMarks {
		if strings.ContainsRune(marks, mark) {
			return colour, true
		}
	}
	return 0, false
}

// plainColours spells colours as g, y and w, and holes as dots. The layout has a
// character for each cell, and a dot for each hole. Where text has a mark for
// every tile, or for every cell as pasted squares do, a white mark and a dot mean
// the same: whichever belongs in that place.
func plainColours(text, layout string) (string, error) {
	var cells []byte
	for _, mark := range text {
		switch colour, ok := colourOf(mark); {
		case ok:
			cells = append(cells, colour)
		case mark == hole:
			cells = append(cells, hole)
		case !unicode.IsSpace(mark) && !unicode.Is(unicode.Variation_Selector, mark):
			return "", fmt.Errorf("%q is not a colour; use g or 2 (green), y or 1 (yellow), and w, n or 0 (white or grey)", mark)
		}
	}
	if len(cells) != len(layout) {
		layout = strings.ReplaceAll(layout, string(hole), "")
	}
	if len(cells) != len(layout) {
		return string(cells), nil
	}
	for at, mark := range cells {
		switch {
		case mark == white && layout[at] == hole:
			cells[at] = hole
		case mark == hole && layout[at] != hole:
			cells[at] = white
		}
	}
	return string(cells), nil
}

// countCells counts the letters, the colours and the dots in text.
func countCells(text string) int { return countTiles(text) + strings.Count(text, string(hole)) }

// countTiles counts the letters and the colours in text.
func countTiles(text string) (n int) {
	for _, r := range text {
		if isLetter(r) {
			n++
		} else if _, ok := colourOf(r); ok {
			n++
		}
	}
	return n
}
