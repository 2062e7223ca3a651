package explain

import (
	"slices"
	"sort"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

func hasWater(m *sim.Map) bool { return m.Settings().Water > 0 || m.Settings().Flooding > 0 }

// tooDeep reports whether, during a step, p is too deep for the robot to dive
// straight down to it and come back. It need not come back from the lift.
func tooDeep(m *sim.Map, p sim.Pos, step int) bool {
	depth := m.Settings().Waterproof + 1
	if p != m.Lift() {
		depth /= 2
	}
	_, row := m.XY(p)
	return m.Settings().WaterLevel(step) >= row+depth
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
		if jumps {
			return 1
		}
		return h.apart(from, to)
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

// outOfAirFrom returns the first step after which the robot is proved unable to
// come up for air, or a step past the end.
func (h *history) outOfAirFrom() int {
	doomed := func(g *sim.Game) bool {
		drownsAt := g.Steps() + g.Air() + 1
		return h.place(g.Robot()).Y <= g.WaterLevel() && drownsAt < h.m.StepLimit() && heuristic.NewOutlook(g).LastStep() <= drownsAt
	}
	if !doomed(h.alive) {
		return h.last + 1
	}
	dive := h.advance(sim.NewGame(h.m), h.last-(h.m.Settings().Waterproof-h.alive.Air()))
	return dive.Steps() + sort.Search(h.last-dive.Steps(), func(i int) bool { return doomed(h.advance(dive.Clone(), dive.Steps()+i)) })
}
