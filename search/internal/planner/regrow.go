package planner

import "github.com/lambdalifter/lifter/sim"

// regrow cuts p, goes on from there in a style, and returns the best plan that it passed.
// Half of the cuts are where p shuts off most lambdas. The others are anywhere, and mostly near its end.
func (b *builder) regrow(p plan, s style) plan {
	const halvings = 6 // of the part that is cut off, at most
	const avoided = 3  // legs
	t, rng := b.trail, b.trail.meter.Worker.Rand
	length := len(p.steps) - 1 - rng.IntN(len(p.steps)>>rng.IntN(halvings)+1)
	if rng.IntN(2) == 0 {
		length = b.findLoss(p.steps) - rng.IntN(lossLead<<rng.IntN(halvings))
	}
	c := t.mine.cursor(p.steps)
	c.skipTo(t.mine.Terrain, length)
	b.best, b.staged, b.began, b.effort = plan{}, 0, t.meter.Nodes(), t.mine.tune.quick
	t.goOver(p.steps[:c.steps])
	t.setFence(false)
	b.follower.reset()
	b.beginStage()
	if s.way != roaming {
		return b.finish(s)
	}
	var avoid []sim.Pos
	for len(avoid) < avoided && !c.done() {
		avoid = append(avoid, c.next(t.mine.Terrain).goal)
	}
	b.staged = len(t.steps)
	b.roam(avoid...)
	return b.best
}

// findLoss returns a length of the steps shortly after which lambdas get out of reach. It halves
// the steps again and again, and takes each half with a chance that goes by what is lost in it.
func (b *builder) findLoss(steps []step) int {
	t := b.trail
	prospectAt := func(length int) int {
		if length < len(t.steps) {
			t.backTo(length)
		}
		t.replay(steps[len(t.steps):length])
		return b.prospect()
	}
	t.restart()
	from, to := 0, len(steps)
	before, after := prospectAt(from), prospectAt(to)
	for to-from > lossLead && t.meter.Going() {
		middle := (from + to) / 2
		between := prospectAt(middle)
		early, late := max(before-between, 0), max(between-after, 0)
		if t.meter.Worker.Rand.IntN(early+late+1) < early {
			to, after = middle, between
		} else {
			from, before = middle, between
		}
	}
	return from
}

// prospect counts the lambdas that the robot holds or seems able to reach.
func (b *builder) prospect() int {
	gr := b.ground
	lambdas := gr.Game.Collected()
	gr.Shut, gr.Fence = 0, nil
	gr.Nearest(&pushedRocks, func(p sim.Pos) bool {
		if gr.Cells[p] == sim.Lambda {
			lambdas++
		}
		return false
	})
	return lambdas
}
