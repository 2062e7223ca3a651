package search_test

import (
	"fmt"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

// The signature changes with any change to how the search plays, and with nothing else.
func TestFixedWorkSignature(t *testing.T) {
	testenv.SkipIfShort(t)
	played := make(map[search.Strategy]bool)
	for _, c := range []struct {
		name     string
		m        *sim.Map
		workers  int
		nodes    int64
		strategy search.Strategy
		want     string // score, bound and nodes
	}{
		{"small", quarry(t), 1, 100_000, search.Auto, "1787 1795 100018"},
		{"small, two workers", quarry(t), 2, 200_000, search.Auto, "1788 1794 200456"},
		{"large", jobtest.Generate(t, maps.Ragged, 120, 120, 1), 1, 900_000, search.Auto, "56339 59337 900613"},
		{"large, two workers", jobtest.Generate(t, maps.Ragged, 120, 120, 1), 2, 1_800_000, search.Auto, "56173 59337 1800945"},
		{"bearded", jobtest.Generate(t, maps.RaggedBeard, 120, 120, 1), 1, 1_200_000, search.Auto, "50233 63291 1200299"},
		{"flooded", jobtest.Generate(t, maps.RaggedFlood, 200, 80, 1), 1, 600_000, search.Auto, "8938 24988 600526"},
		{"novelty", quarry(t), 1, 100_000, search.Novelty, "1709 1801 100486"},
		{"greedy", quarry(t), 1, 100_000, search.Greedy, "1743 1801 88"},
		{"A*", quarry(t), 1, 100_000, search.AStar, "1743 1793 100477"},
		{"rooms", jobtest.Generate(t, maps.Rooms, 70, 50, 1), 1, 300_000, search.Planner, "10704 10834 300093"},
	} {
		r, err := search.Solve(t.Context(), c.m, search.Options{Strategy: c.strategy, Seed: 1, Workers: c.workers, Nodes: c.nodes})
		if score := sim.Play(c.m, r.Route).Score(); err != nil || score != r.Score {
			t.Errorf("%s: the route scores %d, not %d; error %v", c.name, score, r.Score, err)
		}
		if got := fmt.Sprint(r.Score, r.Bound, r.Nodes); got != c.want {
			t.Errorf("%s: score, bound and nodes are %s, want %s", c.name, got, c.want)
		}
		for _, work := range r.Played {
			played[work.Strategy] = true
		}
	}
	for _, strategy := range []search.Strategy{search.Greedy, search.AStar, search.Harvest, search.Planner, search.Beam, search.Novelty} {
		if !played[strategy] {
			t.Errorf("%s played in no case", strategy)
		}
	}
}
