package heuristic

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

func planned(m *sim.Map) (*sim.Game, *Tour) {
	g, t := sim.NewGame(m), new(Tour)
	t.Plan(NewDistances(m), g, prizes(g), true)
	t.Open(g.Robot())
	return g, t
}

func TestTourFollowsItsGoals(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for range 1000 {
		m := minetest.Random(t, rng, 8, 8)
		g, tour := planned(m)
		for g.Step(sim.Wait); g.Outcome() == sim.Playing; g.Step(minetest.Moves[rng.IntN(4)]) {
			tour.Follow(g)
			if rng.IntN(4) == 0 {
				lost := slices.Clone(tour.Goals()[:len(tour.Goals())/3])
				if tour.Skip(g.Robot(), lost, true); !tour.Skips(lost, true) {
					t.Fatal("the tour does not skip what it was told to")
				}
			}
			tour.Open(g.Robot())
			if got := slices.Sorted(slices.Values(tour.Goals())); !slices.Equal(got, prizes(g)) {
				t.Fatalf("after %d steps the goals are %v, want %v, in\n%s\nof\n%v", g.Steps(), got, prizes(g), g.Board(), m)
			}
		}
	}
}

func TestOrdererFindsTheShortestTourOfAFewLambdas(t *testing.T) {
	m := mine(t, `\   \  \ |  ## \   |\ R#   \ |   # \  \|\  #    L`)
	g, tour := planned(m)
	new(Orderer).Improve(tour, g, Shuffle{Rounds: 50}, rand.New(rand.NewPCG(1, 1)))
	tour.Open(g.Robot())
	if got, want := tour.Estimate(g.Robot()), int32(sim.WinPoints*m.Lambdas()-UpperBound(m))*StepCost; got != want {
		t.Errorf("the tour costs %d, want %d", got, want)
	}
}

func TestHurryMovesNeighboursToTheFront(t *testing.T) {
	m := mine(t, `R\\   \\ \L`)
	g, tour := planned(m)
	new(Orderer).Improve(tour, g, Shuffle{Hurry: []sim.Pos{m.Pos(7, 1)}, Radius: 1}, nil)
	front := slices.Sorted(slices.Values(tour.Goals()[:2]))
	if want := []sim.Pos{m.Pos(7, 1), m.Pos(8, 1)}; !slices.Equal(front, want) {
		t.Errorf("the tour is %v, want %v in front", tour.Goals(), want)
	}
}

func BenchmarkEstimate(b *testing.B) {
	g, tour := planned(minetest.Shared(b, "sample/contest10"))
	for b.Loop() {
		tour.Estimate(g.Robot())
	}
}

func BenchmarkOpen(b *testing.B) {
	g, tour := planned(minetest.Shared(b, "sample/contest10"))
	for b.Loop() {
		tour.Open(g.Robot())
	}
}

func BenchmarkUpperBound(b *testing.B) {
	m := minetest.Shared(b, "sample/contest10")
	for b.Loop() {
		UpperBound(m)
	}
}
