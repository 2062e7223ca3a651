package harvest

import (
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func TestChargesForTheWayBackFromADeadEnd(t *testing.T) {
	m := minetest.Parse(t, `\####`, `.R...`, "", "Flooding 10")
	g, never := sim.NewGame(m), func() bool { return false }
	terrain := grid.NewTerrain(g, never)
	r := ranker{
		ground: grid.NewGround(terrain, g, jobtest.Meter(t, m)), deadlines: newDeadlines(terrain, g, never),
		weights: weights{margin: 10, haste: 10},
	}
	// The water reaches the lower row at step 10, and the way up is at its left end.
	for x := 1; x <= m.Width(); x++ {
		s := state{Robot: m.Pos(x, 1)}
		if r.Rank(&s); r.deadlines[s.Robot] != int32(11-x) || s.Rank%trapRank != int32(x-1) {
			t.Errorf("column %d has the deadline %d and the rank %d", x, r.deadlines[s.Robot], s.Rank)
		}
	}
}
