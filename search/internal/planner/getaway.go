package planner

import (
	"github.com/lambdalifter/lifter/search/internal/getaway"
	"github.com/lambdalifter/lifter/search/internal/grid"
)

// getAway plays a few steps after which no rock moves and no beard can reach the robot,
// and reports whether it found any. Mostly it is enough to wait. Otherwise it tries
// random walks, of which one may shave the beard or have rocks close the way behind it.
// Package getaway finds rarer ones, but every state costs too much for that on a large mine whose rocks all fall.
func (t *trail) getAway() bool {
	const tries, longestWalk = 4000, 40
	gr, rng := t.ground, t.meter.Worker.Rand
	until := t.meter.Nodes() + getawayNodes
	for try := 0; try < tries && t.meter.Nodes() < until && t.playing(); try++ {
		heading := step(rng.IntN(int(grid.Directions)))
		for range min(try, rng.IntN(longestWalk)) {
			if t.game.Useful(shave.move()) {
				t.advance(shave)
			}
			if rng.IntN(2) == 0 || !t.game.Useful(heading.move()) {
				heading = step(rng.IntN(int(grid.Directions)))
			}
			t.advance(heading)
		}
		if t.settle(getaway.LongestWait) && getaway.Succeeded(gr) {
			return true
		}
		t.rewind(0)
	}
	return false
}
