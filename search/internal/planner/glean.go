package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// snatch offers a route to the nearest few lambdas, so that there is an answer at once.
func (b *builder) snatch() {
	const few = 8
	tried := map[sim.Pos]bool{}
	for len(tried) < few && b.playing() {
		goal := b.nearestPrize(tried)
		if goal == sim.NoPos {
			return
		}
		tried[goal] = true
		b.trim()
		b.run(leg{goal: goal}, b.tune.quick)
		b.keep(plan{})
	}
}

// glean goes after whatever is left, nearest first, and then to the lift. It
// stops early, and says so, when a trampoline has brought it to where a tour may pay again.
func (b *builder) glean() (landed bool) {
	b.best, _ = b.keep(b.best)
	e := b.tune.thorough
	tried := map[sim.Pos]bool{}
	// Failures are slow, so they are rationed; what is gained earns more of them.
	peak := b.best.score
	until := b.spent + int64(5000+b.Size()/4)
	for b.playing() && peak-b.g.Score() < b.stake() && b.spent < until && !landed {
		goal := b.nearestPrize(tried)
		if goal == sim.NoPos {
			break
		}
		tried[goal] = true
		e.detour = far
		b.trim()
		before, start := b.g.Score(), len(b.trail)
		b.run(leg{goal: goal}, e)
		landed = !b.Growing() && slices.ContainsFunc(b.trail[start:], func(s step) bool { return s&jumped != 0 })
		if b.g.Score() > before {
			until += 4 * int64(b.g.Score()-before)
			peak = max(peak, b.g.Score())
			delete(tried, goal)
		}
		if b.g.Score() > b.best.score+b.best.score/64 {
			b.best, _ = b.keep(b.best)
		}
	}
	b.leave()
	b.best, _ = b.keep(b.best)
	return landed && b.playing()
}

// stake returns how many points gleaning may lose in the hope of later gains.
func (b *builder) stake() int {
	const hope = 8
	if left := b.Lambdas() - b.g.Collected(); left > hope || !b.winnable {
		return 300 + b.Width() + b.Height()
	}
	return 300 + (sim.WinPoints-sim.AbortPoints)*b.Lambdas()
}

// nearestPrize returns the nearest untried lambda or higher-order rock, or NoPos.
// It counts on trampolines, razors and on shifting rocks.
func (b *builder) nearestPrize(tried map[sim.Pos]bool) sim.Pos {
	f := &b.field
	f.begin(b.g.Robot(), sim.NoPos)
	for p := f.pop(); p != sim.NoPos && b.working(); p = f.pop() {
		b.ticks += 2
		if c := b.cells[p]; (c == sim.Lambda || c == sim.HigherOrderRock || c == sim.Razor && b.g.Razors() == 0 && b.bearded) && !tried[p] && !b.hopeless(p) {
			return p
		}
		for _, d := range b.offsets[:4] {
			q, cost := p+d, 1
			switch c := b.cells[q]; {
			case c.IsTrampoline():
				q = b.Target(c)
			case c.IsRock(), c == sim.Beard && b.g.Razors() > 0:
				cost += shiftToll
			case !c.IsOpen():
				continue
			}
			if b.row(q)+b.Settings().Waterproof > b.g.WaterLevel() {
				f.offer(q, f.distance(p)+cost, cost)
			}
		}
	}
	return sim.NoPos
}
