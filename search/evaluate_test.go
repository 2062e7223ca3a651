package search_test

import (
	"cmp"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/sim"
)

func TestAnEvaluationIsSoundOnRandomMines(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for i := range trials(100) {
		solve(t.Context(), t, minetest.Random(t, rng, 12, 12), search.Options{Evaluate: scoreLessDistance, Workers: 1 + i%2, Nodes: 3000})
	}
}

func TestTheEvaluationDecidesWhereTheBeamGoes(t *testing.T) {
	const side = 61
	rows := strings.Split(strings.Repeat(strings.Repeat(".", side)+"\n", side), "\n")[:side]
	rows[side/2] = `\` + strings.Repeat(".", side/2-1) + "R" + strings.Repeat(".", side/2-1) + `\`
	m := minetest.Parse(t, rows...)
	for sign, move := range map[int]sim.Move{-1: sim.Left, 1: sim.Right} {
		evaluate := func(g *sim.Game) int {
			if g.Map() != m {
				t.Error("the evaluation was shown another map")
			}
			x, _ := m.XY(g.Robot())
			return sign * x
		}
		if r := solve(t.Context(), t, m, search.Options{Evaluate: evaluate, Nodes: 3000}); r.Route[0] != move {
			t.Errorf("went %s, want it to start with %c", r.Route, move)
		}
	}
}

// The evaluation leads away from the only lambda, so only a wide beam comes to it.
func TestTheBeamOfAnEvaluationWidens(t *testing.T) {
	earth := strings.Repeat(strings.Repeat(".", 40)+"\n", 10)
	m := minetest.Parse(t, earth+`\.......R`+strings.Repeat(".", 31), earth)
	rightwards := func(g *sim.Game) int { x, _ := m.XY(g.Robot()); return x }
	if r := solve(t.Context(), t, m, search.Options{Evaluate: rightwards, Nodes: 300_000}); r.Score != sim.AbortPoints-8 {
		t.Errorf("%s scores %d", r.Route, r.Score)
	}
}

func TestAnEvaluationsPanicIsAnError(t *testing.T) {
	_, err := search.Solve(t.Context(), quarry(t), search.Options{Workers: 2, Nodes: 1000, Evaluate: func(*sim.Game) int { panic("my fault") }})
	if err == nil || !strings.Contains(err.Error(), "my fault") {
		t.Errorf("got %v", err)
	}
}

func TestAnEvaluationRefusesWhatItWouldIgnore(t *testing.T) {
	var weights heuristic.Weights
	if err := weights.Set("reward", 3); err != nil {
		t.Fatal(err)
	}
	same := func(*sim.Map) func(*sim.Game) int { return scoreLessDistance }
	for name, o := range map[string]search.Options{
		"a strategy":      {Strategy: search.AStar, Evaluate: scoreLessDistance},
		"weights":         {Weights: weights, Evaluate: scoreLessDistance},
		"weights, too":    {Weights: weights, NewEvaluator: same},
		"two evaluations": {Evaluate: scoreLessDistance, NewEvaluator: same},
	} {
		if o.Validate() == nil {
			t.Errorf("it took %s", name)
		}
	}
}

func TestEachWorkerHasAnEvaluatorOfItsOwn(t *testing.T) {
	var made atomic.Int32
	newEvaluator := func(*sim.Map) func(*sim.Game) int {
		made.Add(1)
		var own *sim.Game
		return func(g *sim.Game) int {
			if own = cmp.Or(own, g); g != own {
				t.Error("an evaluator saw the games of two workers")
			}
			return scoreLessDistance(g)
		}
	}
	if r := solve(t.Context(), t, quarry(t), search.Options{NewEvaluator: newEvaluator, Workers: 3, Nodes: 60_000}); made.Load() != 3 || r.Score == 0 {
		t.Errorf("%d evaluators scored %d", made.Load(), r.Score)
	}
}
