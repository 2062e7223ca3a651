package novelty

import "github.com/lambdalifter/lifter/sim"

// lookAhead is how many of a guide's deeds a state may choose its next from.
const lookAhead = 4

// guide lists the deeds of a known route: the cells at which it digs, takes,
// jumps, shaves or ends a run of pushes. A pass that is rewarded for doing the
// same can change an early part of the route without discovering the rest again.
type guide []sim.Pos

// progress is how far a state has followed a guide.
type progress struct{ next, done uint16 }

// newGuide returns the guide of the moves from g's state on, and leaves g as it was.
func newGuide(g *sim.Game, moves sim.Route) (deeds guide) {
	pushing := false
	for i, move := range moves {
		g.Step(move)
		entered := sim.Empty
		for _, c := range g.Changes() {
			if c.New == sim.Robot {
				entered = c.Old
			}
		}
		switch {
		case pushing && entered.IsRock() && move == moves[i-1]:
			deeds[len(deeds)-1] = g.Robot()
		case entered != sim.Empty || move == sim.Shave:
			deeds = append(deeds, g.Robot())
		}
		pushing = entered.IsRock()
	}
	for range moves {
		g.Undo()
	}
	return deeds
}

// after returns the progress after a deed at p.
func (deeds guide) after(before progress, p sim.Pos) progress {
	for i := int(before.next); i < min(len(deeds), int(before.next)+lookAhead); i++ {
		if deeds[i] == p {
			return progress{uint16(i + 1), before.done + 1}
		}
	}
	return before
}
