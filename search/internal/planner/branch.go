package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/region"
	"github.com/lambdalifter/lifter/sim"
)

// walkBranches takes the best walk on a tree of the lambdas. Where that breaks off, it grows a new tree.
func (b *builder) walkBranches() {
	t, gr := b.trail, b.ground
	lambda := func(p sim.Pos) bool { return gr.Cells[p] == sim.Lambda && b.wanted(p) }
	for before := -1; t.gain() > before && t.playing(); {
		before = t.gain()
		t.trim()
		start := len(t.steps)
		t.settle(settlingSteps)
		cells := region.BestWalk(gr, lambda, b.besideExit(gr.Lift()))
		t.rewind(start)
		b.allowFailures()
		for part := range slices.Chunk(cells, historyKept) {
			t.trim()
			passed := b.walkAlong(part)
			if b.keepRarely(); passed < len(part) {
				break
			}
		}
		b.follower.leave()
		b.backToBest()
	}
}

// walkAlong steps from cell to cell, and seeks a way round each place where that fails. It returns how many it has passed.
func (b *builder) walkAlong(cells []sim.Pos) (passed int) {
	t := b.trail
	for straight := 0; passed < len(cells) && b.clearing(); {
		direction := step(slices.Index(t.mine.Offsets[:], cells[passed]-t.game.Robot()))
		if direction < wait && t.game.Useful(direction.move()) && t.advance(direction) {
			passed, straight = passed+1, straight+1
			continue
		}
		skipped := b.goRound(cells[passed:], straight)
		if skipped == 0 {
			break
		}
		passed, straight = passed+skipped, 0
	}
	return passed
}

// goRound goes to one of the first cells, if need be from some of the last steps further back.
// It returns how many cells that skips, or 0.
func (b *builder) goRound(cells []sim.Pos, steps int) int {
	const detour = 16 // steps
	t := b.trail
	e := b.effort
	e.detour = detour
	for _, reach := range [...]int{2, 6} {
		back := max(len(t.steps)-min(reach, steps), t.floor)
		undone := slices.Clone(t.steps[back:])
		t.rewind(back)
		if to := min(reach, len(cells)-1); t.game.At(cells[to]).IsOpen() && b.follower.fetcher.goTo(cells[to], e) == reached {
			return to + 1
		}
		t.repeat(undone)
	}
	return 0
}
