package sim

import "slices"

// Opening returns the part of m that can matter in the first steps of a game, as a map
// whose games end after that many. Until then every route plays on it as on m.
//
// That part is a window around the robot, and one around each target that it could jump
// to in time. The rows and columns between the windows are left out, so positions differ from m's.
func (m *Map) Opening(steps int) *Map {
	steps = min(steps, m.StepLimit())
	windows := m.windows(steps)
	columns, rows, water := m.linesOf(windows, steps)
	s := blankMap(len(columns), len(rows))
	s.settings, s.limit, s.lambdas, s.leadsTo = m.settings, int32(steps), m.lambdas, m.leadsTo
	s.settings.Water = water
	inReach := func(target Pos) bool {
		return slices.ContainsFunc(windows, func(w window) bool { return w.centre == target })
	}
	for _, w := range windows {
		left, _ := slices.BinarySearch(columns, w.left)
		bottom, _ := slices.BinarySearch(rows, w.bottom)
		for y := w.bottom; y <= w.top; y++ {
			for x := w.left; x <= w.right; x++ {
				p := m.Pos(x, y)
				if c := m.cells[p]; c < firstTrampoline || c.IsTarget() && inReach(p) || c.IsTrampoline() && inReach(m.Target(c)) {
					s.cells[s.Pos(1+left+x-w.left, 1+bottom+y-w.bottom)] = c
				}
			}
		}
	}
	s.index()
	return s
}

// window is the rectangle that can affect a robot that goes on from its centre.
type window struct {
	centre                   Pos
	left, right, bottom, top int
}

// windows returns the robot's window for a game of so many steps, and then those of the targets in its reach.
func (m *Map) windows(steps int) (windows []window) {
	var spare [links]int // by target: the most steps left on arriving there, plus one
	var done [links]bool
	for centre, left := m.robot, steps; ; {
		windows = append(windows, m.windowAt(centre, left, steps))
		x, y := m.XY(centre)
		next := -1
		for t, trampolines := range m.sources {
			for _, p := range trampolines {
				column, row := m.XY(p)
				spare[t] = max(spare[t], left+1-max(column-x, x-column)-max(row-y, y-row))
			}
			if !done[t] && spare[t] > 0 && (next < 0 || spare[t] > spare[next]) {
				next = t
			}
		}
		if next < 0 {
			return windows
		}
		done[next], centre, left = true, m.targets[next], spare[next]-1
	}
}

// windowAt returns the window of a robot that walks for some steps in a game of others.
// A change in the mine spreads at most two columns and one row a step.
func (m *Map) windowAt(centre Pos, walked, played int) window {
	const sight = 2 // a push looks so many cells ahead
	x, y := m.XY(centre)
	across, up := walked+sight+2*played, walked+sight+played
	return window{centre, max(x-across, 1), min(x+across, m.width), max(y-up, 1), min(y+up, m.height)}
}

// linesOf returns the columns and rows to keep, and the water's level among those rows.
// A row that floods within the steps stays too, since the water takes time to pass it.
func (m *Map) linesOf(windows []window, steps int) (columns, rows []int, water int) {
	for x := 1; x <= m.width; x++ {
		if slices.ContainsFunc(windows, func(w window) bool { return w.left <= x && x <= w.right }) {
			columns = append(columns, x)
		}
	}
	level, rise := m.settings.Water, 0
	if m.settings.Flooding > 0 {
		rise = steps / m.settings.Flooding
	}
	for y := 1; y <= m.height; y++ {
		if level < y && y <= level+rise || slices.ContainsFunc(windows, func(w window) bool { return w.bottom <= y && y <= w.top }) {
			if rows = append(rows, y); y <= level {
				water++
			}
		}
	}
	return columns, rows, water
}
