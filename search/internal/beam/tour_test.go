package beam

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func prizes(g *sim.Game) (goals []sim.Pos) {
	for p, c := range g.Cells() {
		if isPrize(c) {
			goals = append(goals, sim.Pos(p))
		}
	}
	return goals
}

func mine(t testing.TB, text string) *sim.Map { return minetest.Parse(t, strings.Split(text, "|")...) }

func planned(m *sim.Map) (*sim.Game, *tour) {
	g, t := sim.NewGame(m), new(tour)
	t.Plan(heuristic.NewDistances(m), g, prizes(g), true)
	t.Open(g.Robot())
	return g, t
}

func TestTourFollowsItsGoals(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for range 1000 {
		m := minetest.Random(t, rng, 8, 8)
		g, order := planned(m)
		for g.Step(sim.Wait); g.Outcome() == sim.Playing; g.Step(minetest.Moves[rng.IntN(4)]) {
			order.Follow(g)
			if rng.IntN(4) == 0 {
				lost := slices.Clone(order.Goals()[:len(order.Goals())/3])
				if order.Skip(g.Robot(), lost, true); !order.Skips(lost, true) {
					t.Fatal("the tour does not skip what it was told to")
				}
			}
			order.Open(g.Robot())
			if got := slices.Sorted(slices.Values(order.Goals())); !slices.Equal(got, prizes(g)) {
				t.Fatalf("after %d steps the goals are %v, want %v, in\n%s\nof\n%v", g.Steps(), got, prizes(g), g.Board(), m)
			}
		}
	}
}

func TestOrdererFindsTheShortestTourOfAFewLambdas(t *testing.T) {
	m := mine(t, `\   \  \ |  ## \   |\ R#   \ |   # \  \|\  #    L`)
	g, order := planned(m)
	new(orderer).Improve(order, g, shuffle{Rounds: 50}, jobtest.Meter(t, m))
	order.Open(g.Robot())
	if got, want := order.Estimate(g.Robot()), int32(sim.WinPoints*m.Lambdas()-heuristic.UpperBound(m))*heuristic.StepCost; got != want {
		t.Errorf("the tour costs %d, want %d", got, want)
	}
}

func TestHurryMovesNeighboursToTheFront(t *testing.T) {
	m := mine(t, `R\\   \\ \L`)
	g, order := planned(m)
	new(orderer).Improve(order, g, shuffle{Hurry: []sim.Pos{m.Pos(7, 1)}, Radius: 1}, jobtest.Meter(t, m))
	front := slices.Sorted(slices.Values(order.Goals()[:2]))
	if want := []sim.Pos{m.Pos(7, 1), m.Pos(8, 1)}; !slices.Equal(front, want) {
		t.Errorf("the tour is %v, want %v in front", order.Goals(), want)
	}
}

func BenchmarkEstimate(b *testing.B) {
	g, order := planned(minetest.Shared(b, "sample/contest10"))
	for b.Loop() {
		order.Estimate(g.Robot())
	}
}

func BenchmarkOpen(b *testing.B) {
	g, order := planned(minetest.Shared(b, "sample/contest10"))
	for b.Loop() {
		order.Open(g.Robot())
	}
}
