package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

// follower plays long lists of legs, and gets the robot out of the traps that it walks into.
type follower struct {
	trail   *trail
	fetcher *fetcher

	setbacks int // legs that have failed in a row
	crises   int // times in a row that going a long way round has failed too
}

// reset forgets the failures so far.
func (f *follower) reset() { f.setbacks, f.crises = 0, 0 }

// follow runs a leg. If the robot turns out to be trapped, it backs out of the trap and goes on from there.
func (f *follower) follow(l leg, e effort) {
	const patience = 3
	f.trail.trim()
	found := f.fetcher.run(l, e)
	if found == reached {
		f.reset()
		return
	}
	if found != cutOff {
		f.setbacks++
	}
	switch {
	case found == shutIn:
		f.escape(l, e)
	case found == dying:
		f.backOut(l, e, min(f.setbacks*f.setbacks, 64))
	case f.setbacks >= patience<<min(f.crises, 5):
		// A few goals may lie round a long way. If all do, the robot has to go there,
		// and if it cannot, to give up more and more of what led it here.
		f.setbacks, e.detour = 0, grid.Far
		if found == tooFar {
			found = f.fetcher.run(l, e)
		}
		switch f.crises++; found {
		case reached:
			f.crises = 0
		case shutIn:
			f.escape(l, e)
		case failed, dying:
			f.backOut(l, e, 1<<min(2*f.crises-2, 12))
		}
	}
}

// undone is the end of a trail that has been taken back.
type undone struct {
	at    int
	steps []step // last first
}

// unwind takes back some legs, and adds them to u.
func (t *trail) unwind(u *undone, legs int) {
	for range legs {
		u.at = max(len(t.steps)-1, t.floor)
		for u.at > t.floor && t.steps[u.at-1]&endsLeg == 0 {
			u.at--
		}
		for _, s := range slices.Backward(t.steps[u.at:]) {
			u.steps = append(u.steps, s)
		}
		t.rewind(u.at)
	}
}

// redo plays again what unwind took back.
func (t *trail) redo(u *undone) {
	fence := t.ground.Fence
	slices.Reverse(u.steps)
	t.repeat(u.steps)
	t.ground.Fence = fence
}

// backOut gives up the last few legs if that lets the robot run l.
func (f *follower) backOut(l leg, e effort, legs int) {
	t := f.trail
	var u undone
	t.unwind(&u, min(legs, len(t.steps)-t.floor))
	if f.fetcher.run(l, e) == reached {
		f.reset()
		return
	}
	t.redo(&u)
}

// escape goes back to before the robot was shut in, and runs the legs since then
// again, this time only in ways that leave more room than the trap has.
func (f *follower) escape(l leg, e effort) {
	const largestRerun = 1 << 13
	t, gr := f.trail, f.trail.ground
	gr.Roomy(t.game.Robot(), grid.Far)
	room := min(2*len(gr.Filled())+e.room, gr.Width()*gr.Height()/4)
	if room <= len(gr.Filled()) { // too much of the mine to call a trap
		f.backOut(l, e, min(f.setbacks, 16))
		return
	}
	var u undone
	free := false
	for n := 0; !free && len(t.steps) > t.floor && t.meter.Going(); n++ {
		t.unwind(&u, 1+n/4)
		free = gr.Roomy(t.game.Robot(), room)
	}
	if !free {
		t.redo(&u)
		t.forget() // so that the next leg does not try all that again
		return
	}
	if room <= largestRerun {
		roomier := e
		roomier.room = room
		slices.Reverse(u.steps)
		for _, old := range appendLegs(nil, gr.Terrain, t.game.Robot(), u.steps) {
			if t.playing() {
				f.fetcher.run(leg{goal: old.goal}, roomier)
			}
		}
	}
	e.detour = grid.Far
	if f.fetcher.run(l, e) == shutIn {
		t.rewind(u.at)
		f.fetcher.run(l, e)
	}
}

// leave goes to the lift if it is open.
func (f *follower) leave() {
	t := f.trail
	if lift := t.mine.Lift(); t.game.At(lift) == sim.OpenLift && t.playing() {
		e := t.mine.tune.thorough
		e.detour = grid.Far
		t.setFence(false)
		f.follow(leg{goal: lift}, e)
	}
}
