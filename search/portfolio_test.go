package search_test

import (
	"fmt"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func played(r search.Result) string {
	var names []search.Strategy
	for _, w := range r.Played {
		names = append(names, w.Strategy)
	}
	return fmt.Sprint(names)
}

func TestEachStrategyCanBeChosenAndFindsRoutesOnItsKindOfMine(t *testing.T) {
	small := jobtest.Generate(t, maps.Rocky, 20, 20, 1)
	for s, m := range map[search.Strategy]*sim.Map{
		search.Greedy: small, search.Planner: small, search.Beam: small, search.Novelty: small,
		search.Harvest: jobtest.Generate(t, maps.RaggedFlood, 300, 20, 1),
	} {
		if r := solve(t.Context(), t, m, search.Options{Strategy: s, Nodes: 30_000}); r.Score == 0 || played(r) != "["+string(s)+"]" {
			t.Errorf("%s: %s scored %d", s, played(r), r.Score)
		}
	}
}

func TestTheResultSaysWhatReallyPlayed(t *testing.T) {
	small, large := jobtest.Generate(t, maps.Rocky, 30, 30, 1), jobtest.Generate(t, maps.Rocky, 170, 170, 1)
	for _, c := range []struct {
		m      *sim.Map
		chosen search.Strategy
		want   string
	}{
		{small, "Novelty, beam", "[beam novelty]"},
		{small, "astar", "[greedy astar]"},
		{large, "beam,planner", "[planner]"},
		{large, "beam", "[greedy planner]"},
	} {
		r, err := search.Solve(t.Context(), c.m, search.Options{Strategy: c.chosen, Nodes: 300_000})
		var nodes int64
		for _, w := range r.Played {
			nodes += w.Nodes
		}
		if err != nil || played(r) != c.want || nodes != r.Nodes {
			t.Errorf("%s: %v played %d nodes, want %s; error %v", c.chosen, r.Played, r.Nodes, c.want, err)
		}
	}
}

func TestAMineOnWhichTheOthersStallGoesToTheNoveltySearchEarly(t *testing.T) {
	testenv.SkipIfShort(t)
	file, _ := maps.Named("well")
	m := minetest.Parse(t, file.Text)
	if r := solve(t.Context(), t, m, search.Options{Seed: 1, Nodes: 4_000_000}); sim.Play(m, r.Route).Outcome() != sim.Win {
		t.Errorf("%s does not win", r.Route)
	}
}

func TestTheBeamAlonePlaysRockyMinesWell(t *testing.T) {
	testenv.SkipIfShort(t)
	for seed, least := range map[uint64]int{1: 1490, 3: 1250, 6: 1200} {
		m := jobtest.Generate(t, maps.Rocky, 24, 20, seed)
		if r := solve(t.Context(), t, m, search.Options{Strategy: search.Beam, Nodes: 60_000}); r.Score < least {
			t.Errorf("seed %d: scored %d, want %d", seed, r.Score, least)
		}
	}
}
