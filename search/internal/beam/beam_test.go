package beam

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func TestItFindsTheOptimumOfNearlyEveryTinyMine(t *testing.T) {
	const mines = 60
	rng, missed := rand.New(rand.NewPCG(1, 2)), 0
	for range mines {
		m := minetest.Random(t, rng, 4, 4)
		best, optimum := jobtest.Solve(t, New, job.Config{Map: m, Budget: 5000}), minetest.Optimum(sim.NewGame(m))
		if best.Score > optimum {
			t.Fatalf("scored %d, above the optimum of %d, on\n%s", best.Score, optimum, m)
		}
		if best.Score < optimum {
			missed++
		}
	}
	if missed > mines/20 {
		t.Errorf("missed the optimum of %d mines in %d", missed, mines)
	}
}

func TestItSeesTrapsThatTheNearestLambdaLeadsInto(t *testing.T) {
	for name, text := range map[string]string{
		"a rock would shut the lift in": `#######|#..*..#|#R.\..#|#.# #\#|#.. ..#|###L###`,
		"a jump cannot be taken back":   `##########|#\...RA#1\L|##########||Trampoline A targets 1`,
		"the water takes the far one":   `#######|#L.R\.#|#.###.#|#...\.#|#######||Flooding 4|Waterproof 3`,
		"the razor comes first":         `########|#!.RW\L#|########||Growth 50`,
		"a higher-order rock must fall": `######|#R@ .#|#.# .#|#...L#|######`,
	} {
		m := mine(t, text)
		if best := jobtest.Solve(t, New, job.Config{Map: m, Budget: 20_000}); !job.BeatsAborts(m, best.Route, best.Score) {
			t.Errorf("%s: %s scores %d, and does not win", name, best.Route, best.Score)
		}
	}
}

func TestItKeepsThePrefixAndRepeatsItself(t *testing.T) {
	c := job.Config{Map: jobtest.Generate(t, maps.Mixed, 24, 16, 3), Prefix: sim.Route{sim.Wait, sim.Wait}, Budget: 40_000, Workers: 2}
	first, again := jobtest.Solve(t, New, c), jobtest.Solve(t, New, c)
	if first.Score <= 0 || !slices.Equal(first.Route[:2], c.Prefix) || !slices.Equal(first.Route, again.Route) {
		t.Errorf("went %s for %d, and then %s", first.Route, first.Score, again.Route)
	}
}

// The caps on similar states count on features that depend on the grid, and not on the way to it.
func TestFeaturesFollowTheGrid(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		m := minetest.Random(t, rng, 8, 8)
		g := sim.NewGame(m)
		k := tracker{game: g, meter: jobtest.Meter(t, m), costs: &costs{dig: make([]int32, m.Size()), rock: make([]int32, m.Size())}}
		for range m.Size() {
			k.keys = append(k.keys, rng.Uint64())
		}
		scan := func() (f features) {
			for p, c := range g.Cells() {
				f.goals, f.rocks = f.goals+k.keys[p]*kinds[c].goals, f.rocks+k.keys[p]*kinds[c].rocks
			}
			return f
		}
		for f := scan(); g.Outcome() == sim.Playing; {
			k.step(job.Moves[rng.IntN(len(job.Moves))])
			if k.update(&f); g.Outcome() == sim.Playing && (f.goals != scan().goals || f.rocks != scan().rocks) {
				t.Fatalf("the features are wrong after step %d on\n%s", g.Steps(), m)
			}
		}
	}
}

func TestItTakesOnNoMineThatItHasNoRoomFor(t *testing.T) {
	small, large := jobtest.Generate(t, maps.Earth, 60, 40, 1), jobtest.Generate(t, maps.Earth, 300, 200, 1)
	if !Fits(small, jobtest.Memory) || Fits(small, leastMemory(small)-1) || Fits(large, jobtest.Memory) {
		t.Error("Fits disagrees with the sizes and the memory")
	}
}

func TestASpliceEndsWhereItScoresMost(t *testing.T) {
	m := mine(t, `R\\  #\L`)
	route, _ := sim.ParseRoute("RRRRR")
	g := sim.NewGame(m)
	trace := baseTrace{visits: make([]visit, m.Size())}
	k := &tracker{game: g, meter: jobtest.Meter(t, m)}
	trace.base = solution{route: route}
	for step := range route {
		trace.robot = append(trace.robot, m.Pos(1+step, 1))
	}
	if tail, score := trace.splice(k); tail.String() != "RR" || score != 2*sim.AbortPoints-2 {
		t.Errorf("it ends after %s, with %d", tail, score)
	}
}
