package planner

import (
	"math/rand/v2"
	"testing"

	"github.com/lambdalifter/lifter/internal/minetest"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// newJob returns a job that fails the test if a route is offered with any but its true score.
func newJob(t testing.TB, m *sim.Map, workers int, budget int64) *job.Job {
	return job.New(t.Context(), job.Config{
		Map: m, Workers: workers, Seed: 1, Budget: budget, Memory: 700e6,
		OnImprove: func(s job.Solution, _ int64) {
			if g := sim.Play(m, s.Route); g.Score() != s.Score || g.Steps() != len(s.Route) {
				t.Errorf("offered %d for %s, which scores %d in %d steps on\n%s", s.Score, s.Route, g.Score(), g.Steps(), m)
			}
		},
	})
}

func solve(t testing.TB, m *sim.Map, workers int, budget int64) job.Solution {
	t.Helper()
	j := newJob(t, m, workers, budget)
	if err := Run(j, job.Unlimited); err != nil {
		t.Fatalf("%v on\n%s", err, m)
	}
	return j.Best()
}

func TestOffersTrueScoresOnRandomMines(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	mines := 300
	if testing.Short() {
		mines = 20
	}
	for i := range mines {
		side := 4 + i%5*6
		solve(t, minetest.Random(t, rng, side, side), 1+i%3, 20_000)
	}
}
