package beam

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// errands are goals that hold nothing, for work that pays off only much later.
// Each is a cell to visit, or sim.NoPos.
type errands [2]sim.Pos

const (
	dig   = iota // earth next to a rock
	shave        // a beard, while it is small
)

// chooseGoals returns the goals of a pass from root, in the guide's order, and
// those at the end of that list for which the guide has no place. When the
// shuffle has a radius, it also picks the goals to hurry to.
func (b *searcher) chooseGoals(root *state, shuffle *heuristic.Shuffle) (goals, left []sim.Pos) {
	goals, taken := b.study(root)
	left = goals[taken:]
	b.rng.Shuffle(len(left), func(i, j int) { left[i], left[j] = left[j], left[i] })

	if shuffle.Radius > 0 && len(goals) > 0 {
		among := goals
		if len(left) > 0 && !b.oneIn(4) {
			among = left
		}
		shuffle.Hurry = []sim.Pos{among[b.rng.IntN(len(among))]}
		if b.chance(heuristic.Errands) || b.strict && !b.wins(b.guide.solution) && b.oneIn(2) {
			b.sendOnErrand(shuffle, goals)
		}
	}
	if b.errands == (errands{}) && b.guide.turns[dig] < 0 && !b.oneIn(3) {
		b.freeTarget(shuffle)
	}
	// Razors that the guide does without are goals in some passes only.
	if b.errands[shave] == sim.NoPos && (!b.m.Growing() || !b.oneIn(3)) {
		goals = goals[:taken+len(slices.DeleteFunc(left, b.isRazor))]
	}
	for kind, p := range b.errands {
		inherited, turn := b.guide.errands[kind], b.guide.turns[kind]
		switch {
		case p != sim.NoPos:
			goals = append(goals, p)
		case turn >= 0 && !slices.Contains(goals, inherited) && !b.oneIn(6):
			b.errands[kind] = inherited
			goals, taken = slices.Insert(goals, turn, inherited), taken+1
			if !b.oneIn(5) {
				shuffle.Pin = inherited
			}
		}
	}
	if b.errands[shave] != sim.NoPos {
		b.cellCost[sim.Beard] += 3 * b.around(heuristic.Beard)
	}
	return goals, goals[taken:]
}

func (b *searcher) isRazor(p sim.Pos) bool { return b.g.At(p) == sim.Razor }

// sendOnErrand hurries to a beard, by way of some razors, or else to earth by
// rocks near the robot, the lift, a target or the goal that was to be first.
func (b *searcher) sendOnErrand(shuffle *heuristic.Shuffle, goals []sim.Pos) {
	g, kind := b.g, dig
	if b.m.Growing() && (b.oneIn(4) || !b.wins(b.guide.solution) && !b.oneIn(4)) {
		kind = shave
		b.errands[shave] = b.pick(func(p sim.Pos) bool { return g.At(p) == sim.Beard })
	} else {
		anchor, near := shuffle.Hurry[0], 2+b.rng.IntN(4)
		if b.wins(b.guide.solution) && !b.oneIn(4) {
			anchor = g.Robot()
		} else if b.oneIn(2) {
			anchor = b.pick(func(p sim.Pos) bool { return p == b.m.Lift() || g.At(p).IsTarget() && b.nearRock(p) })
		}
		ax, ay := b.m.XY(anchor)
		b.errands[dig] = b.pick(func(p sim.Pos) bool {
			if g.At(p) != sim.Earth || !b.nearRock(p) && !g.At(p+b.m.Stride()).IsRock() {
				return false
			}
			x, y := b.m.XY(p)
			return max(x-ax, ax-x, y-ay, ay-y) <= near
		})
	}
	if b.errands[kind] == sim.NoPos {
		return
	}
	shuffle.Hurry[0], shuffle.Radius = b.errands[kind], 1
	for _, p := range goals {
		if kind == shave && b.isRazor(p) && b.oneIn(2) {
			shuffle.Hurry = append(shuffle.Hurry, p)
		}
	}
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
	b.errands[dig] = b.pick(func(p sim.Pos) bool {
		return g.At(p) == sim.Earth && (g.At(p-1).IsRock() && pinned(p-2) || g.At(p+1).IsRock() && pinned(p+2))
	})
	if b.errands[dig] != sim.NoPos {
		shuffle.Hurry, shuffle.Radius = []sim.Pos{b.errands[dig]}, 1
	}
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
