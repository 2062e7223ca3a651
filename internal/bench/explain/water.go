package explain

import (
	"slices"
	"sort"

	"github.com/lambdalifter/lifter/sim"
)

func hasWater(m *sim.Map) bool { return m.Settings().Water > 0 || m.Settings().Flooding > 0 }

// tooDeep reports whether, during a step, p is too deep for the robot to dive
// straight down to it and come back. It need not come back from the lift.
func tooDeep(m *sim.Map, p sim.Pos, step int) bool {
	settings := m.Settings()
	level := int64(settings.Water)
	if settings.Flooding > 0 {
		level += int64((step - 1) / settings.Flooding)
	}
	depth := int64(settings.Waterproof) + 1
	if p != m.Lift() {
		depth /= 2
	}
	_, row := m.XY(p)
	return level >= int64(row)+depth
}

// dateFloods estimates when the water took each goal, unless it was lost before:
// at the first step after which it would be too deep by the time that the robot
// could be there. That is often sooner than can be proved. All goals were in reach after step safe.
func (h *history) dateFloods(goals []*goal, safe int) {
	if !hasWater(h.m) {
		return
	}
	jumps := slices.ContainsFunc(sim.NewGame(h.m).Cells(), sim.Cell.IsTrampoline)
	leastSteps := func(from, to sim.Pos) int {
		a, b := h.place(from), h.place(to)
		if jumps {
			return 1
		}
		return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y)
	}
	for _, g := range goals {
		if g.origin == sim.NoPos || g.destroyed > 0 {
			continue
		}
		step := sort.Search(h.last+1, func(step int) bool {
			p := g.at(step)
			return step > safe && tooDeep(h.m, p, step+leastSteps(h.robots[step], p))
		})
		if step <= h.last && (!g.lost || step < g.to || step == g.to && tooDeep(h.m, g.at(step), step+1)) {
			g.lost, g.flooded, g.from, g.to = true, true, step-1, step
		}
	}
}
