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

// A textGrid is a text grid being parsed.
type textGrid struct {
	*source
	top     int // the line of row 0
	puzzle  *Puzzle
	strokes []stroke
}

// parseGrid reads a text grid. Empty lines above it are not part of it, but
// other blank lines are rows of water, and short rows end in water.
func (s *source) parseGrid() (*Puzzle, error) {
	g := textGrid{source: s, top: slices.IndexFunc(s.lines, func(line string) bool { return line != "" })}
	rows, cols := slices.Clone(s.lines[g.top:]), 0
	for i, row := range rows {
		rows[i] = strings.TrimRight(row, " \t")
		cols = max(cols, utf8.RuneCountInString(rows[i]))
	}
	var err error
	if g.puzzle, err = s.newPuzzle(g.top, len(rows), cols); err != nil {
		return nil, err
	}
	g.strokes = make([]stroke, len(g.puzzle.cells))
	for i, row := range rows {
		if err := g.readRow(i, row); err != nil {
			return nil, err
		}
	}
	g.warnIfRagged(rows)
	return g.puzzle, g.readBridges()
}

func (g *textGrid) readRow(row int, text string) error {
	for col, c := range []rune(text) {
		at := row*g.puzzle.cols + col
		switch {
		case c == '.' || c == '0' || c == ' ':
		case '1' <= c && c <= '0'+maxNumber:
			g.puzzle.cells[at] = uint8(c - '0')
		case strokes[c].count > 0:
			g.strokes[at] = strokes[c]
		default:
			return g.errorf(g.top+row, `unexpected %q in column %d: islands are 1 to 8, water is '.', '0' or a space, and bridges are - = | H "`, c, col+1)
		}
	}
	return nil
}

// warnIfRagged suspects a slip in a grid that spells out its water everywhere but in one row.
func (g *textGrid) warnIfRagged(rows []string) {
	all := strings.Join(rows, "")
	if !strings.ContainsAny(all, ".0") || slices.ContainsFunc(rows, func(row string) bool {
		return strings.Contains(strings.TrimLeft(row, " "), " ")
	}) {
		return
	}
	if i := slices.IndexFunc(rows, func(row string) bool { return len(row) < g.puzzle.cols }); i >= 0 {
		g.warnf(g.top+i, "this row has %d cells and the longest has %d; the rest is read as water", len(rows[i]), g.puzzle.cols)
	}
}

// readBridges turns the strokes into drawn bridges.
func (g *textGrid) readBridges() error {
	for _, island := range g.puzzle.Islands() {
		for _, vertical := range []bool{false, true} {
			if b, ok := g.follow(island, vertical); ok {
				g.puzzle.drawn = append(g.puzzle.drawn, b)
			}
		}
	}
	if at := slices.IndexFunc(g.strokes, func(s stroke) bool { return s.count > 0 && !s.used }); at >= 0 {
		return g.errorf(g.top+at/g.puzzle.cols, "the bridge in column %d does not run from one island to another in one kind of stroke", at%g.puzzle.cols+1)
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
