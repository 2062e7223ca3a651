package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

// fetchNearest offers a route to the nearest few lambdas, so that there is an answer at once.
func (b *builder) fetchNearest() {
	const few = 8
	t, tried := b.trail, map[sim.Pos]bool{}
	for len(tried) < few && t.playing() {
		goal := b.nearestPrize(tried)
		if goal == sim.NoPos {
			return
		}
		tried[goal] = true
		t.trim()
		b.follower.fetcher.run(leg{goal: goal}, t.mine.tune.quick)
		t.keep(plan{})
	}
}

// fetchStrays goes after whatever is left, nearest first, and then to the lift. It
// stops early, and says so, when a trampoline has brought it to where a tour may pay again.
func (b *builder) fetchStrays() (landed bool) {
	const leastNodes, nodesPerPoint = 5000, 4
	t := b.trail
	t.setFence(false)
	b.best, _ = t.keep(b.best)
	e := t.mine.tune.thorough
	e.detour = grid.Far
	tried := map[sim.Pos]bool{}
	// Failures are slow, so they are rationed; what is gained earns more of them.
	peak := b.best.gain
	until := t.meter.Nodes() + int64(leastNodes+b.ground.Size()/4)
	for t.playing() && peak-t.gain() < b.stake() && t.meter.Nodes() < until && !landed {
		goal := b.nearestPrize(tried)
		if goal == sim.NoPos {
			break
		}
		tried[goal] = true
		t.trim()
		b.mindJumps()
		before, start := t.gain(), len(t.steps)
		b.follower.fetcher.run(leg{goal: goal}, e)
		landed = !b.ground.Growing() && slices.ContainsFunc(t.steps[start:], func(s step) bool { return s&jumped != 0 })
		if t.gain() > before {
			until += nodesPerPoint * int64(t.gain()-before)
			peak = max(peak, t.gain())
			delete(tried, goal)
		}
		if t.gain() > b.best.gain+b.best.gain/64 {
			b.best, _ = t.keep(b.best)
		}
	}
	b.follower.leave()
	b.best, _ = t.keep(b.best)
	return landed && t.playing()
}

// stake returns how many points the search for strays may lose for the sake of later gains.
func (b *builder) stake() int {
	const fewLeft, least = 8, 300
	gr := b.ground
	if gr.Lambdas()-gr.Game.Collected() > fewLeft && len(b.stage.Onward) == 0 || !gr.Winnable {
		return least + gr.Width() + gr.Height()
	}
	return least + b.trail.mine.winBonus()
}

// nearestPrize returns the nearest untried lambda or higher-order rock, or NoPos.
// It counts on trampolines, razors and on shifting rocks.
func (b *builder) nearestPrize(tried map[sim.Pos]bool) sim.Pos {
	gr := b.ground
	tolls := anyRocks
	tolls.Overhead = 0
	return gr.Nearest(&tolls, func(p sim.Pos) bool {
		c := gr.Cells[p]
		return (c == sim.Lambda || c == sim.HigherOrderRock || c == sim.Razor && gr.Game.Razors() == 0 && gr.Bearded) && !tried[p] && b.wanted(p)
	})
}
