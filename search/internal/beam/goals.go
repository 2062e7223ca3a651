package beam

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// chooseGoals returns the goals of a pass from root, in the guide's order, and
// those at the end of that list for which the guide has no place. When the
// shuffle has a radius, it also picks the goals to hurry to.
func (b *searcher) chooseGoals(root *state, shuffle *heuristic.Shuffle) (goals, left []sim.Pos) {
	rng := b.rng
	b.errand = sim.NoPos
	goals, taken := b.study(root)
	rng.Shuffle(len(goals)-taken, func(i, j int) { goals[taken+i], goals[taken+j] = goals[taken+j], goals[taken+i] })

	keepRazors := b.m.Growing() && b.oneIn(3)
	if shuffle.Radius > 0 && len(goals) > 0 {
		among := goals
		if taken < len(goals) && !b.oneIn(4) {
			among = goals[taken:]
		}
		shuffle.Hurry = []sim.Pos{among[rng.IntN(len(among))]}
		if b.chance(heuristic.Errands) || b.strict && !b.wins(b.guide.solution) && b.oneIn(2) {
			keepRazors = b.sendOnErrand(shuffle, goals) || keepRazors
		}
	}
	if b.errand == sim.NoPos && b.guide.errandTurn < 0 && !b.oneIn(3) {
		b.freeTarget(shuffle)
	}
	if !keepRazors {
		goals = goals[:taken+len(slices.DeleteFunc(goals[taken:], b.isRazor))]
	}
	if b.errand != sim.NoPos {
		goals = append(goals, b.errand)
	} else if u := &b.guide; u.errandTurn >= 0 && !slices.Contains(goals, u.errand) && !b.oneIn(4) {
		b.errand = u.errand
		goals, taken = slices.Insert(goals, u.errandTurn, b.errand), taken+1
		b.cellCost[sim.Beard] += 2 * b.around(heuristic.Beard)
	}
	return goals, goals[taken:]
}

func (b *searcher) isRazor(p sim.Pos) bool { return b.g.At(p) == sim.Razor }

// sendOnErrand adds a goal that holds nothing, for work that pays off only much
// later: a beard to shave while it is small, or earth to dig near rocks by the
// lift or by another goal. It reports whether the errand needs razors.
func (b *searcher) sendOnErrand(shuffle *heuristic.Shuffle, goals []sim.Pos) bool {
	g := b.g
	shaving := b.m.Growing() && !b.oneIn(5)
	if shaving {
		b.errand = b.pick(func(p sim.Pos) bool { return g.At(p) == sim.Beard })
	} else {
		near := 2 + b.rng.IntN(4)
		anchor := shuffle.Hurry[0]
		if b.oneIn(2) {
			anchor = b.pick(func(p sim.Pos) bool { return p == b.m.Lift() || g.At(p).IsTarget() && b.nearRock(p) })
		}
		ax, ay := b.m.XY(anchor)
		b.errand = b.pick(func(p sim.Pos) bool {
			if g.At(p) != sim.Earth || !b.nearRock(p) && !g.At(p+b.m.Stride()).IsRock() {
				return false
			}
			x, y := b.m.XY(p)
			return max(x-ax, ax-x, y-ay, ay-y) <= near
		})
	}
	if b.errand == sim.NoPos {
		return false
	}
	shuffle.Hurry[0], shuffle.Radius = b.errand, 1
	if !shaving {
		return false
	}
	b.cellCost[sim.Beard] += 4 * b.around(heuristic.Beard)
	for _, p := range goals {
		if b.isRazor(p) && b.oneIn(2) {
			shuffle.Hurry = append(shuffle.Hurry, p)
		}
	}
	return true
}

// pick returns a random cell that passes a test, or sim.NoPos.
func (b *searcher) pick(test func(sim.Pos) bool) (picked sim.Pos) {
	seen := 0
	for p := range sim.Pos(b.m.Size()) {
		if test(p) {
			if seen++; b.oneIn(seen) {
				picked = p
			}
		}
	}
	return picked
}

// freeTarget looks for a trampoline target at which rocks would pin the robot,
// and makes it the first errand to dig behind one of them.
func (b *searcher) freeTarget(shuffle *heuristic.Shuffle) {
	g, up := b.g, b.m.Stride()
	pinned := func(p sim.Pos) bool {
		gives := func(d sim.Pos) bool {
			return g.At(p+d).IsOpen() || g.At(p+d).IsRock() && g.At(p+2*d) == sim.Empty
		}
		return g.At(p).IsTarget() && !gives(-1) && !gives(1) && !g.At(p+up).IsOpen() &&
			(g.At(p+up).IsRock() || !g.At(p-up).IsOpen())
	}
	b.errand = b.pick(func(p sim.Pos) bool {
		return g.At(p) == sim.Earth && (g.At(p-1).IsRock() && pinned(p-2) || g.At(p+1).IsRock() && pinned(p+2))
	})
	if b.errand != sim.NoPos {
		shuffle.Hurry, shuffle.Radius = []sim.Pos{b.errand}, 1
	}
}
