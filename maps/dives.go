package maps

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// drawDives draws a mine that is under still water but for its top rows, with air for a round
// trip to its deepest cell and some to spare. The route goes to the nearest lambda from which
// the surface is still in reach, comes up when there is none, and wins.
func (c *canvas) drawDives() sim.Route {
	c.scatter(mix{{' ', c.between(100, 350)}, {'\\', c.between(40, 80)}, {'*', c.below(25)}, {'#', c.between(30, 90)}})
	var dry []int
	dryRows := min(c.between(1, 3), c.height/4)
	for y := 1; y <= dryRows; y++ {
		for x := 1; x < c.width-1; x++ {
			c.put(x, y, '.')
			dry = append(dry, y*c.width+x)
		}
	}
	lift, start := c.width, c.width+1
	c.cells[lift], c.cells[start], c.cells[start+1] = 'L', 'R', '\\'

	w := newWalker(c, start)
	w.search(dry, len(c.cells), func(int, int) bool { return false })
	ascents := slices.Clone(w.steps) // by cell: the steps to the surface, plus one
	waterproof := 2 * int(slices.Max(ascents)) * c.between(110, 160) / 100
	c.set("Water %d", c.height-1-dryRows)
	c.set("Waterproof %d", waterproof)

	isDry := func(p, _ int) bool { return ascents[p] == 1 }
	for air := waterproof; ; {
		path, found := w.walkTo(air, func(p, steps int) bool { return w.cells[p] == '\\' && steps+int(ascents[p])-2 <= air })
		if !found && !isDry(w.at, 0) {
			path, found = w.walkTo(air+1, isDry)
		} else if !found {
			path, found = w.goAboveALambda(ascents)
		}
		if !found {
			break
		}
		for _, p := range path {
			if air--; isDry(p, 0) {
				air = waterproof
			}
		}
	}
	w.leaveBy(lift)
	w.buryTheRest()
	return w.route
}

// goAboveALambda walks through the dry rows to where the way down to the nearest lambda
// is shortest. It reports whether any lambda is left in reach.
func (w *walker) goAboveALambda(ascents []int32) (path []int, found bool) {
	p, found := w.search([]int{w.at}, len(w.cells), func(p, _ int) bool { return w.cells[p] == '\\' })
	if !found {
		return nil, false
	}
	for offsets := w.c.offsets(); ascents[p] > 1; {
		p += offsets[slices.IndexFunc(offsets[:], func(offset int) bool { return ascents[p+offset] == ascents[p]-1 })]
	}
	// No way under water is as short as the straight one through the dry rows.
	return w.walkTo(len(w.cells), func(q, _ int) bool { return q == p })
}
