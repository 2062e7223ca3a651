package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

// window is the few legs of a plan that are being revised. The trail stands before them.
type window struct {
	trail   *trail
	fetcher *fetcher
	judge   judge
	legs    []leg
	ahead   cursor // the plan after the legs
	strays  []sim.Pos
	sight   int // how far from a leg strays are looked for

	start      int     // the length of the trail before the legs
	from, exit sim.Pos // the robot before and after them
	merit      int     // of the legs, by the judge
}

// fill takes legs from the plan until there are so many.
func (w *window) fill(legs int) {
	for len(w.legs) < legs && !w.ahead.done() {
		w.legs = append(w.legs, w.ahead.next(w.trail.mine.Terrain))
	}
}

// open readies the window for revisions.
func (w *window) open() {
	const leastSight, farSight = 4, 3
	t := w.trail
	rng := t.meter.Worker.Rand
	w.start, w.from, w.judge.horizon = len(t.steps), t.game.Robot(), int32(w.ahead.steps)
	w.sight = leastSight + rng.IntN(leastSight)
	if rng.IntN(16) == 0 || t.mine.premium > 0 && rng.IntN(4) == 0 {
		w.sight *= farSight
	}
}

// measure plays the legs as they stand, and reports whether that can be done.
func (w *window) measure() bool {
	if !w.play(w.legs, w.trail.mine.tune.quick, 0, -grid.Far) {
		w.discard()
		return false
	}
	w.exit = w.trail.game.Robot()
	w.adopt()
	return true
}

// play runs legs, the first with its own effort and each with some extra detour.
// It gives up once the robot is trapped or their merit cannot reach bar.
func (w *window) play(legs []leg, e effort, detour, bar int) bool {
	t, merit := w.trail, 0
	for i, l := range legs {
		before, from := len(t.steps), t.game.Robot()
		e.detour += detour
		if w.fetcher.run(l, e) >= dying || !t.meter.Going() {
			return false
		}
		e = t.mine.tune.quick
		if merit += w.judge.merit(from, t.steps[before:]); merit+(len(legs)-i)*w.judge.price < bar {
			return false
		}
	}
	return true
}

// gain returns how much better than the legs the steps just played are.
func (w *window) gain() int {
	return w.judge.merit(w.from, w.trail.steps[w.start:]) - w.merit - 2*w.offCourse()
}

// offCourse returns how far the robot is from where the plan goes on.
func (w *window) offCourse() int {
	if w.ahead.done() {
		return 0
	}
	return w.trail.mine.Apart(w.trail.game.Robot(), w.exit)
}

// adopt makes the steps just played the legs, and takes them back.
func (w *window) adopt() {
	steps := slices.Clone(w.trail.steps[w.start:])
	w.legs, w.merit = appendLegs(w.legs[:0], w.trail.mine.Terrain, w.from, steps), w.judge.merit(w.from, steps)
	w.findStrays(w.from)
	w.discard()
}

// discard takes back the steps just played.
func (w *window) discard() {
	w.trail.rewind(w.start)
	w.trail.setFence(len(w.legs) > 0 && w.legs[0].fenced())
}

// findStrays lists the lambdas near a cell that the plan does not come to after the window.
func (w *window) findStrays(near sim.Pos) {
	gr, radius := w.trail.ground, w.sight
	w.strays = w.strays[:0]
	x, y := gr.XY(near)
	for row := max(y-radius, 1); row <= min(y+radius, gr.Height()); row++ {
		first, last := gr.Pos(max(x-radius, 1), row), gr.Pos(min(x+radius, gr.Width()), row)
		for i, c := range gr.Cells[first : last+1] {
			q := first + sim.Pos(i)
			if (c == sim.Lambda && !w.judge.later(q) || c == sim.HigherOrderRock && !w.judge.later(q-gr.Stride())) && !gr.OffLimits(q) {
				w.strays = append(w.strays, q)
			}
		}
	}
	gr.Meter.Tick(radius * radius / 2)
}

// leastSteps returns how many steps legs take at best.
func (w *window) leastSteps(legs []leg) int {
	at, steps := w.from, 0
	for _, l := range legs {
		if l.from == at && len(l.steps) > 0 {
			steps += len(l.steps)
		} else {
			steps += w.trail.mine.Apart(at, l.goal)
		}
		at = l.goal
	}
	w.trail.meter.Tick(len(legs) / 2)
	return steps
}
