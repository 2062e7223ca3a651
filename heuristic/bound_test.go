package heuristic

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

func mine(t testing.TB, text string) *sim.Map { return minetest.Parse(t, strings.Split(text, "|")...) }

func TestBoundIsNeverBelowTheOptimum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		m := minetest.Random(t, rng, 4, 3)
		exhaustive, g := minetest.NewExhaustive(), sim.NewGame(m)
		if bound, best := UpperBound(m), exhaustive.Optimum(g); bound < best {
			t.Fatalf("UpperBound is %d, but %d can be had on\n%v", bound, best, m)
		}
		// Small selections leave the rest of the lambdas to the spanning trees.
		bounds := []*Bound{newBound(m, 0), newBound(m, 2), NewBound(m).Fork()}
		for range 10 {
			for g.Outcome() == sim.Playing {
				g.Step(minetest.Moves[rng.IntN(len(minetest.Moves))])
				if g.Outcome() == sim.Playing && NewOutlook(g).Bound() < exhaustive.Optimum(g) {
					t.Fatalf("the outlook is too low after %d steps in\n%s\nof\n%v", g.Steps(), g.Board(), m)
				}
				for i, b := range bounds {
					if bound, best := b.Of(g), exhaustive.Optimum(g); bound < best {
						t.Fatalf("bound %d is %d, but %d can be had after %d steps in\n%s\nof\n%v", i, bound, best, g.Steps(), g.Board(), m)
					}
				}
			}
			g = sim.NewGame(m)
		}
	}
}

func TestTreesNeverExceedTheExactTour(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	compared := 0
	for range 300 {
		m := minetest.Random(t, rng, 9, 8)
		if m.Lambdas() > 13 {
			continue
		}
		exact, trees, g := NewBound(m), newBound(m, 0), sim.NewGame(m)
		for ; g.Outcome() == sim.Playing; g.Step(minetest.Moves[rng.IntN(4)]) {
			if compared++; trees.Of(g) < exact.Of(g) {
				t.Fatalf("trees give %d, the exact tour %d, in\n%s\nof\n%v", trees.Of(g), exact.Of(g), g.Board(), m)
			}
		}
	}
	if compared < 1000 {
		t.Errorf("only %d states compared", compared)
	}
}

func TestUpperBound(t *testing.T) {
	for text, want := range map[string]int{
		`\ R \L|######`:                  143, // left first, then right
		`R \#\L|######`:                  48,  // one lambda is walled off
		`R \ #L|######`:                  48,  // the lift is
		`RA#1\L||Trampoline A targets 1`: 72,
		`R#\L`:                           0,
		`\\R\L`:                          147, // a win would pass the step limit; an abort takes at least 3 steps
	} {
		if got := UpperBound(mine(t, text)); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
	large := `R\\L` + strings.Repeat("|"+strings.Repeat("#", 200), 200) + `|\`
	if got := UpperBound(mine(t, large)); got != 98 {
		t.Errorf("a large mine: got %d, want 98", got)
	}
}
