package harvest

import (
	"math"
	"math/rand/v2"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/treebeam"
	"github.com/lambdalifter/lifter/sim"
)

const (
	lambdaRank = 100 // what collecting a lambda takes off a rank
	trapRank   = 300 // what being shut in, or too deep to come up, adds
	fillCells  = 20  // searched for the next lambdas
	highRows   = 40  // above the water, from where all lambdas count alike
	latest     = 4   // margins behind its time, from where all states count alike
	maxWeight  = 400
)

// notes are what the ranker keeps of a state.
type notes struct {
	earned int32 // by lambdas
}

type state = treebeam.State[notes]

// ranker ranks a state by its lambdas, the distances to the next, and the time that it has in hand.
type ranker struct {
	ground    *grid.Ground
	deadlines deadlines
	forecast  grid.Forecast

	weights
}

// weights steer one run.
type weights struct {
	nearest  int32 // for each step to the nearest lambda
	second   int32 // and to the next nearest
	margin   int32 // steps in hand below which a state pays
	haste    int32 // and how much, in tenths, for each step
	depth    int32 // in tenths, for each row that a lambda lay above the water
	cellPart int32 // a layer has at least so many cells
	lateness int32 // steps by which a state may come back to where another was
}

func newWeights(w *heuristic.Weights) weights {
	const second, cellPart, lateness = 2, 80, 4
	of := func(id heuristic.Weight) int32 { return int32(w.Of(id)) }
	return weights{
		nearest: of(heuristic.HarvestNearest), margin: of(heuristic.HarvestMargin), haste: of(heuristic.HarvestHaste), depth: of(heuristic.HarvestDepth),
		second: second, cellPart: cellPart, lateness: lateness,
	}
}

// varied returns the weights, each multiplied or divided at random by up to spread.
func (w weights) varied(rng *rand.Rand, spread int32) weights {
	const one = 16
	for _, value := range [...]*int32{&w.nearest, &w.second, &w.margin, &w.haste, &w.depth, &w.cellPart, &w.lateness} {
		factor := one + rng.Int32N(one*(spread-1)+1)
		if rng.IntN(2) == 0 {
			*value = min((*value*factor+rng.Int32N(one))/one, maxWeight)
		} else {
			*value = (*value*one + rng.Int32N(factor)) / factor
		}
	}
	return w
}

func (r *ranker) Guess(parent *state, p sim.Pos) int32 {
	if r.ground.Cells[p] == sim.Lambda {
		return math.MinInt32
	}
	return parent.Rank - r.nearest - r.second
}

func (r *ranker) Rank(s *state) bool {
	gr, g := r.ground, r.ground.Game
	steps := int32(g.Steps())
	for _, c := range g.Changes() {
		if c.New != sim.Empty && c.New != sim.Beard && r.forecast.Overgrown(c.Pos, g.Steps()) {
			return false
		}
		if c.New == sim.Robot && c.Old == sim.Lambda {
			s.Taken ^= grid.Scramble(uint32(c.Pos))
			s.Notes.earned += lambdaRank - r.depth*int32(min(max(gr.Row(c.Pos)-g.WaterLevel(), 0), highRows))/10
		}
	}
	first, second, roomy := gr.NextLambdas(fillCells)
	s.Rank = r.nearest*int32(first) + r.second*int32(second) + r.haste*min(max(r.margin+steps-r.deadlines[s.Robot], 0), latest*r.margin)/10 - s.Notes.earned
	if !roomy || g.WaterLevel()-gr.Row(s.Robot) >= g.Air() {
		s.Rank += trapRank
	}
	return true
}
