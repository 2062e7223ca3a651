package bridges

import (
	"fmt"
	"slices"
	"strings"
)

// A Form is a way to write a puzzle down. Parse reads them all.
type Form string

// The forms, each with the way that it writes the islands 2.3 in a row.
const (
	// Grid has a character for each cell: "2.3".
	Grid Form = "grid"
	// Table has a line with the rows and columns, then cells separated by spaces: "2 - 3".
	Table Form = "table"
	// CSV has cells separated by commas: "2,0,3".
	CSV Form = "csv"
	// Has has a line with the rows, columns and islands, then numbers separated by spaces: "2 0 3".
	Has Form = "has"
	// GameID is that of Simon Tatham's collection: "3x1m2:2a3".
	GameID Form = "id"
	// TathamLink opens the game ID on the collection's site.
	TathamLink Form = "tatham"
	// PzprLink opens the puzzle on puzz.link: "https://puzz.link/p?hashi/3/1/2g3".
	PzprLink Form = "pzpr"
)

// Forms lists every Form.
func Forms() []Form { return []Form{Grid, Table, CSV, Has, GameID, TathamLink, PzprLink} }

const (
	tathamSite = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/bridges.html#"
	pzprSite   = "https://puzz.link/p?hashi/"
)

// Text returns the islands in a form, without the drawn bridges, and with a
// final newline. An unknown form is taken for Grid.
func (p *Puzzle) Text(form Form) string {
	switch form {
	case Table:
		return p.unambiguous(fmt.Sprintf("%d %d\n", p.rows, p.cols), p.separated('-', ' '))
	case CSV:
		return p.unambiguous("", p.separated('0', ','))
	case Has:
		return fmt.Sprintf("%d %d %d\n%s", p.rows, p.cols, p.countIslands(), p.separated('0', ' '))
	case GameID:
		return fmt.Sprintf("%dx%dm2:%s\n", p.cols, p.rows, p.runLengths('a'))
	case TathamLink:
		return tathamSite + p.Text(GameID)
	case PzprLink:
		return fmt.Sprintf("%s%d/%d/%s\n", pzprSite, p.cols, p.rows, p.runLengths(firstPzprWater))
	}
	return p.String()
}

// unambiguous joins a header and rows. A row of a narrow table can look like a
// header, and a header like a row; then it gives a size that can be nothing else.
func (p *Puzzle) unambiguous(header, rows string) string {
	if p.cols > hasHeader {
		return header + rows
	}
	if again, warnings, err := Parse("", header+rows); err != nil || len(warnings) > 0 || again[0].String() != p.String() {
		header = p.size() + "\n"
	}
	return header + rows
}

func (p *Puzzle) separated(water, separator byte) string {
	text := make([]byte, 0, 2*len(p.cells))
	for row := range slices.Chunk(p.cells, p.cols) {
		for _, number := range row {
			if number == 0 {
				text = append(text, water, separator)
			} else {
				text = append(text, '0'+number, separator)
			}
		}
		text[len(text)-1] = '\n'
	}
	return string(text)
}

// runLengths writes each island as a digit, and each run of water as a letter
// from one, which stands for one cell, to z.
func (p *Puzzle) runLengths(one byte) string {
	var text strings.Builder
	for cells := p.cells; len(cells) > 0; {
		run := 0
		for run < len(cells) && cells[run] == 0 && run <= int('z'-one) {
			run++
		}
		if run == 0 {
			text.WriteByte('0' + cells[0])
		} else {
			text.WriteByte(one + byte(run-1))
		}
		cells = cells[max(run, 1):]
	}
	return text.String()
}
