package search_test

import (
	"context"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/sim"
)

func TestProvesSmallOfficialMaps(t *testing.T) {
	testenv.SkipIfShort(t)
	for name, optimum := range map[string]int{"contest1": 212, "contest4": 575, "flood1": 945, "beard1": 861, "trampoline1": 426} {
		r := solve(t.Context(), t, minetest.Shared(t, "sample/"+name), search.Options{Nodes: 2e6})
		if !r.Optimal || r.Score != optimum {
			t.Errorf("%s: %+v, want a proof of %d", name, r, optimum)
		}
	}
}

// Each of these maps is lost to a search with one kind of blindness.
func TestWinsTheTraps(t *testing.T) {
	testenv.SkipIfShort(t)
	for _, name := range []string{"sample/flood4", "sample/beard3", "sample/trampoline3", "judged/lightning5", "judged/full8"} {
		m := minetest.Shared(t, name)
		ctx, cancel := context.WithCancel(t.Context())
		r, err := search.Solve(ctx, m, search.Options{Nodes: 10e6, OnImprove: func(i search.Improvement) {
			if i.Score > sim.AbortPoints*m.Lambdas() {
				cancel()
			}
		}})
		cancel()
		if outcome := sim.Play(m, r.Route).Outcome(); err != nil || outcome != sim.Win {
			t.Errorf("%s: %v with %d, %v", name, outcome, r.Score, err)
		}
	}
}
