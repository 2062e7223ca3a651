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
		forgetful := NewBound(m)
		forgetful.Reserve(0)
		bounds := []*Bound{NewBound(m), NewBound(m).Fork(), forgetful}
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

// With no rocks or beards, the walk is the game.
func TestBoundIsExactWithoutRocks(t *testing.T) {
	rng, clean := rand.New(rand.NewPCG(3, 4)), strings.NewReplacer("*", " ", "@", `\`, "W", " ", ".", " ", "!", " ")
	for range 300 {
		grid, settings, _ := strings.Cut(minetest.Random(t, rng, 5, 4).String(), "\n\n")
		m := minetest.Parse(t, clean.Replace(grid), "", settings)
		// Only drowning for a first lambda is overrated.
		if got, best := UpperBound(m), minetest.Optimum(sim.NewGame(m)); got < best || got > max(best, sim.DeathPoints) {
			t.Fatalf("the bound is %d and the optimum %d on\n%v", got, best, m)
		}
	}
}

func TestAfterIsNeverBelowTheOptimumOfItsMove(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for range 300 {
		m := minetest.Random(t, rng, 4, 3)
		exhaustive, b := minetest.NewExhaustive(), NewBound(m)
		for g := sim.NewGame(m); g.Outcome() == sim.Playing; g.Step(minetest.Moves[rng.IntN(4)]) {
			for _, move := range minetest.Moves {
				p, useful := b.Position(g), move == sim.Wait || g.Useful(move)
				g.Step(move)
				best := exhaustive.Optimum(g)
				if g.Undo(); useful && b.After(&p, move, best-1+rng.IntN(3)) < best {
					t.Fatalf("%c can score %d after %d steps in\n%s\nof\n%v", move, best, g.Steps(), g.Board(), m)
				}
			}
		}
	}
}

func TestUpperBound(t *testing.T) {
	for text, want := range map[string]int{
		`\ R \L|######`:                  143, // left first, then right
		`R \#\L|######`:                  48,  // one lambda is walled off
		`R \ #L|######`:                  48,  // the lift is
		`RA#1\L||Trampoline A targets 1`: 72,
		`R#\L`:                           0,
		`\\R\L`:                          146, // a win would pass the step limit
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

func BenchmarkUpperBound(b *testing.B) {
	m := minetest.Shared(b, "sample/contest10")
	for b.Loop() {
		UpperBound(m)
	}
}
