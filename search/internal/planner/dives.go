package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

// spareAir is what a dive keeps in hand for ways that turn out longer than they were measured.
const spareAir = 3

// dive takes the lambdas that lie under water, in dives that each come back.
func (b *builder) dive(s style) {
	t, gr := b.trail, b.ground
	air := gr.Settings().Waterproof - spareAir
	var sites []sim.Pos
	// A wide mine is shared out from left to right.
	for x := 1; x <= gr.Width() && b.clearing(); x++ {
		for y := 1; y <= min(t.game.WaterLevel(), gr.Height()); y++ {
			if p := gr.Pos(x, y); b.isSite(p) && 2*gr.Ascent(p) <= air+spareAir {
				sites = append(sites, p)
			}
		}
		if gr.Meter.Tick(t.game.WaterLevel() / 4); len(sites) >= diveBlock || x == gr.Width() && len(sites) > 0 {
			slices.Sort(sites)
			price := sim.AbortPoints
			if gr.Winnable {
				price = air
			}
			dives := b.itinerary.Dives(sites, air, s.diveRounds, price)
			b.allowFailures()
			for _, d := range dives {
				b.takeDive(d)
			}
			sites = sites[:0]
		}
	}
}

// takeDive comes up for air, and then takes the sites.
func (b *builder) takeDive(sites []sim.Pos) {
	t := b.trail
	e := t.mine.tune.quick
	e.detour = grid.Far
	if sites = slices.DeleteFunc(sites, func(p sim.Pos) bool { return !b.isSite(p) }); len(sites) > 0 && b.clearing() {
		t.trim()
		b.follower.fetcher.breathe(sites[0], e)
		for _, p := range sites {
			b.take(p, e)
		}
		b.keepRarely()
	}
}

// shortOfAir reports whether the air will not last to goal and up again, by the survey that has just been made.
func (f *fetcher) shortOfAir(goal sim.Pos) bool {
	gr := f.ground
	if !gr.Divable() || gr.Ascent(goal)+gr.Ascent(gr.Game.Robot()) == 0 {
		return false
	}
	need := gr.Field.Distance(gr.Game.Robot())
	if goal != gr.Lift() {
		need += gr.Ascent(goal)
	}
	return need > gr.Game.Air()
}

// breathe goes up by the shortest way, and along the surface to where the shortest way down to goal begins.
func (f *fetcher) breathe(goal sim.Pos, e effort) {
	gr := f.ground
	e.detour = grid.Far
	down := gr.Surface(goal, gr.Game.Robot())
	for _, p := range [...]sim.Pos{gr.Surface(gr.Game.Robot(), down), down} {
		if p != sim.NoPos && gr.Cells[p].IsOpen() {
			f.goTo(p, e)
		}
	}
}
