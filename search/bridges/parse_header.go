package bridges

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

// How many numbers each kind of header has.
const (
	squareSize = 1 // the side
	oblongSize = 2 // rows and columns, in either order
	hasHeader  = 3 // the same, and then the islands
)

const (
	// maxHeader is the length in bytes of the longest line that is tried as a header.
	maxHeader = 256
	// minSquare is the least side that a lone number can give. Below it, the line is a row.
	minSquare = 3
	// mostInCorner is the largest number that the first or the last island of a top row can meet.
	mostInCorner = 2 * graph.Most
)

var (
	// crossedSize matches a size written as 7x9.
	crossedSize = regexp.MustCompile(`^\s*(\d+)\s*[xX×]\s*(\d+)[\s,;]*$`)
	// listedSize matches one to three numbers with no empty cell before or between them.
	listedSize = regexp.MustCompile(`^\s*(\d+)(?:(?: *[,;\t] *| +)(\d+))?(?:(?: *[,;\t] *| +)(\d+))?[\s,;]*$`)
)

// A header is a first line that may give the size of the grid, or may be its first row.
type header struct {
	line
	numbers []int
	certain bool // it cannot be a row
}

func (s source) header() (h header, ok bool) {
	if h.line = s.lines[s.first()]; len(h.text) > maxHeader {
		return h, false
	}
	text := strings.ReplaceAll(h.text, `"`, "")
	parts := crossedSize.FindStringSubmatch(text)
	if h.certain = parts != nil; !h.certain {
		parts = listedSize.FindStringSubmatch(text)
	}
	if parts == nil {
		return h, false
	}
	for _, digits := range parts[1:] {
		if digits != "" {
			h.numbers = append(h.numbers, parseSide(digits))
		}
	}
	h.certain = h.certain || len(h.numbers) == hasHeader && strings.EqualFold(filepath.Ext(s.name), ".has")
	return h, !slices.Contains(h.numbers, 0) && (len(h.numbers) > squareSize || h.numbers[0] >= minSquare)
}

// sides returns the header's two sides in the order that agrees best with p.
func (h header) sides(p *Puzzle) (rows, cols int) {
	rows, cols = h.numbers[0], h.numbers[min(len(h.numbers), oblongSize)-1]
	if cols != p.cols && rows == p.cols {
		return cols, rows
	}
	return rows, cols
}

// mismatch says how p differs from the header's promise, or returns "".
func (h header) mismatch(p *Puzzle) string {
	const format = "the header promises %d %s, but there are %d"
	switch rows, cols := h.sides(p); {
	case cols != p.cols:
		return fmt.Sprintf(format, cols, "columns", p.cols)
	case rows != p.rows:
		return fmt.Sprintf(format, rows, "rows", p.rows)
	case len(h.numbers) == hasHeader && h.numbers[2] != p.countIslands():
		return fmt.Sprintf(format, h.numbers[2], "islands", p.countIslands())
	}
	return ""
}

// couldBeTopRow reports whether the numbers could be the top row of a puzzle with a solution.
func (h header) couldBeTopRow() bool {
	return max(h.numbers[0], h.numbers[len(h.numbers)-1]) <= mostInCorner
}

// nearlyFits reports whether a header that disagrees with p still looks meant for it.
func (h header) nearlyFits(p *Puzzle) bool {
	rows, cols := h.sides(p)
	if h.couldBeTopRow() {
		return rows == p.rows && cols == p.cols
	}
	return rows == p.rows || cols == p.cols
}

// parseRows reads a text grid or a table. If the first line has one to three
// numbers, it tries both readings: that line as a header, and as a row.
func (s source) parseRows() (reading, error) {
	if r, ok := s.parseUnderTwoLines(); ok {
		return r, nil
	}
	h, ok := s.header()
	below := source{s.name, s.lines[s.first()+1:], s.tail}
	if !ok || len(below.lines) == 0 {
		return s.parseBody()
	}
	headed, err := below.parseUnder(h)
	if err == nil {
		if mismatch := h.mismatch(headed.puzzle); mismatch != "" {
			err = s.errorf(h.line, "%s", mismatch)
		}
	}
	// The three numbers of a .has file do not agree with the rows by chance.
	isHas := len(h.numbers) == hasHeader && !strings.ContainsAny(h.text, ",;")
	if h.certain || err == nil && (isHas || !h.couldBeTopRow()) {
		return headed, err
	}

	whole, wholeErr := s.parseBody()
	switch {
	case wholeErr == nil && strings.Contains(strings.TrimSpace(h.text), "  ") && !whole.isTable && !below.hasAny(waterMarks):
		return whole, nil // the spaces in the line are water, as in the rows below
	case err == nil && wholeErr == nil && below.hasRowsLike(h, headed):
		return reading{}, s.errorf(h.line, "this line has two readings: the size of the grid below it, or a first row of islands; "+
			"for the size write %s in its place, and for islands write %s above it", headed.puzzle.size(), whole.puzzle.size())
	case err == nil:
		return headed, nil
	case len(h.numbers) == squareSize || wholeErr == nil && len(whole.puzzle.drawn) > 0:
	case below.spellsAllWater() && wholeErr != nil:
		return reading{}, err
	case below.spellsAllWater() && !whole.isTable:
		return reading{}, fmt.Errorf("%w; if line %d is a row of islands, spell out its water as in the other rows", err, h.number)
	case wholeErr == nil && headed.puzzle != nil && h.nearlyFits(headed.puzzle):
		whole.warnings = append(whole.warnings, err.Error()+"; the line is read as a row of islands, not as a header")
	}
	return whole, wholeErr
}

// parseUnderTwoLines reads the rows below a size that has a line for each side,
// if there is such a size and it fits them.
func (s source) parseUnderTwoLines() (r reading, ok bool) {
	lines := s.lines[s.first():]
	if len(lines) <= oblongSize {
		return r, false
	}
	h := header{line: lines[0]}
	for _, l := range lines[:oblongSize] {
		h.numbers = append(h.numbers, parseSide(strings.TrimSpace(l.text)))
	}
	below := source{s.name, lines[oblongSize:], s.tail}
	if slices.Min(h.numbers) < minSquare || !below.hasAny(waterMarks) {
		return r, false // they may be rows, with spaces for water
	}
	r, err := below.parseUnder(h)
	return r, err == nil && h.mismatch(r.puzzle) == ""
}

func (p *Puzzle) size() string { return fmt.Sprintf("%dx%d", p.cols, p.rows) }

// parseBody reads rows that have no header.
func (s source) parseBody() (reading, error) {
	if !s.isTable() {
		return s.parseGrid()
	}
	r, err := s.parseTable()
	if err == nil && r.puzzle.startsByCounting() {
		r.warnings = append(r.warnings, s.sprintf(s.lines[s.first()], "this row has two readings, the numbers of the columns or islands, "+
			"and is read as islands; delete it, or write %s above it", r.puzzle.size()))
	}
	return r, err
}

// startsByCounting reports whether the top row counts up from 0 or 1, as the
// headings that data frames and spreadsheets write do.
func (p *Puzzle) startsByCounting() bool {
	const counting = "\x00\x01\x02\x03\x04\x05\x06\x07\x08"
	top := string(p.cells[:p.cols])
	return p.cols >= minSquare && p.rows > 1 && (strings.HasPrefix(counting, top) || strings.HasPrefix(counting[1:], top))
}

// parseUnder reads the rows below a header. Rows of islands and spaces alone
// are a table if the header says so.
func (s source) parseUnder(h header) (reading, error) {
	fits := func(r reading, err error) bool { return err == nil && h.mismatch(r.puzzle) == "" }
	if !s.hasAny(waterMarks) {
		if r, err := s.parseWithBlanks(); fits(r, err) {
			return r, nil
		}
	}
	if r, err := s.parseTable(); s.isTable() || fits(r, err) {
		return r, err
	}
	return s.parseGrid()
}

// parseWithBlanks keeps the spaces that end a row, and the rows of spaces or
// tabs that end the text, both of which are otherwise dropped.
func (s source) parseWithBlanks() (reading, error) {
	lines := slices.Concat(s.lines, slices.DeleteFunc(slices.Clone(s.tail), func(l line) bool { return l.text == "" }))
	whole := source{name: s.name, lines: lines}
	if s.isTable() {
		return whole.parseTable()
	}
	for i, l := range lines {
		lines[i].text = strings.ReplaceAll(l.text, " ", ".")
	}
	r, err := whole.parseGrid()
	return reading{puzzle: r.puzzle}, err // short rows are no slip here
}

// hasRowsLike reports whether the rows, read as r, are written as the header is.
func (s source) hasRowsLike(h header, r reading) bool {
	if r.isTable {
		return r.puzzle.cols == len(h.numbers) || s.hasAny(delimiters) && !s.hasAny(waterMarks)
	}
	return !s.hasAny(waterMarks) && r.puzzle.countIslands() < len(r.puzzle.cells)
}

// spellsAllWater reports whether there is water, and no space stands for any.
func (s source) spellsAllWater() bool {
	return s.isTable() || s.hasAny(waterMarks) && !s.hasSpaceAsWater()
}

func (s source) hasSpaceAsWater() bool {
	return slices.ContainsFunc(s.lines, func(l line) bool { return strings.Contains(strings.TrimRight(l.text, " "), " ") })
}
