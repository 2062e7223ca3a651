package pattern

import (
	"iter"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/sim"
)

// point is a column and a row, counted from 0 at the top left, as text is.
type point struct{ column, row int }

func (p point) plus(q point) point { return point{p.column + q.column, p.row + q.row} }

var headings = map[sim.Move]point{sim.Left: {-1, 0}, sim.Right: {1, 0}, sim.Up: {0, -1}, sim.Down: {0, 1}}

// grid is the mine as rows of map symbols.
type grid [][]byte

// at returns the symbol at p. Everything outside is wall.
func (g grid) at(p point) byte {
	if p.row < 0 || p.row >= len(g) || p.column < 0 || p.column >= len(g[0]) {
		return '#'
	}
	return g[p.row][p.column]
}

func (g grid) put(p point, symbol byte) { g[p.row][p.column] = symbol }

func (g grid) clone() grid {
	c := make(grid, len(g))
	for i, row := range g {
		c[i] = slices.Clone(row)
	}
	return c
}

// points visits the grid row by row from the bottom, left to right.
func (g grid) points() iter.Seq[point] {
	return func(yield func(point) bool) {
		for row := len(g) - 1; row >= 0; row-- {
			for column := range g[row] {
				if !yield(point{column, row}) {
					return
				}
			}
		}
	}
}

// fits reports whether a picture's character matches a map symbol.
func fits(want, symbol byte) bool {
	switch want {
	case anything, symbol:
		return true
	case notEmpty:
		return symbol != ' '
	}
	return strings.IndexByte(members[want], symbol) >= 0
}

var members = func() (table [256]string) {
	for class, symbols := range classes {
		table[class] = symbols
	}
	return table
}()

// cell returns the point of the grid that lies under a point of r's pictures.
func (r *rule) cell(scanned point, column, row int) point {
	return scanned.plus(point{column - r.at.column, row - r.at.row})
}

func (r *rule) matches(g grid, scanned point) bool {
	for row, line := range r.before {
		for column := range len(line) {
			if !fits(line[column], g.at(r.cell(scanned, column, row))) {
				return false
			}
		}
	}
	return true
}

// facing turns a one-line rule, drawn with the robot first and heading right,
// to face the way of move.
func facing(move sim.Move, before, after string, effect func(*Game, point)) rule {
	heading := headings[move]
	r := rule{guard: func(g *Game) bool { return g.move == move }, effect: effect}
	r.before, r.at = line(before, heading)
	r.after, _ = line(after, heading)
	return r
}

// allAround returns a rule for each of the eight directions from a centre, by
// which a neighbour changes. Each is its own group, so all that fit apply.
func allAround(guard func(*Game) bool, centre, before, after byte) []group {
	var groups []group
	for _, heading := range []point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
		r := rule{guard: guard}
		r.before, r.at = line(string([]byte{centre, before}), heading)
		r.after, _ = line(string([]byte{anything, after}), heading)
		groups = append(groups, group{r})
	}
	return groups
}

// line draws text along a heading, and returns where its first character is.
func line(text string, heading point) (picture, point) {
	last := point{heading.column * (len(text) - 1), heading.row * (len(text) - 1)}
	start := point{max(0, -last.column), max(0, -last.row)}
	canvas := make(grid, max(last.row, -last.row)+1)
	for i := range canvas {
		canvas[i] = slices.Repeat([]byte{anything}, max(last.column, -last.column)+1)
	}
	for i, p := 0, start; i < len(text); i, p = i+1, p.plus(heading) {
		canvas.put(p, text[i])
	}
	var drawn picture
	for _, row := range canvas {
		drawn = append(drawn, string(row))
	}
	return drawn, start
}
