package heuristic

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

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
		forgetful := NewOutlook(sim.NewGame(m)).Walks()
		forgetful.Reserve(0)
		bounds := []*Bound{NewOutlook(sim.NewGame(m)).Walks(), NewOutlook(sim.NewGame(m)).Walks().Fork(), forgetful}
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
		exhaustive, b := minetest.NewExhaustive(), NewOutlook(sim.NewGame(m)).Walks()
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

// These overflow where an int has 32 bits, and CI runs the test there too.
func TestBoundsHoldAtTheLargestSettings(t *testing.T) {
	values := []int{0, 1, 3, 1 << 28, 715_827_883, 1e9}
	for _, water := range values {
		for _, flooding := range values {
			for _, waterproof := range values {
				m := minetest.Parse(t, `R    \L`, "#######", "#######", "",
					fmt.Sprintf("Water %d\nFlooding %d\nWaterproof %d", water, flooding, waterproof))
				if got, best := UpperBound(m), minetest.Optimum(sim.NewGame(m)); got < best || got > max(best, sim.DeathPoints) {
					t.Errorf("the bound is %d and the optimum %d on\n%v", got, best, m)
				}
			}
		}
	}
}

// Each rock against each trampoline would be a billion pairs. The limit is hundreds of times what the test needs.
func TestAPositionTakesTimeLinearInTrampolinesAndRocks(t *testing.T) {
	const side = 303
	row := func(symbol string) string { return strings.Repeat(symbol, side) + "\n" }
	m := minetest.Parse(t, strings.Repeat(row("A"), side/3)+strings.Repeat(row("@")+row("."), side/3)+`R\\1L`, "", "Water 400", "Trampoline A targets 1")
	g := sim.NewGame(m)
	b := NewOutlook(g).Walks()
	for calls, start := 0, time.Now(); calls < 100; calls++ {
		if b.Position(g); time.Since(start) > 20*time.Second {
			t.Fatalf("only %d positions were seen", calls)
		}
	}
}
