package astar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/sim"
)

// window is the part of a mine that can matter in a game that is over by a
// certain step. The robot goes a cell a step, from its start or from a target.
// A change in the mine spreads at most two columns and one row a step.
type window struct {
	m       *sim.Map
	last    int
	centres []centre
}

// centre is a cell from which the robot can go on for so many steps.
type centre struct{ x, y, steps int }

// sight is how far from the robot a step reads the mine: a push looks two cells ahead.
const sight = 2

// cutOut returns a mine of at most maxCells on which every route ends as on m
// and scores the same, given that all games there are over by step last, which
// is before the step limit. It returns nil if there is none.
func cutOut(m *sim.Map, last int) (*sim.Map, error) {
	w, robot := window{m: m, last: last}, sim.NoPos
	for m.At(robot) != sim.Robot {
		robot++
	}
	w.spread(robot, last)
	columns, rows, water := w.lines()
	if size := (len(columns) + 4) * (len(rows) + 2); size > maxCells || len(columns)*len(rows) <= last {
		return nil, nil
	}
	cut, _, err := sim.Parse("window", strings.NewReader(w.text(columns, rows, water)))
	return cut, err
}

// spread adds a centre, and the targets of the trampolines that are near enough to it.
func (w *window) spread(p sim.Pos, steps int) {
	x, y := w.m.XY(p)
	if slices.ContainsFunc(w.centres, func(c centre) bool { return c.x == x && c.y == y && c.steps >= steps }) {
		return
	}
	w.centres = append(w.centres, centre{x, y, steps})
	for row := max(1, y-steps); row <= min(w.m.Height(), y+steps); row++ {
		for column := max(1, x-steps); column <= min(w.m.Width(), x+steps); column++ {
			distance := max(row-y, y-row) + max(column-x, x-column)
			if c := w.m.At(w.m.Pos(column, row)); c.IsTrampoline() && distance <= steps {
				w.spread(w.m.Target(c), steps-distance)
			}
		}
	}
}

func (w *window) hasColumn(c centre, x int) bool { return max(x-c.x, c.x-x) <= c.steps+sight+2*w.last }
func (w *window) hasRow(c centre, y int) bool    { return max(y-c.y, c.y-y) <= c.steps+sight+w.last }

// lines returns the columns and rows to keep, and the water's level among those
// rows. A dry row under a kept one stays too, since the water takes time to pass it.
func (w *window) lines() (columns, rows []int, water int) {
	for x := 1; x <= w.m.Width(); x++ {
		if slices.ContainsFunc(w.centres, func(c centre) bool { return w.hasColumn(c, x) }) {
			columns = append(columns, x)
		}
	}
	level := w.m.Settings().Water
	for y := w.m.Height(); y >= 1; y-- {
		if y > level && len(rows) > 0 || slices.ContainsFunc(w.centres, func(c centre) bool { return w.hasRow(c, y) }) {
			if rows = append(rows, y); y <= level {
				water++
			}
		}
	}
	return columns, rows, water
}

// at returns the cell to draw. Trampolines and targets that cannot be used are as good as walls.
func (w *window) at(x, y int) sim.Cell {
	p := w.m.Pos(x, y)
	c := w.m.At(p)
	if c.IsTrampoline() {
		p = w.m.Target(c)
	}
	if (c.IsTrampoline() || c.IsTarget()) && !slices.ContainsFunc(w.centres, func(c centre) bool { return w.m.Pos(c.x, c.y) == p }) ||
		!slices.ContainsFunc(w.centres, func(c centre) bool { return w.hasColumn(c, x) && w.hasRow(c, y) }) {
		return sim.Wall
	}
	return c
}

// text spells the mine of these columns and rows, the top row first.
func (w *window) text(columns, rows []int, water int) string {
	var grid, links strings.Builder
	lambdas, linked := 0, map[sim.Cell]bool{}
	for _, y := range rows {
		grid.WriteByte('#')
		for _, x := range columns {
			c := w.at(x, y)
			if grid.WriteByte(c.Symbol()); c == sim.Lambda || c == sim.HigherOrderRock {
				lambdas++
			} else if c.IsTrampoline() && !linked[c] {
				linked[c] = true
				fmt.Fprintf(&links, "Trampoline %c targets %c\n", c.Symbol(), w.m.At(w.m.Target(c)).Symbol())
			}
		}
		grid.WriteString("#\n")
	}
	cells, s := grid.String(), w.m.Settings()
	if lambdas < w.m.Lambdas() { // the lift never opens
		cells = strings.ReplaceAll(cells, "L", "#")
	}
	return fmt.Sprintf("%s\nWater %d\nFlooding %d\nWaterproof %d\nGrowth %d\nRazors %d\n%s",
		cells, water, s.Flooding, s.Waterproof, s.Growth, s.Razors, links.String())
}
