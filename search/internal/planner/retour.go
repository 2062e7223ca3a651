package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/guide"
	"github.com/lambdalifter/lifter/search/internal/tour"
	"github.com/lambdalifter/lifter/sim"
)

// retourer walks a long window afresh: in a new order, by beam search, or both.
type retourer struct {
	window    *window
	itinerary *tour.Itinerary
	guide     *guide.Guide
	known     map[sim.Pos]leg // the window's legs by their goals
	draft     []leg
}

// retour walks the window by the guide's beam if width is positive, and otherwise leg by
// leg. It reports whether that was better, and whether the window can be played at all.
func (r *retourer) retour(reorder bool, width int) (improved, ok bool) {
	w := r.window
	if !w.measure() {
		return false, false
	}
	// Legs on either side of the step that drops the fence are not mixed.
	if len(w.legs) < 2 || w.legs[0].fenced() != w.legs[len(w.legs)-1].fenced() {
		return false, true
	}
	final := w.legs[len(w.legs)-1]
	open := w.ahead.done() && final.goal != w.trail.mine.Lift()
	clear(r.known)
	var order []sim.Pos
	for _, l := range w.legs {
		r.known[l.goal], order = l, append(order, l.goal)
	}
	if reorder {
		order = r.reorder(order, open)
	}

	if width > 0 {
		ok = r.walkByBeam(order, width, open)
	} else {
		ok = w.play(r.legsTo(order), w.trail.mine.tune.quick, retourDetour, w.merit)
	}
	if !ok || w.gain() <= 0 || width == 0 && w.offCourse() > 0 {
		w.discard()
		return false, true
	}
	w.adopt()
	return true, true
}

// legsTo returns legs to the goals, with the window's ways for those that it has.
func (r *retourer) legsTo(goals []sim.Pos) []leg {
	r.draft = r.draft[:0]
	for _, goal := range goals {
		l := r.known[goal]
		l.goal = goal
		r.draft = append(r.draft, l)
	}
	return r.draft
}

// reorder returns a short tour of the goals and the strays near them. Unless it is open, it ends as the goals do.
func (r *retourer) reorder(goals []sim.Pos, open bool) []sim.Pos {
	const cellsPerStep = 8
	w := r.window
	want := tour.Request{Kicks: retourKicks, Price: sim.AbortPoints, Steps: grid.Far, Scope: cellsPerStep * w.leastSteps(w.legs)}
	if !open {
		want.Finish = goals[len(goals)-1]
	}
	sites := slices.Clone(goals)
	for i := 0; i < len(goals); i += 2 {
		w.findStrays(goals[i])
		sites = append(sites, w.strays...)
	}
	slices.Sort(sites)
	sites = slices.DeleteFunc(slices.Compact(sites), func(p sim.Pos) bool { return p == want.Finish || !w.trail.game.At(p).IsOpen() })
	var order []sim.Pos
	if rng := w.trail.meter.Worker.Rand; w.trail.mine.chased() && rng.IntN(plainTours) > 0 {
		order = r.itinerary.Race(sites, goals, want.Finish, rng.IntN(2)*rng.IntN(raceDelay+1), raceRounds)
	} else {
		order = r.itinerary.Arrange(sites, want)
	}
	if !open {
		order = append(order, want.Finish)
	}
	return order
}

// walkByBeam plays the order with the guide, and leg by leg where that is stuck. It reports whether the robot got through.
func (r *retourer) walkByBeam(order []sim.Pos, width int, open bool) bool {
	w := r.window
	t, j, quick := w.trail, &w.judge, w.trail.mine.tune.quick
	began := int32(w.ahead.steps - w.leastSteps(w.legs))
	r.guide.Begin(order, guide.Request{
		Width: width, Price: int32(j.price), Room: quick.room, Open: open,
		Locate: w.fetcher.locate, Later: j.later, Planned: func(p sim.Pos) bool { return j.lastVisit[p] > began },
	})
	for !r.guide.Done() && t.playing() {
		moves, hard := r.guide.Next()
		for _, move := range moves {
			if !t.advance(stepOf(move)) { // the beam left out what moves far away
				return false
			}
		}
		if !w.play(r.legsTo(hard), quick, 0, -grid.Far) {
			return false
		}
	}
	return t.meter.Going()
}
