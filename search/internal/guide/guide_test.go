package guide_test

import (
	"slices"
	"testing"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/guide"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

// walk has the guide walk a tour of all prizes in the order of their positions. It returns
// the game, and the places that were handed back.
func walk(t *testing.T, lines ...string) (g *sim.Game, handedBack []sim.Pos) {
	m := minetest.Parse(t, lines...)
	g = sim.NewGame(m)
	locate := func(p sim.Pos) sim.Pos {
		if c := g.At(p); c == sim.Lambda || c == sim.HigherOrderRock {
			return p
		}
		return sim.NoPos
	}
	var tour []sim.Pos
	for p := range sim.Pos(m.Size()) {
		if locate(p) != sim.NoPos {
			tour = append(tour, p)
		}
	}
	weights := heuristic.DefaultWeights()
	walker := guide.New(grid.NewGround(grid.NewTerrain(g, func() bool { return false }), g, jobtest.Meter(t, m)), &weights)
	walker.Begin(tour, guide.Request{
		Width: 50, Price: sim.AbortPoints, Room: 1, Open: true, Locate: locate,
		Planned: func(p sim.Pos) bool { return slices.Contains(tour, p) }, Later: func(sim.Pos) bool { return false },
	})
	for !walker.Done() {
		moves, hard := walker.Next()
		for _, move := range moves {
			g.Step(move)
		}
		handedBack = append(handedBack, hard...)
	}
	return g, handedBack
}

func TestWalksInTheFewestSteps(t *testing.T) {
	for name, c := range map[string]struct {
		lines []string
		steps int
	}{
		"in a better order":    {[]string{`\....\..R\.`}, 10},
		"breaking a rock":      {[]string{"..@..", "R....", "#####"}, 5},
		"through a trampoline": {[]string{`RA...........1\`, "", "Trampoline A targets 1"}, 2},
	} {
		g, handedBack := walk(t, c.lines...)
		if len(handedBack) > 0 || g.Steps() > c.steps || g.Collected() < g.Map().Lambdas() {
			t.Errorf("%s: %d lambdas in %d steps, want %d steps; handed back %v", name, g.Collected(), g.Steps(), c.steps, handedBack)
		}
	}
}

func TestGoesRoundRatherThanBuryALambda(t *testing.T) {
	g, _ := walk(t, `.......`, `...*...`, `.R...\.`, `..#\#..`, `..###..`)
	if g.Collected() == 0 || g.Collected() == 1 && g.At(g.Map().Pos(4, 3)) == sim.Rock {
		t.Errorf("the walk ended with\n%s", g.Board())
	}
}

func TestHandsBackWhatItCannotReach(t *testing.T) {
	g, handedBack := walk(t, `R.\.#\#`)
	if want := []sim.Pos{g.Map().Pos(6, 1)}; g.Collected() != 1 || !slices.Equal(handedBack, want) {
		t.Errorf("took %d and handed back %v, want 1 and %v", g.Collected(), handedBack, want)
	}
}
