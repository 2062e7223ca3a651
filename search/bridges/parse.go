package bridges

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// MaxText is the length in bytes of the longest text that Parse reads.
	MaxText = 16 << 20
	// maxCells bounds the cells of all the puzzles in one text, and so the memory that solving takes.
	maxCells = 1 << 22
)

// Parse reads a text grid, a .has file, or game IDs of Simon Tatham's puzzle
// collection, and recognises which by itself. It returns at least one puzzle:
// only game IDs, one to a line, give more.
//
// Errors, and warnings about text that may not mean what was intended, start
// with name and a line number.
func Parse(name, text string) (puzzles []*Puzzle, warnings []string, err error) {
	if len(text) > MaxText {
		return nil, nil, fmt.Errorf("%s: longer than the limit of %d bytes", name, MaxText)
	}
	src := newSource(name, text)
	if len(src.lines) == 0 {
		return nil, nil, fmt.Errorf("%s: is empty; expected a text grid, a .has file or a game ID", name)
	}
	if gameID.MatchString(strings.TrimSpace(src.lines[src.first()])) {
		puzzles, err = src.parseGameIDs()
		return puzzles, nil, err
	}
	p, err := src.parseHasOrGrid()
	if err != nil {
		return nil, nil, err
	}
	if !p.hasIslands() {
		return nil, nil, src.errorf(src.first(), "the grid has no islands")
	}
	return []*Puzzle{p}, src.warnings, nil
}

func (p *Puzzle) hasIslands() bool {
	return slices.ContainsFunc(p.cells, func(number uint8) bool { return number != 0 })
}

// A source is a text being parsed. Its methods take indexes into lines.
type source struct {
	name     string
	lines    []string // without line ends, or blank lines at the end
	warnings []string
}

// plain undoes what editors and word processors do to typed text.
var plain = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "",
	"\u00a0", " ", "“", `"`, "”", `"`, "–", "-", "…", "...")

func newSource(name, text string) *source {
	src := &source{name: name}
	if text = strings.TrimRight(plain.Replace(text), " \t\n"); strings.TrimSpace(text) != "" {
		src.lines = strings.Split(text, "\n")
	}
	return src
}

func blank(line string) bool { return strings.TrimSpace(line) == "" }

// first returns the first line that is not blank.
func (s *source) first() int {
	return slices.IndexFunc(s.lines, func(line string) bool { return !blank(line) })
}

func (s *source) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", s.name, line+1, fmt.Sprintf(format, args...))
}

func (s *source) warnf(line int, format string, args ...any) {
	s.warnings = append(s.warnings, s.errorf(line, format, args...).Error())
}

// newPuzzle returns a grid of water, if it is within the limit.
func (s *source) newPuzzle(line, rows, cols int) (*Puzzle, error) {
	if rows > maxCells || cols > maxCells || rows*cols > maxCells {
		return nil, s.errorf(line, "%d rows of %d cells are more than the limit of %d cells", rows, cols, maxCells)
	}
	return &Puzzle{rows: rows, cols: cols, cells: make([]uint8, rows*cols)}, nil
}
