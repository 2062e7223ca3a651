package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// locate returns where the thing that was to be fetched at p is now, or NoPos.
// Higher-order rocks move, and so do the places where they break.
func (r *runner) locate(p sim.Pos) sim.Pos {
	switch c := r.cells[p]; {
	case c == sim.Lambda, c == sim.HigherOrderRock, c == sim.Razor, c == sim.OpenLift:
		return p
	case r.At(p) == sim.Lambda, r.At(p) == sim.Razor, p == r.Lift():
		return sim.NoPos
	}
	s := r.stride
	for _, d := range [...]sim.Pos{s, -s, 2 * s, -2 * s, s - 1, s + 1, -s - 1, -s + 1, -1, 1, 3 * s, -3 * s} {
		if q := p + d; q > 0 && int(q) < len(r.cells) &&
			(r.cells[q] == sim.HigherOrderRock || r.cells[q] == sim.Lambda && r.At(q) != sim.Lambda) {
			return q
		}
	}
	return sim.NoPos
}

// drowned reports whether the water will be too deep over p before the robot can be there and back.
func (r *runner) drowned(p sim.Pos) bool {
	level := r.g.WaterLevel()
	if r.floods {
		level += r.apart(p, r.g.Robot()) / r.Settings().Flooding
	}
	return 2*(level-r.row(p))+1 > r.Settings().Waterproof
}

// fetch searches for a way to take what is at goal, and plays it.
// The mine changes during a long walk, so one may take several stages.
func (r *runner) fetch(goal sim.Pos, e effort) result {
	start := len(r.trail)
	found := r.approach(goal, e)
	for stages := 2 + r.apart(goal, r.g.Robot())/haltEvery; found == partway && stages > 0; stages-- {
		found = r.approach(goal, e)
	}
	if found != reached && len(r.trail) > start {
		r.rewind(start)
		return failed
	}
	return found
}

// approach is one stage of a fetch.
func (r *runner) approach(goal sim.Pos, e effort) result {
	const tries, boldDetour = 4, 40
	r.seeker.victim = sim.NoPos
	if goal = r.locate(goal); goal == sim.NoPos || e.room > 0 && goal != r.Lift() && r.drowned(goal) {
		return cutOff
	}
	var bars [tries]sim.Pos
	for n := range tries {
		view := wary
		if n == 0 {
			view = hopeful
		}
		found := r.survey(goal, e.detour, view, bars[:max(n-1, 0)])
		if found != reached {
			if n > 0 {
				return max(found, failed)
			}
			if r.survey(goal, min(e.detour, boldDetour), bold, nil) == reached {
				if attempt := r.seek(goal, e); attempt == reached || attempt == partway {
					return attempt
				}
			}
			return found
		}
		// A way that fails far from its goal is worth another survey that avoids the spot.
		found = r.seek(goal, e)
		spot := r.seeker.closest
		if found != failed || r.field.distance(spot) < 4 || n > 0 && spot == r.g.Robot() {
			return found
		}
		bars[max(n-1, 0)] = spot
	}
	return failed
}

// run plays a leg the way it went before, and failing that any other way.
func (r *runner) run(l leg, e effort) result {
	start := len(r.trail)
	if len(l.steps) > 0 && l.from == r.g.Robot() {
		if r.repeat(l.steps) {
			if r.trail[len(r.trail)-1]&endsLeg == 0 && l.steps[len(l.steps)-1]&endsLeg != 0 {
				r.fetch(l.goal, e) // a higher-order rock may have stayed whole or broken elsewhere
			}
			return reached
		}
		r.rewind(start)
	}
	if r.g.Outcome() != sim.Playing {
		return cutOff
	}
	found := r.fetch(l.goal, e)
	if victim := r.seeker.victim; found == reached && victim != sim.NoPos {
		// The way buries a lambda, so try taking that first.
		way := slices.Clone(r.trail[start:])
		r.rewind(start)
		if r.fetch(victim, e) != reached || r.locate(l.goal) != sim.NoPos && r.fetch(l.goal, e) != reached {
			r.rewind(start)
			r.repeat(way)
		}
	}
	return found
}

// follow runs a leg of a long list. If the robot turns out to be trapped, it
// backs out of the trap and goes on from there.
func (r *runner) follow(l leg, e effort) {
	const patience = 3
	r.trim()
	found := r.run(l, e)
	if found == reached {
		r.setbacks, r.crises = 0, 0
		return
	}
	if found != cutOff {
		r.setbacks++
	}
	switch {
	case found == shutIn:
		r.escape(l, e)
	case found == doomed:
		r.backOut(l, e, min(r.setbacks*r.setbacks, 64))
	case r.setbacks >= patience<<min(r.crises, 5):
		// A few goals may lie round a long way. If all do, the robot has to go there,
		// and if it cannot, to give up more and more of what led it here.
		r.setbacks, e.detour = 0, far
		if found == tooFar {
			found = r.run(l, e)
		}
		switch r.crises++; found {
		case reached:
			r.crises = 0
		case shutIn:
			r.escape(l, e)
		case failed, doomed:
			r.backOut(l, e, 1<<min(2*r.crises-2, 12))
		}
	}
}

// lastLeg returns the length of the trail without its last leg.
func (r *runner) lastLeg() int {
	n := max(len(r.trail)-1, r.floor)
	for n > r.floor && r.trail[n-1]&endsLeg == 0 {
		n--
	}
	return n
}

// undone is the end of a trail that has been taken back.
type undone struct {
	at    int
	steps []step // last first
}

// unwind takes back some legs, and adds them to u.
func (r *runner) unwind(u *undone, legs int) {
	for range legs {
		u.at = r.lastLeg()
		for _, s := range slices.Backward(r.trail[u.at:]) {
			u.steps = append(u.steps, s)
		}
		r.rewind(u.at)
	}
}

// backOut gives up the last few legs if that lets the robot run l.
func (r *runner) backOut(l leg, e effort, legs int) {
	var u undone
	r.unwind(&u, min(legs, len(r.trail)-r.floor))
	if r.run(l, e) == reached {
		r.setbacks, r.crises = 0, 0
		return
	}
	slices.Reverse(u.steps)
	r.repeat(u.steps)
}

// escape goes back to before the robot was shut in, and runs the legs since then
// again, this time only in ways that leave more room than the trap has.
func (r *runner) escape(l leg, e effort) {
	const largestRerun = 1 << 13
	r.roomy(r.g.Robot(), far)
	room := min(2*len(r.fill)+e.room, r.Width()*r.Height()/4)
	if room <= len(r.fill) { // too much of the mine to call a trap
		r.backOut(l, e, min(r.setbacks, 16))
		return
	}
	var u undone
	free := false
	for n := 0; !free && len(r.trail) > r.floor && r.working(); n++ {
		r.unwind(&u, 1+n/4)
		free = r.roomy(r.g.Robot(), room)
	}
	slices.Reverse(u.steps)
	if !free {
		r.repeat(u.steps)
		r.forget() // so that the next leg does not try all that again
		return
	}
	wary := e
	wary.room = room
	if room <= largestRerun {
		for _, old := range appendLegs(nil, r.terrain, r.g.Robot(), u.steps) {
			if r.playing() {
				r.run(leg{goal: old.goal}, wary)
			}
		}
	}
	e.detour = far
	if r.run(l, e) == shutIn {
		r.rewind(u.at)
		r.run(l, e)
	}
}

// leave goes to the lift if it is open.
func (r *runner) leave() {
	if lift := r.Lift(); r.cells[lift] == sim.OpenLift && r.playing() {
		e := r.tune.thorough
		e.detour = far
		r.follow(leg{goal: lift}, e)
	}
}
