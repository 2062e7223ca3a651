package planner

import (
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func TestNoShapeOfMineMakesItCollapse(t *testing.T) {
	testenv.SkipIfShort(t)
	for name, nodes := range map[string]int64{
		"rooms-100x70-3": 600_000, "islands-210x40-3": 600_000, "vaults-110x80-3": 250_000, "dives-120x50-3": 200_000, "sparse-161x121-3": 60_000,
	} {
		recipe, _ := maps.ParseRecipe(name)
		mine, err := recipe.Draw()
		if err != nil {
			t.Fatal(err)
		}
		if best := solve(t, minetest.Parse(t, mine.Text), 1, nodes); 100*best.Score < 97*mine.Score {
			t.Errorf("%s: scored %d, and the route that it was made with %d", name, best.Score, mine.Score)
		}
	}
}

func TestBacksOutOfItsFirstPocket(t *testing.T) {
	testenv.SkipIfShort(t)
	m := jobtest.Generate(t, maps.Tight, 150, 150, 2)
	if best := solve(t, m, 1, 500_000); best.Score < sim.AbortPoints*m.Lambdas()/4 {
		t.Errorf("scored %d among %d lambdas", best.Score, m.Lambdas())
	}
}

func TestRoomsThatAreAlikeAreSolvedOnce(t *testing.T) {
	p, _ := built(t, jobtest.Generate(t, maps.Rooms, 200, 150, 1))
	uses := 0
	for _, task := range p.mine.tasks {
		uses += task.uses
	}
	if uses != len(p.mine.rooms) || len(p.mine.tasks) == 0 || len(p.mine.tasks) >= uses {
		t.Errorf("%d rooms make %d tasks with %d uses", len(p.mine.rooms), len(p.mine.tasks), uses)
	}
}
