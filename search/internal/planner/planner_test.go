package planner

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func solve(t testing.TB, m *sim.Map, workers int, budget int64) job.Solution {
	t.Helper()
	return jobtest.Solve(t, New, job.Config{Map: m, Workers: workers, Budget: budget})
}

// built returns a planner with one member, after its first build.
func built(t *testing.T, m *sim.Map) (*planner, *member) {
	p := New(jobtest.New(t, job.Config{Map: m}), jobtest.Memory).(*planner)
	if err := p.open(0); err != nil {
		t.Fatal(err)
	}
	return p, p.members[0]
}

func TestOffersTrueScoresOnRandomMines(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	mines := 200
	if testing.Short() {
		mines = 10
	}
	for i := range mines {
		side := 4 + i%5*6
		jobtest.Solve(t, New, job.Config{Map: minetest.Random(t, rng, side, side), Workers: 1 + i%3, Budget: 20_000})
	}
}

func TestUsesTheWholeGame(t *testing.T) {
	testenv.SkipIfShort(t)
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

func TestPushingAHigherOrderRockDoesNotEndItsLeg(t *testing.T) {
	m := minetest.Parse(t, "#########", "#R@   ..#", "##### ..#", "#.......L", "#########")
	p, own := built(t, m)
	own.trail.restart()
	if found := own.follower.fetcher.fetch(m.Pos(3, 4), p.mine.tune.quick); found != reached || own.trail.game.Collected() != 1 {
		t.Errorf("the leg ended with result %d on\n%s", found, own.trail.game.Board())
	}
}

func TestDoesNotWaitForFarRocksWhileTheWaterRises(t *testing.T) {
	const width = 400
	air := strings.Repeat(strings.Repeat(" ", width)+"\n", 30)
	m := minetest.Parse(t, strings.Repeat("*", width)+"\n"+air+strings.Repeat("#", width), `R`+strings.Repeat(`\`, 20), "", "Flooding 22", "Waterproof 1")
	if p, _ := built(t, m); p.best.lambdas != 20 {
		t.Errorf("the first build took %d lambdas of 20", p.best.lambdas)
	}
}

func TestTheFenceKeepsTheBeardsInAndPays(t *testing.T) {
	testenv.SkipIfShort(t)
	m := minetest.Shared(t, "crowd/map1595").Simplified()
	p, own := built(t, m)
	if open := own.builder.build(style{band: 40, block: bandBlock}); p.best.gain < open.gain*6/5 {
		t.Errorf("scored %d with the fence and %d without", p.best.gain, open.gain)
	}
	if err := p.polish(roundNodes); err != nil {
		t.Fatal(err)
	}
	g, inside := sim.NewGame(m), 0
	for _, s := range p.best.steps {
		if g.Step(s.move()); s&fenced == 0 {
			continue
		}
		own.trail.setFence(true)
		inside++
		for _, c := range g.Changes() {
			if c.New == sim.Beard && !own.trail.ground.Fenced(c.Pos) {
				t.Fatalf("a beard got out at step %d", g.Steps())
			}
		}
	}
	if inside < len(p.best.steps)*3/4 {
		t.Errorf("only %d of %d steps keep the beards in", inside, len(p.best.steps))
	}
}

func TestGetsClearOfABeardInItsOwnPocket(t *testing.T) {
	m := minetest.Parse(t, `R W.....\`, `.........`, `.........`, `........L`, "", "Razors 1")
	if p, _ := built(t, m); p.mine.fence == nil || !slices.Contains(p.mine.getaway, shave) {
		t.Errorf("the getaway is %v", p.mine.getaway)
	}
}

// Each kind of revision must gain by itself, on the kind of mine that it is there for.
func TestEveryRevisionGains(t *testing.T) {
	testenv.SkipIfShort(t)
	for name, c := range map[string]struct {
		method  method
		family  maps.Family
		percent float64
	}{
		"beaming":   {beaming, maps.Ragged, 2},
		"shuffling": {shuffling, maps.Ragged, 1},
		"hunting":   {hunting, maps.Ragged, 0.3},
		"retouring": {retouring, maps.Flood, 2},
	} {
		p, own := built(t, jobtest.Generate(t, c.family, 90, 90, 3))
		before := p.best.gain
		own.polisher.methods, p.mine.Winnable = []method{c.method}, false
		if err := p.Run(500_000); err != nil {
			t.Fatal(err)
		}
		if gain := 100 * float64(p.best.gain-before) / float64(before); gain < c.percent {
			t.Errorf("%s gained %.1f%%, want %.1f%%", name, gain, c.percent)
		}
	}
}

func TestJoiningKeepsTheGainsOfAllParts(t *testing.T) {
	testenv.SkipIfShort(t)
	p := New(jobtest.New(t, job.Config{Map: jobtest.Generate(t, maps.Ragged, 160, 160, 1), Workers: 4}), jobtest.Memory).(*planner)
	if err := p.open(0); err != nil {
		t.Fatal(err)
	}
	before := p.best.gain
	if err := p.polish(roundNodes); err != nil {
		t.Fatal(err)
	}
	for _, m := range p.members[1:] {
		if alone := m.result.gain - before; alone <= 0 || p.best.gain <= m.result.gain {
			t.Errorf("one part gained %d, and all together %d", alone, p.best.gain-before)
		}
	}
}

func TestAFirstBuildIsGoodOnEveryKindOfMine(t *testing.T) {
	testenv.SkipIfShort(t)
	for name, least := range map[string]int{"earth100": 26_200, "caves150": 65_000, "mixed100": 25_000, "rocky100": 29_000, "maze101": 1400, "flood120": 25_000} {
		if p, _ := built(t, minetest.Shared(t, "large/"+name)); p.best.gain < least {
			t.Errorf("%s: scored %d, want %d", name, p.best.gain, least)
		}
	}
}

func TestABuildGetsOutOfTraps(t *testing.T) {
	testenv.SkipIfShort(t)
	for family, least := range map[maps.Family]int{maps.Ragged: 15_500, maps.Maze: 5200} {
		if p, _ := built(t, jobtest.Generate(t, family, 70, 70, 2)); p.best.gain < least {
			t.Errorf("%s: scored %d, want %d", family, p.best.gain, least)
		}
	}
}

func TestALegGoesRoundRatherThanBuryALambda(t *testing.T) {
	m := minetest.Parse(t, `.......`, `...*...`, `.R...\.`, `..#\#..`, `..###..`, `.......`)
	p, own := built(t, m)
	own.trail.restart()
	found := own.follower.fetcher.fetch(m.Pos(6, 4), p.mine.tune.quick)
	if g := own.trail.game; found != reached || g.Collected() < 2 && g.At(m.Pos(4, 4)) == sim.Rock {
		t.Errorf("the leg ended with result %d on\n%s", found, g.Board())
	}
}

func TestChoosesMostlyTheRevisionThatHasPaid(t *testing.T) {
	_, own := built(t, minetest.Parse(t, `R\L`))
	p, chosen := &own.polisher, [methods]int{}
	p.yields[beaming].add(1, 1000)
	p.yields[shuffling].add(100, 1000)
	p.yields[hunting].add(0, 1000)
	for range 200 {
		chosen[p.choose()]++
	}
	if chosen[shuffling] < 150 || chosen[beaming] == 0 || chosen[hunting] == 0 {
		t.Errorf("the methods were chosen %v times", chosen)
	}
}

func TestSearchesOnFromAPrefix(t *testing.T) {
	m := jobtest.Generate(t, maps.Earth, 60, 60, 1)
	whole := solve(t, m, 1, 100_000)
	prefix := whole.Route[:len(whole.Route)/2]
	best := jobtest.Solve(t, New, job.Config{Map: m, Prefix: prefix, Workers: 2, Budget: 200_000})
	if !slices.Equal(best.Route[:len(prefix)], prefix) || sim.Play(m, best.Route).Outcome() != sim.Win {
		t.Errorf("after %s came %s", prefix, best.Route)
	}
}

func TestRepeatsUnderABudget(t *testing.T) {
	for _, family := range []maps.Family{maps.Mixed, maps.Flood} {
		m := jobtest.Generate(t, family, 20, 20, 3)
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

func TestResumesAndKeepsNearItsQuota(t *testing.T) {
	testenv.SkipIfShort(t)
	const quota = 100_000
	j := jobtest.New(t, job.Config{Map: jobtest.Generate(t, maps.Rocky, 40, 40, 3)})
	p := New(j, j.Memory)
	var scores []int
	for range 5 {
		before := j.Nodes()
		if err := p.Run(quota); err != nil {
			t.Fatal(err)
		}
		if spent := j.Nodes() - before; spent < quota || spent > 3*quota {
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
	m := jobtest.Generate(t, maps.Mixed, 200, 200, 3)
	j := job.New(ctx, job.Config{Map: m, Workers: 2, Memory: jobtest.Memory, OnImprove: func(job.Solution, int64) { cancel() }})
	if err := New(j, j.Memory).Run(job.Unlimited); err != nil {
		t.Fatal(err)
	}
	if best := j.Best(); best.Score <= 0 || sim.Play(m, best.Route).Score() != best.Score {
		t.Errorf("stopped with a score of %d", best.Score)
	}
}

func TestUsesOnlyTheWorkersThatFitInMemory(t *testing.T) {
	j := jobtest.New(t, job.Config{Map: jobtest.Generate(t, maps.Earth, 200, 200, 3), Workers: 64, Budget: 100_000})
	p := New(j, 100e6).(*planner)
	if err := p.Run(job.Unlimited); err != nil {
		t.Fatal(err)
	}
	if len(p.members) != 2 || j.Best().Score == 0 {
		t.Errorf("%d workers scored %d", len(p.members), j.Best().Score)
	}
}

func TestWinsALongCorridor(t *testing.T) {
	testenv.SkipIfShort(t)
	const lambdas = hugeMine + 1 // and more steps than the history holds
	m := minetest.Parse(t, "R"+strings.Repeat(`\`, lambdas)+"L")
	j := job.New(t.Context(), job.Config{Map: m, Workers: 1, Budget: 3_000_000, Memory: jobtest.Memory})
	want := sim.WinPoints*lambdas - lambdas - 1
	j.Prove(want)
	if err := New(j, j.Memory).Run(job.Unlimited); err != nil || j.Best().Score != want {
		t.Errorf("scored %d, want %d; error %v", j.Best().Score, want, err)
	}
}
