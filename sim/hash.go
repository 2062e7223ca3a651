package sim

import "github.com/lambdalifter/lifter/internal/splitmix"

// The grid's hash is the sum of splitmix.Mix(position) × cellKeys[cell], so a write
// updates it with one product and no table that grows with the mine.
var cellKeys = func() (keys [32]uint64) {
	for c := range keys {
		keys[c] = splitmix.Mix(uint64(c) << 32)
	}
	return keys
}()

// Hash identifies everything that shapes the game's future: the grid, the
// lambdas and razors held, the breath held, the water and the beards' phase. It
// leaves out the step count, so that a search can see that one route reached a
// state sooner than another.
func (g *Game) Hash() uint64 {
	return g.gridHash +
		pair(g.collected, g.razors)*0xD6E8FEB86659FD93 +
		pair(g.underwater, g.level)*0xA0761D6478BD642F +
		pair(g.floodIn, g.growIn)*0xE7037ED1A0B428DB
}

func pair(a, b int32) uint64 {
	x := uint64(a)<<32 | uint64(b)
	return x ^ x>>29
}
