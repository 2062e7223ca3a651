package harvest_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/search/internal/harvest"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func TestOffersTrueScoresOnRandomMines(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	mines := 60
	if testing.Short() {
		mines = 8
	}
	for i := range mines {
		side := 4 + i%4*12
		jobtest.Solve(t, harvest.New, job.Config{Map: minetest.Random(t, rng, side, side), Workers: 1 + i%2, Budget: 5000})
	}
}

func TestLeavesANearLambdaForARichVein(t *testing.T) {
	m := minetest.Parse(t, `\..R.....\\\\\\\\...........`, strings.Repeat("#", 28), "", "Flooding 7", "Waterproof 0")
	if best := jobtest.Solve(t, harvest.New, job.Config{Map: m, Budget: 20_000}); best.Score != 8*sim.AbortPoints-13 {
		t.Errorf("%s scores %d", best.Route, best.Score)
	}
}

func TestTakesALambdaInEveryThreeStepsThatTheWaterLeaves(t *testing.T) {
	testenv.SkipIfShort(t)
	m := minetest.Shared(t, "crowd/map1742")
	best := jobtest.Solve(t, harvest.New, job.Config{Map: m, Budget: 1_500_000})
	if g := sim.Play(m, best.Route); g.Steps() < 1200 || 3*g.Collected() < g.Steps() {
		t.Errorf("took %d lambdas in %d steps", g.Collected(), g.Steps())
	}
}

func TestSuitsOnlyFastFloods(t *testing.T) {
	if harvest.Chased(jobtest.Generate(t, maps.Ragged, 80, 80, 1)) || harvest.Chased(jobtest.Generate(t, maps.Mixed, 80, 80, 1)) {
		t.Error("it suits a dry mine or a slow flood")
	}
	if !harvest.Chased(jobtest.Generate(t, maps.RaggedFlood, 200, 80, 1)) {
		t.Error("it does not suit a fast flood")
	}
}
