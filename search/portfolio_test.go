package search_test

import (
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func TestEachMemberOfThePortfolioFindsRoutesOnItsKindOfMine(t *testing.T) {
	for member, m := range map[string]*sim.Map{
		"greedy":  jobtest.Generate(t, maps.Earth, 40, 40, 1),
		"planner": jobtest.Generate(t, maps.Rocky, 40, 40, 1),
		"harvest": jobtest.Generate(t, maps.RaggedFlood, 300, 20, 1),
	} {
		found := false
		_, err := search.Solve(t.Context(), m, search.Options{Nodes: 60_000, OnImprove: func(i search.Improvement) { found = found || i.Source == member }})
		if err != nil || !found {
			t.Errorf("%s found no better route; error %v", member, err)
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
