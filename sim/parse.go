package sim

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/lambdalifter/lifter/internal/textio"
)

// The limits of Parse.
const (
	MaxCells    = 1 << 24  // width × height
	maxBytes    = 64 << 20 // room for MaxCells in any shape, with CRLF
	maxSetting  = 1_000_000_000
	maxWarnings = 100
)

// ParseError says why a map was refused. Line and Column count from 1.
type ParseError struct {
	File         string
	Line, Column int
	Message      string
}

func (e *ParseError) Error() string { return Warning(*e).String() }

// Warning is something odd in a map that can still be played.
type Warning ParseError

// String returns "file:line:column: message".
func (w Warning) String() string {
	return fmt.Sprintf("%s:%d:%d: %s", w.File, w.Line, w.Column, w.Message)
}

// parser holds one file while it is read.
type parser struct {
	name     string
	warnings []Warning

	grid          []byte // the text from the first row on
	firstRow      int    // its line number
	width, height int
	settings      Settings
	leadsTo       [links]Cell
	given         map[string]bool // settings met so far
}

// Parse reads a map of at most 64 MiB and MaxCells cells. The name is used in
// messages. An error about the map's content is a *ParseError.
func Parse(name string, r io.Reader) (*Map, []Warning, error) {
	p := parser{name: name, settings: DefaultSettings(), given: map[string]bool{}}
	text, err := textio.ReadAll(r, maxBytes)
	if errors.Is(err, textio.ErrTooLarge) {
		return nil, nil, p.errorf(bytes.Count(text, []byte{'\n'})+1, 1,
			"the file is over %d MiB; a map has at most %d cells", maxBytes>>20, MaxCells)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	if err := p.measure(text); err != nil {
		return nil, nil, err
	}
	m, err := p.build()
	if err != nil {
		return nil, nil, err
	}
	return m, p.warnings, nil
}

func (p *parser) errorf(line, column int, format string, args ...any) error {
	return &ParseError{p.name, line, column, fmt.Sprintf(format, args...)}
}

func (p *parser) warnf(line, column int, format string, args ...any) {
	if len(p.warnings) < maxWarnings {
		p.warnings = append(p.warnings, Warning{p.name, line, column, fmt.Sprintf(format, args...)})
	}
}

// measure finds the grid and its size without allocating it, and reads the
// settings. Blank lines are held back until a row follows them, or floor does.
func (p *parser) measure(text []byte) error {
	var blanks, blankWidth, emptyLine int
	var below []byte // the text after the last row so far
	inSettings := false
	p.grid, p.firstRow = text, 1
	for number := 1; len(text) > 0; number++ {
		var line []byte
		line, text = cutLine(text)
		blank := len(bytes.TrimSpace(line)) == 0
		switch {
		case blank && p.height == 0 && (len(line) == 0 || !isRow(line)):
			p.grid, p.firstRow, blanks, blankWidth = text, number+1, 0, 0
		case blank:
			blanks, blankWidth = blanks+1, max(blankWidth, len(line))
			if len(line) == 0 {
				emptyLine = number
			}
		case inSettings && isRow(line):
			return p.errorf(number, 1, "a grid row after the settings; the grid comes first")
		case inSettings || isSetting(line, blanks > 0 && p.height > 0):
			inSettings = true
			if err := p.setting(number, line); err != nil {
				return err
			}
		default:
			if emptyLine > 0 {
				p.warnf(emptyLine, 1, "an empty line inside the grid is read as a row of empty cells")
			}
			if err := p.addRows(number, blanks+1, max(blankWidth, len(line))); err != nil {
				return err
			}
			blanks, blankWidth, emptyLine, below = 0, 0, 0, text
		}
	}
	if p.height == 0 {
		return p.errorf(1, 1, "no grid, and so no robot (R)")
	}
	return p.floor(below)
}

// addRows grows the grid by rows that end at the given line.
func (p *parser) addRows(number, rows, width int) error {
	p.height, p.width = p.height+rows, max(p.width, width)
	if int64(p.width)*int64(p.height) > MaxCells {
		return p.errorf(number, width, "the grid has reached %d × %d, more than the limit of %d cells", p.width, p.height, MaxCells)
	}
	return nil
}

// floor adds the lines of spaces directly under the grid, which are rows like any
// other. One that is not as wide as the grid may be a stray, so it gets a warning,
// and is the gap before the settings if they have no other.
func (p *parser) floor(text []byte) error {
	for width := p.width; len(text) > 0; {
		number := p.firstRow + p.height
		line, rest := cutLine(text)
		if len(line) == 0 || len(bytes.Trim(line, " ")) > 0 {
			break
		}
		next, _ := cutLine(rest)
		beforeSettings := len(bytes.TrimSpace(next)) > 0
		if beforeSettings && len(line) != width {
			p.warnf(number, 1, "a line of spaces is read as the gap before the settings, not as a row")
			break
		}
		if beforeSettings || len(line) != width {
			p.warnf(number, 1, "a line of spaces is read as a row of empty cells; empty it if it is none")
		}
		if err := p.addRows(number, 1, len(line)); err != nil {
			return err
		}
		text = rest
	}
	return nil
}

// build fills in the grid that measure found.
func (p *parser) build() (*Map, error) {
	m := blankMap(p.width, p.height)
	m.settings = p.settings
	var first [cellKinds]Pos // where each kind of cell first stands
	text := p.grid
	for y := p.height; y >= 1; y-- {
		var line []byte
		line, text = cutLine(text)
		start := m.Pos(1, y)
		clear(m.cells[start:][:p.width])
		for i, symbol := range line {
			c, at := cellOf[symbol], start+Pos(i)
			if c == notACell {
				r, _ := utf8.DecodeRune(line[i:])
				row, column := p.locate(m, at)
				return nil, p.errorf(row, column, "unknown cell %q; the cells are space and %s", r, symbols[1:])
			}
			m.cells[at] = c
			if c == Lambda || c == HigherOrderRock {
				m.lambdas++
			}
			if c >= Robot {
				if err := p.claim(m, &first, c, at); err != nil {
					return nil, err
				}
			}
		}
	}
	if first[Robot] == NoPos {
		return nil, p.errorf(p.firstRow, 1, "no robot (R) in the grid")
	}
	if lift := first[ClosedLift]; lift == NoPos {
		p.warnf(p.firstRow, 1, "no lift (L), so the map cannot be won")
	} else if m.cells[lift] == OpenLift {
		row, column := p.locate(m, lift)
		p.warnf(row, column, "the lift is already open")
	}
	p.link(m, &first)
	m.index()
	return m, nil
}

// claim notes where a robot, lift, trampoline or target stands, and refuses a
// second of those that must be unique.
func (p *parser) claim(m *Map, first *[cellKinds]Pos, c Cell, at Pos) error {
	if c == OpenLift {
		c = ClosedLift
	}
	if first[c] == NoPos {
		first[c] = at
		return nil
	}
	if c.IsTrampoline() {
		return nil
	}
	what := "target " + string(c.Symbol())
	switch c {
	case Robot:
		what = "robot"
	case ClosedLift:
		what = "lift"
	}
	row, column := p.locate(m, at)
	firstRow, firstColumn := p.locate(m, first[c])
	return p.errorf(row, column, "a second %s; the first is at line %d, column %d", what, firstRow, firstColumn)
}

// link connects trampolines to their targets, and walls up those with none.
func (p *parser) link(m *Map, first *[cellKinds]Pos) {
	for i, target := range p.leadsTo {
		c := firstTrampoline + Cell(i)
		if first[c] == NoPos {
			continue
		}
		row, column := p.locate(m, first[c])
		switch {
		case target == Empty:
			p.warnf(row, column, "trampoline %c has no target set, so it is a wall", c.Symbol())
		case first[target] == NoPos:
			p.warnf(row, column, "trampoline %c leads to target %c, which is not in the grid, so it is a wall",
				c.Symbol(), target.Symbol())
		default:
			m.leadsTo[i] = target
		}
	}
	for at, c := range m.cells {
		if c.IsTrampoline() && m.leadsTo[c-firstTrampoline] == Empty {
			m.cells[at] = Wall
		}
	}
}

// locate returns the place in the file of a cell.
func (p *parser) locate(m *Map, at Pos) (line, column int) {
	x, y := m.XY(at)
	return p.firstRow + p.height - y, x
}
