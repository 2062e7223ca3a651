package astar

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/sim"
)

func TestAWindowPlaysAsItsMine(t *testing.T) {
	testenv.SkipIfShort(t)
	rng := rand.New(rand.NewPCG(3, 4))
	smaller := 0
	for range 300 {
		m := minetest.Rocky(t, rng, 70, 50, fmt.Sprint("Water ", 30+rng.IntN(30)),
			fmt.Sprint("Flooding ", rng.IntN(2)), fmt.Sprint("Waterproof ", rng.IntN(7)))
		last := heuristic.NewOutlook(sim.NewGame(m)).LastStep()
		if last > 32 {
			continue
		}
		cut, err := cutOut(m, last)
		if err != nil || cut == nil {
			t.Fatalf("no window, %v, of\n%v", err, m)
		}
		if cut.Size() < m.Size() {
			smaller++
		}
		for range 10 {
			var route sim.Route
			for g, h := sim.NewGame(m), sim.NewGame(cut); g.Outcome() == sim.Playing; {
				move := minetest.Moves[rng.IntN(4+2*rng.IntN(2))]
				g.Step(move)
				h.Step(move)
				route = append(route, move)
				if g.Score() != h.Score() || g.Outcome() != h.Outcome() || g.Air() != h.Air() ||
					g.Outcome() == sim.Playing && g.Useful(sim.Left) != h.Useful(sim.Left) {
					t.Fatalf("%v goes otherwise in\n%v\nthan in\n%v", route, cut, m)
				}
			}
		}
	}
	if smaller < 100 {
		t.Errorf("only %d windows were smaller than their mines", smaller)
	}
}
