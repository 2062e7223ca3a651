package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

// fetcher plays single legs.
type fetcher struct {
	trail  *trail
	ground *grid.Ground
	seeker seeker
	barred []sim.Pos // cells that ways keep out of
}

// locate returns where the thing that was to be fetched at p is now, or NoPos.
// Higher-order rocks move, and so do the places where they break.
func (f *fetcher) locate(p sim.Pos) sim.Pos {
	gr, cells := f.ground, f.ground.Cells
	switch c := cells[p]; {
	case c == sim.Lambda, c == sim.HigherOrderRock, c == sim.Razor, c == sim.OpenLift:
		return p
	case gr.At(p) == sim.Lambda, gr.At(p) == sim.Razor, p == gr.Lift():
		return sim.NoPos
	}
	s := gr.Stride()
	for _, d := range [...]sim.Pos{s, -s, 2 * s, -2 * s, s - 1, s + 1, -s - 1, -s + 1, -1, 1, 3 * s, -3 * s} {
		if q := p + d; q > 0 && int(q) < len(cells) && !gr.Fenced(q) &&
			(cells[q] == sim.HigherOrderRock || cells[q] == sim.Lambda && gr.At(q) != sim.Lambda) {
			return q
		}
	}
	return sim.NoPos
}

// drowned reports whether the water will be too deep over p before the robot can be there and back.
func (f *fetcher) drowned(p sim.Pos) bool {
	gr := f.ground
	ascent := gr.Ascent(p)
	if gr.Floods() {
		ascent = max(ascent, gr.Game.WaterLevel()+gr.Apart(p, gr.Game.Robot())/gr.Settings().Flooding+1-gr.Row(p))
	}
	return 2*ascent-1 > gr.Settings().Waterproof
}

// fetch searches for a way to take what is at goal, and plays it. On the way it may come up for air.
func (f *fetcher) fetch(goal sim.Pos, e effort) result {
	t, start := f.trail, len(f.trail.steps)
	locate := func() sim.Pos {
		if p := f.locate(goal); p != sim.NoPos && (e.room == 0 || p == f.ground.Lift() || !f.drowned(p)) {
			return p
		}
		return sim.NoPos
	}
	e.breathes = true
	found := f.travel(locate, e)
	if found == breathless {
		f.breathe(locate(), e)
		if e.breathes = false; f.travel(locate, e) == reached || t.game.At(goal) != sim.Lambda && len(t.steps) > start && f.locate(goal) == sim.NoPos {
			return reached
		}
		t.rewind(start)
		return failed
	}
	return found
}

// goTo searches for a way to a place, which may be a trampoline's target, and plays it.
func (f *fetcher) goTo(place sim.Pos, e effort) result {
	if place == f.trail.game.Robot() {
		return reached
	}
	return f.travel(func() sim.Pos { return place }, e)
}

// travel plays a way to where locate says. The mine changes during a long walk, so one may take several stages.
func (f *fetcher) travel(locate func() sim.Pos, e effort) result {
	t := f.trail
	start := len(t.steps)
	found := f.approach(locate(), e)
	for stages := 2 + f.seeker.length/haltEvery; found == partway && stages > 0; stages-- {
		found = f.approach(locate(), e)
	}
	if found != reached && len(t.steps) > start {
		t.rewind(start)
		return failed
	}
	return found
}

// approach is one stage of a travel.
func (f *fetcher) approach(goal sim.Pos, e effort) result {
	const tries, forcedDetour = 4, 40
	gr := f.ground
	f.seeker.victim, f.seeker.obstacle = sim.NoPos, sim.NoPos
	if goal == sim.NoPos {
		return cutOff
	}
	bars := slices.Clip(f.barred)
	for n, tolls := 0, &pushedRocks; n < tries; n, tolls = n+1, &fixedRocks {
		found := survey(gr, goal, e.detour, tolls, bars)
		if found != reached {
			if n > 0 {
				return max(found, failed)
			}
			if survey(gr, goal, min(e.detour, forcedDetour), &anyRocks, bars) == reached {
				if attempt := f.walk(goal, e); attempt == reached || attempt == partway {
					return attempt
				}
			}
			return found
		}
		if e.breathes && f.shortOfAir(goal) {
			return breathless
		}
		// A way that fails far from its goal is worth another survey that avoids the spot.
		found = f.walk(goal, e)
		spot := f.seeker.closest
		if found != failed || gr.Field.Distance(spot) < 4 || n > 0 && spot == gr.Game.Robot() {
			return found
		}
		if n > 0 {
			bars = append(bars, spot)
		}
	}
	return failed
}

// walk seeks a way along the last survey, and plays it.
func (f *fetcher) walk(goal sim.Pos, e effort) result {
	found, start := f.seeker.seek(goal, e), len(f.trail.steps)
	if found != reached && found != partway {
		return found
	}
	for _, move := range f.seeker.way {
		if f.trail.changes > 2*historyChanges || !f.trail.advance(stepOf(move)) { // the seek left out what moves far away
			f.trail.rewind(start)
			return failed
		}
	}
	return found
}

// run plays a leg the way it went before, and failing that any other way.
func (f *fetcher) run(l leg, e effort) result {
	t := f.trail
	start := len(t.steps)
	if len(l.steps) > 0 {
		last := l.steps[len(l.steps)-1]
		if l.from == t.game.Robot() && t.repeat(l.steps) {
			if t.steps[len(t.steps)-1]&endsLeg == 0 && last&endsLeg != 0 {
				f.fetch(l.goal, e) // a higher-order rock may have stayed whole or broken elsewhere
			}
			return reached
		}
		t.rewind(start)
		t.setFence(last&fenced != 0)
	}
	if t.game.Outcome() != sim.Playing {
		return cutOff
	}
	found := f.fetch(l.goal, e)
	if victim := f.seeker.victim; found == reached && victim != sim.NoPos {
		// The way buries a lambda, so try taking that first.
		way := slices.Clone(t.steps[start:])
		t.rewind(start)
		if f.fetch(victim, e) != reached || f.locate(l.goal) != sim.NoPos && f.fetch(l.goal, e) != reached {
			t.rewind(start)
			t.repeat(way)
		}
	}
	return found
}
