package bridges

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A stroke is the piece of a bridge in one cell of a text grid. The zero value is none.
type stroke struct {
	count    uint8
	vertical bool
	used     bool // it belongs to a bridge that joins two islands
}

var strokes = map[rune]stroke{
	'-': {count: 1}, '=': {count: 2},
	'|': {count: 1, vertical: true},
	'H': {count: 2, vertical: true}, 'h': {count: 2, vertical: true}, '"': {count: 2, vertical: true},
}

// A textGrid is a text grid being parsed. Its lines are its rows.
type textGrid struct {
	source
	dashIsWater bool
	puzzle      *Puzzle
	strokes     []stroke
}

// parseGrid reads a text grid, which has a character for each cell. A dash is a
// bridge if it can be, and otherwise water in a grid that has no other marks.
func (s source) parseGrid() (reading, error) {
	r, err := s.readGrid(false)
	if !s.hasAny("-") || s.hasAny(`._0=|Hh"`) {
		return r, err
	}
	if err != nil {
		return s.readGrid(true)
	}
	// In a single row, every solution has those bridges anyway.
	if r.puzzle.rows > 1 {
		r.warnings = append(r.warnings, s.sprintf(s.lines[s.first()],
			"'-' has two readings here, a bridge already drawn or water, and is read as a bridge; write water as '.'"))
	}
	return r, nil
}

// readGrid skips empty lines above the grid, but takes other blank lines for
// rows of water. Short rows end in water.
func (s source) readGrid(dashIsWater bool) (reading, error) {
	top := slices.IndexFunc(s.lines, func(l line) bool { return l.text != "" })
	g := textGrid{source: source{name: s.name, lines: slices.Clone(s.lines[top:])}, dashIsWater: dashIsWater}
	cols := 0
	for i, row := range g.lines {
		g.lines[i].text = strings.TrimRight(row.text, " \t")
		cols = max(cols, utf8.RuneCountInString(g.lines[i].text))
	}
	var err error
	if g.puzzle, err = s.newPuzzle(g.lines[0], len(g.lines), cols); err != nil {
		return reading{}, err
	}
	for row := range g.lines {
		if err := g.readRow(row); err != nil {
			return reading{}, err
		}
	}
	return reading{puzzle: g.puzzle, warnings: g.raggedWarning()}, g.readBridges()
}

func (g *textGrid) readRow(row int) error {
	for col, c := range []rune(g.lines[row].text) {
		at := row*g.puzzle.cols + col
		switch {
		case '1' <= c && c <= '0'+maxNumber:
			g.puzzle.cells[at] = uint8(c - '0')
		case c == '.' || c == '0' || c == '_' || c == ' ' || c == '-' && g.dashIsWater:
		case strokes[c].count > 0:
			if g.strokes == nil {
				g.strokes = make([]stroke, len(g.puzzle.cells))
			}
			g.strokes[at] = strokes[c]
		default:
			return g.errorf(g.lines[row], `unexpected %q in column %d: islands are 1 to 8, water is . 0 _ or a space, bridges are - = | H "; a comment starts with #`, c, col+1)
		}
	}
	return nil
}

// raggedWarning suspects a slip in a grid that spells out its water everywhere but in one row.
func (g *textGrid) raggedWarning() []string {
	if !g.dashIsWater && !g.hasAny(".0_") || slices.ContainsFunc(g.lines, func(row line) bool {
		return strings.Contains(strings.TrimLeft(row.text, " "), " ")
	}) {
		return nil
	}
	for _, row := range g.lines {
		if len(row.text) < g.puzzle.cols {
			return []string{g.sprintf(row, "this row has %d cells and the longest has %d; the rest is read as water", len(row.text), g.puzzle.cols)}
		}
	}
	return nil
}

// readBridges turns the strokes into drawn bridges.
func (g *textGrid) readBridges() error {
	if g.strokes == nil {
		return nil
	}
	for _, island := range g.puzzle.Islands() {
		for _, vertical := range []bool{false, true} {
			if b, ok := g.follow(island, vertical); ok {
				g.puzzle.drawn = append(g.puzzle.drawn, b)
			}
		}
	}
	if at := slices.IndexFunc(g.strokes, func(s stroke) bool { return s.count > 0 && !s.used }); at >= 0 {
		return g.errorf(g.lines[at/g.puzzle.cols], "the bridge in column %d does not run from one island to another in one kind of stroke", at%g.puzzle.cols+1)
	}
	return nil
}

// follow reads the bridge that leaves an island downwards or to the right. It
// may pass under strokes of the other direction, so that Check can name the crossing.
func (g *textGrid) follow(from Island, vertical bool) (Bridge, bool) {
	b := Bridge{from.Row, from.Col, from.Row, from.Col, 0}
	var own []*stroke
	for {
		if vertical {
			b.Row2++
		} else {
			b.Col2++
		}
		if b.Row2 == g.puzzle.rows || b.Col2 == g.puzzle.cols {
			return b, false
		}
		if g.puzzle.number(b.Row2, b.Col2) != 0 {
			break
		}
		switch s := &g.strokes[b.Row2*g.puzzle.cols+b.Col2]; {
		case s.count == 0:
			return b, false
		case s.vertical != vertical:
		case b.Count != 0 && b.Count != int(s.count):
			return b, false
		default:
			b.Count, own = int(s.count), append(own, s)
		}
	}
	for _, s := range own {
		s.used = true
	}
	return b, b.Count > 0
}
