package heuristic_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

// The walls leave a Bound no room for the distances without the trampolines. By
// way of B, which has vanished, the lift is an even number of steps away, but the win takes seven.
func TestAVanishedTrampolineDoesNotSetTheParityOfAWalk(t *testing.T) {
	walls := slices.Repeat([]string{strings.Repeat("#", 300)}, 300)
	m := minetest.Parse(t, append(walls,
		`L\\\\\\####`,
		`1      B#RA`,
		"", "Trampoline A targets 1", "Trampoline B targets 1")...)
	route, _ := sim.ParseRoute("RRRRRRRULLLLLL")
	end, bound, g := sim.Play(m, route), heuristic.NewOutlook(sim.NewGame(m)).Walks(), sim.NewGame(m)
	if end.Outcome() != sim.Win {
		t.Fatalf("the route ends in %v", end.Outcome())
	}
	for _, move := range route {
		if got := bound.Of(g); got < end.Score() {
			t.Errorf("the bound is %d after %d steps of a route that scores %d", got, g.Steps(), end.Score())
		}
		g.Step(move)
	}
}
