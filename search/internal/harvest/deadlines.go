package harvest

import (
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

// deadlines holds for each cell the last step at which the robot may be there and still
// climb ahead of the water to the highest lambdas. Only walls are taken to be in the way.
type deadlines []int32

// newDeadlines gives up, with a part of the answer, once done reports true.
func newDeadlines(t *grid.Terrain, g *sim.Game, done func() bool) deadlines {
	const topPart = 40 // one lambda in so many counts as being at the top
	const checkEvery = 1 << 16
	s := t.Settings()
	flooded := func(p sim.Pos) int32 {
		return int32(min(max(int64(t.Row(p)-s.Water)*int64(s.Flooding), -grid.Far), grid.Far))
	}
	d := make(deadlines, t.Size())
	if !t.Floods() {
		for p := range d {
			d[p] = grid.Far
		}
		return d
	}
	var todo []sim.Pos
	wanted := 1 + (t.Lambdas()-g.Collected())/topPart
	for p := sim.Pos(t.Size() - 1); p > 0; p-- {
		d[p] = -grid.Far
		if wanted > 0 && g.At(p) == sim.Lambda && !t.WalledIn(p) {
			wanted--
			d[p], todo = flooded(p), append(todo, p)
		}
	}
	for n := 1; len(todo) > 0 && (n%checkEvery != 0 || !done()); n, todo = n+1, todo[1:] {
		for _, offset := range t.Offsets {
			p := todo[0] + offset
			if step := min(d[todo[0]]-1, flooded(p)); step > d[p] && !t.WalledIn(p) {
				d[p], todo = step, append(todo, p)
			}
		}
	}
	return d
}
