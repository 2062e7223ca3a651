package sim_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

func TestARoutePlaysOnTheOpeningAsOnTheMine(t *testing.T) {
	rng, jumps, smaller := rand.New(rand.NewPCG(8, 9)), 0, 0
	for range 1500 {
		water := fmt.Sprintf("Water %d\nFlooding %d\nWaterproof %d", rng.IntN(40), rng.IntN(3), rng.IntN(4))
		grid, _, _ := strings.Cut(minetest.Random(t, rng, 60, 60).String(), "\n\n")
		m := minetest.Parse(t, grid, "", water, "Growth 2", "Razors 1", "Trampoline A targets 1", "Trampoline B targets 2")
		steps := 1 + rng.IntN(5)
		opening := m.Opening(steps)
		if opening.Size() < m.Size() {
			smaller++
		}
		for range 4 {
			part, whole := sim.NewGame(opening), sim.NewGame(m)
			for part.Outcome() == sim.Playing {
				move := minetest.Moves[rng.IntN(len(minetest.Moves))]
				if whole.At(whole.Robot() + move.Offset(m.Stride())).IsTrampoline() {
					jumps++
				}
				part.Step(move)
				whole.Step(move)
			}
			if whole.Step(sim.Stop); part.Steps() > steps || part.Outcome() != whole.Outcome() || part.Score() != whole.Score() || part.Air() != whole.Air() {
				t.Fatalf("%d steps scored %d on the opening and %d on\n%s", part.Steps(), part.Score(), whole.Score(), m)
			}
		}
	}
	if jumps < 300 || smaller < 1000 {
		t.Errorf("only %d jumps were taken, and %d openings were smaller than their mines", jumps, smaller)
	}
}
