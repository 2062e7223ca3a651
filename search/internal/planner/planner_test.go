package planner

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/search/internal/greedy"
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
	mines := 200
	if testing.Short() {
		mines = 10
	}
	for i := range mines {
		side := 4 + i%5*6
		solve(t, minetest.Random(t, rng, side, side), 1+i%3, 20_000)
	}
}

func generate(t testing.TB, family maps.Family, width, height int) *sim.Map {
	t.Helper()
	text, err := maps.Generate(family, width, height, 3)
	if err != nil {
		t.Fatal(err)
	}
	return minetest.Parse(t, text)
}

func walkGreedily(t testing.TB, j *job.Job) int {
	t.Helper()
	if err := j.RunAlone(job.Unlimited, func(w *job.Worker) { greedy.Walk(j.Start(), nil, w) }); err != nil {
		t.Fatal(err)
	}
	return j.Best().Score
}

func TestUsesTheWholeGame(t *testing.T) {
	for name, lines := range map[string][]string{
		"pushes a rock":              {"########", "#R *  ##", "####\\#L#", "####...#", "########"},
		"breaks a higher-order rock": {"#######", "#..@..#", "#R....#", "#.....L", "#######"},
		"pushes one off a ledge":     {"#######", "#R@ ..#", "### ..#", "#.....L", "#######"},
		"uncaps a lambda in a shaft": {
			"###########", "#R........L", "#.........#", "#....*....#", "#...#\\#...#", "#.........#", "#.........#", "###########",
		},
		"takes a trampoline": {"#########", "#R\\A#1\\.L", "#########", "", "Trampoline A targets 1"},
		"fetches a razor":    {"#########", "#!..RW\\.L", "#########", "", "Growth 0"},
		"dives before the flood": {
			"#L#####", "#R..\\\\#", "#.#####", "#.#####", "#.#####", "#\\#####", "#######", "", "Flooding 3", "Waterproof 1",
		},
		"takes a lambda before burying it": {"######", "#*..R#", "#\\...#", "#.##.#", "#\\##L#", "######"},
	} {
		t.Run(name, func(t *testing.T) {
			m := minetest.Parse(t, lines...)
			best := solve(t, m, 1, 50_000)
			if g := sim.Play(m, best.Route); g.Outcome() != sim.Win {
				t.Errorf("%s ends in %v:\n%s", best.Route, g.Outcome(), g.Board())
			}
		})
	}
}

func TestBeatsGreedyOnEveryFamily(t *testing.T) {
	side, budget := 91, int64(400_000)
	if testing.Short() {
		side, budget = 45, 60_000
	}
	for _, family := range maps.Families() {
		m := generate(t, family, side, side)
		j := newJob(t, m, 2, 2*budget)
		baseline := walkGreedily(t, j)
		if err := Run(j, budget); err != nil {
			t.Fatal(err)
		}
		if score := j.Best().Score; score <= baseline {
			t.Errorf("%s: scored %d, and greedy %d", family, score, baseline)
		}
	}
}

func TestMeetsPublishedScores(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	for name, target := range map[string]int{"earth100": 25_910, "caves150": 42_647, "mixed100": 23_606, "rocky100": 28_865, "maze101": 1434} {
		if score := solve(t, minetest.Shared(t, "large/"+name), 1, 400_000).Score; score < target {
			t.Errorf("%s: scored %d, want %d", name, score, target)
		}
	}
}

func TestRepeatsUnderABudget(t *testing.T) {
	for _, family := range []maps.Family{maps.Mixed, maps.Flood} {
		m := generate(t, family, 20, 20)
		budget := int64(900_000)
		if testing.Short() {
			budget /= 10
		}
		first, second := solve(t, m, 3, budget), solve(t, m, 3, budget)
		if first.Score == 0 || !slices.Equal(first.Route, second.Route) {
			t.Errorf("%s: first %s, then %s", family, first.Route, second.Route)
		}
	}
}

func TestResumesAndKeepsToItsQuota(t *testing.T) {
	const quota = 40_000
	j := newJob(t, generate(t, maps.Rocky, 40, 40), 1, 0)
	p := New(j, j.Memory)
	var scores []int
	for range 5 {
		before := j.Nodes()
		if err := p.Run(quota); err != nil {
			t.Fatal(err)
		}
		if spent := j.Nodes() - before; spent < quota || spent > quota+quota/10 {
			t.Errorf("spent %d nodes of %d", spent, quota)
		}
		scores = append(scores, j.Best().Score)
	}
	if scores[0] == 0 || scores[4] <= scores[0] {
		t.Errorf("scores did not rise: %v", scores)
	}
}

func TestStopsWithARouteWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	m := generate(t, maps.Mixed, 200, 200)
	j := job.New(ctx, job.Config{Map: m, Workers: 2, Memory: 700e6, OnImprove: func(job.Solution, int64) { cancel() }})
	if err := Run(j, job.Unlimited); err != nil {
		t.Fatal(err)
	}
	if best := j.Best(); best.Score <= 0 || sim.Play(m, best.Route).Score() != best.Score {
		t.Errorf("stopped with a score of %d", best.Score)
	}
}

func TestUsesOnlyTheWorkersThatFitInMemory(t *testing.T) {
	j := job.New(t.Context(), job.Config{Map: generate(t, maps.Earth, 200, 200), Workers: 64, Budget: 100_000, Memory: 100e6})
	p := New(j, j.Memory)
	if err := p.Run(job.Unlimited); err != nil {
		t.Fatal(err)
	}
	if len(p.members) != 2 || j.Best().Score == 0 {
		t.Errorf("%d workers scored %d", len(p.members), j.Best().Score)
	}
}

func TestWinsALongCorridor(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	const lambdas = hugeMine + 1 // and more steps than the history holds
	m := minetest.Parse(t, "R"+strings.Repeat(`\`, lambdas)+"L")
	j := job.New(t.Context(), job.Config{Map: m, Workers: 1, Budget: 3_000_000, Memory: 700e6})
	want := sim.WinPoints*lambdas - lambdas - 1
	j.Prove(want)
	if err := Run(j, job.Unlimited); err != nil || j.Best().Score != want {
		t.Errorf("scored %d, want %d; error %v", j.Best().Score, want, err)
	}
}
