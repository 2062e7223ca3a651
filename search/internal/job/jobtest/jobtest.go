// Package jobtest sets up jobs for the tests of strategies and their parts.
package jobtest

import (
	"errors"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// Memory is what a test's job may use.
const Memory = 700e6

// New returns a job that fails the test if a route is offered with any but its true score,
// or if stopping earlier would score more.
func New(t testing.TB, c job.Config) *job.Job {
	c.Seed, c.Workers, c.Memory = 1, max(c.Workers, 1), Memory
	c.OnImprove = func(s job.Solution, _ int64) {
		g := sim.NewGame(c.Map)
		for i, move := range s.Route {
			if g.Step(move); i >= len(c.Prefix) && g.Score() > s.Score {
				t.Errorf("offered %d for %s, which scores %d after %d steps on\n%s", s.Score, s.Route, g.Score(), i+1, c.Map)
				break
			}
			g.Forget()
		}
		if g := sim.Play(c.Map, s.Route); g.Score() != s.Score || g.Steps() != len(s.Route) {
			t.Errorf("offered %d for %s, which scores %d in %d steps on\n%s", s.Score, s.Route, g.Score(), g.Steps(), c.Map)
		}
	}
	return job.New(t.Context(), c)
}

// Solve runs one strategy until the budget is spent, and returns its best route.
func Solve(t testing.TB, start func(*job.Job, int64) job.Strategy, c job.Config) job.Solution {
	t.Helper()
	j := New(t, c)
	if err := start(j, Memory).Run(job.Unlimited); err != nil && !errors.Is(err, job.ErrExhausted) {
		t.Fatalf("%v on\n%s", err, c.Map)
	}
	if err := j.Close(); err != nil {
		t.Fatal(err)
	}
	return j.Best()
}

// Meter returns a meter that never runs out.
func Meter(t testing.TB, m *sim.Map) (meter *job.Meter) {
	t.Helper()
	if err := New(t, job.Config{Map: m}).RunAlone(job.Unlimited, func(w *job.Worker) { meter = &job.Meter{Worker: w} }); err != nil {
		t.Fatal(err)
	}
	return meter
}

// Generate returns a generated mine.
func Generate(t testing.TB, family maps.Family, width, height int, seed uint64) *sim.Map {
	t.Helper()
	text, err := maps.Generate(family, width, height, seed)
	if err != nil {
		t.Fatal(err)
	}
	return minetest.Parse(t, text)
}
