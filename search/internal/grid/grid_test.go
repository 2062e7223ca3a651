package grid_test

import (
	"math/rand/v2"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func groundOf(t *testing.T, m *sim.Map) *grid.Ground {
	g := sim.NewGame(m)
	return grid.NewGround(grid.NewTerrain(g, func() bool { return false }), g, jobtest.Meter(t, m))
}

func settle(g *sim.Game) {
	for len(g.Loose()) > 0 && g.Outcome() == sim.Playing {
		g.Step(sim.Wait)
	}
}

// distance searches to the end, and returns the distance of a cell.
func distance(gr *grid.Ground, from, aim, to sim.Pos, spread func(sim.Pos)) int {
	gr.Search(from, aim, &grid.Tolls{Push: 1, Undermine: 5, Loosen: 7, Force: grid.Blocked, Overhead: 4})
	for p := gr.Field.Pop(); p != sim.NoPos; p = gr.Field.Pop() {
		spread(p)
	}
	return max(gr.Field.Distance(to), -1)
}

func TestAWayIsAsLongFromEitherEndAndWithAnAim(t *testing.T) {
	gr := groundOf(t, jobtest.Generate(t, maps.Rocky, 30, 30, 1))
	robot, ways := gr.Game.Robot(), 0
	for p, c := range gr.Cells {
		if goal := sim.Pos(p); c == sim.Lambda {
			forward := distance(gr, robot, sim.NoPos, goal, gr.SpreadFrom)
			backward, aimed := distance(gr, goal, sim.NoPos, robot, gr.SpreadTo), distance(gr, goal, robot, robot, gr.SpreadTo)
			if forward != backward || aimed != backward || forward >= 0 && forward < gr.Apart(robot, goal) {
				t.Errorf("to %d: %d forwards, %d backwards, %d with an aim", goal, forward, backward, aimed)
			}
			if forward > 0 {
				ways++
			}
		}
	}
	if ways < 20 {
		t.Errorf("only %d lambdas have a way", ways)
	}
}

func TestNoBeardLeavesAFenceThatIsNeverBreached(t *testing.T) {
	rng, fences := rand.New(rand.NewPCG(1, 1)), 0
	for seed := range uint64(20) {
		gr := groundOf(t, jobtest.Generate(t, maps.RaggedBeard, 50, 50, seed))
		g := gr.Game
		settle(g)
		clear := gr.ClearOfBeards()
		if gr.Fence = grid.NewFence(g); clear && gr.Fenced(g.Robot()) {
			t.Fatalf("seed %d: the robot is said to be clear of the beards, but is inside the fence", seed)
		} else if !clear {
			continue
		}
		fences++
		for range 2000 {
			if g.Step(minetest.Moves[rng.IntN(4)]); gr.Breached() || g.Outcome().Dead() {
				g.Undo()
			}
		}
		for p, c := range gr.Cells {
			if c == sim.Beard && !gr.Fenced(sim.Pos(p)) {
				t.Fatalf("seed %d: a beard has got out:\n%s", seed, g.Board())
			}
		}
	}
	if fences < 10 {
		t.Errorf("only %d mines had a fence", fences)
	}
}

func TestAForecastIsWhatWaitingBrings(t *testing.T) {
	gr := groundOf(t, minetest.Parse(t, "R#     #", ".#  .  #", ".#W .  #", "########", "", "Growth 3"))
	var forecast grid.Forecast
	gr.Game.Step(sim.Wait)
	forecast.Make(gr, func(sim.Pos) bool { return false })
	for range 20 {
		gr.Game.Step(sim.Wait)
		for p, c := range gr.Cells {
			if grown := c == sim.Beard && gr.At(sim.Pos(p)) != sim.Beard; grown != forecast.Overgrown(sim.Pos(p), gr.Game.Steps()) {
				t.Fatalf("cell %d at step %d:\n%s", p, gr.Game.Steps(), gr.Game.Board())
			}
		}
	}
}

func TestBurial(t *testing.T) {
	for name, c := range map[string]struct {
		row  string
		want int
	}{
		"a pocket":           {`#\\*......R#`, 2},
		"an empty pocket":    {`#..*......R#`, 0},
		"the robot's side":   {`#..*\\....R#`, 0},
		"a way on by a jump": {`#A\*1.....R#`, 0},
	} {
		lines := []string{"############", c.row, "############"}
		if c.row[1] == 'A' {
			lines = append(lines, "", "Trampoline A targets 1")
		}
		gr := groundOf(t, minetest.Parse(t, lines...))
		if got := gr.BurialBy(gr.Pos(4, 2)).Lambdas; got != c.want {
			t.Errorf("%s: %d lambdas are buried, want %d", name, got, c.want)
		}
	}
}

func TestNextLambdas(t *testing.T) {
	gr := groundOf(t, minetest.Parse(t, `\.R*\`, `#.#.#`, `#..\#`))
	if first, second, roomy := gr.NextLambdas(50); first != 2 || second != 5 || !roomy {
		t.Errorf("got %d, %d and %v, want 2, 5 and room", first, second, roomy)
	}
	if _, _, roomy := groundOf(t, minetest.Parse(t, `.R*\`)).NextLambdas(50); roomy {
		t.Error("a robot that is shut in has room")
	}
}
