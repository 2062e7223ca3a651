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
	for _, c := range []struct {
		name    string
		m       *sim.Map
		workers int
		nodes   int64
		want    string // score, bound and nodes
	}{
		{"small", quarry(t), 1, 100_000, "1787 1797 100254"},
		{"small, two workers", quarry(t), 2, 200_000, "1787 1795 200237"},
		{"large", jobtest.Generate(t, maps.Ragged, 120, 120, 1), 1, 900_000, "55990 59337 900190"},
		{"large, two workers", jobtest.Generate(t, maps.Ragged, 120, 120, 1), 2, 1_800_000, "56078 59337 1800802"},
		{"bearded", jobtest.Generate(t, maps.RaggedBeard, 120, 120, 1), 1, 1_200_000, "50047 63291 1200449"},
		{"flooded", jobtest.Generate(t, maps.RaggedFlood, 200, 80, 1), 1, 600_000, "8746 24988 600445"},
	} {
		r, err := search.Solve(t.Context(), c.m, search.Options{Seed: 1, Workers: c.workers, Nodes: c.nodes})
		if score := sim.Play(c.m, r.Route).Score(); err != nil || score != r.Score {
			t.Errorf("%s: the route scores %d, not %d; error %v", c.name, score, r.Score, err)
		}
		if got := fmt.Sprint(r.Score, r.Bound, r.Nodes); got != c.want {
			t.Errorf("%s: score, bound and nodes are %s, want %s", c.name, got, c.want)
		}
	}
}
