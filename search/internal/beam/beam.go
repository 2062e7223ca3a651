// Package beam is the beam search for contest-sized mines.
//
// A pass advances one step at a time and keeps the most promising states of
// each layer, ranked by a tour of the remaining lambdas and by what a flood fill
// says is cut off. Caps on similar states keep a layer varied. One wide pass
// does worse than many narrow ones that differ, so each worker runs passes by
// itself, with randomly drawn weights and tours, from the start or from the
// middle of a good route.
//
// Every state is a copy of the grid and of a tour, so passes slow down with the
// size of the mine and the number of its lambdas; see Fits.
package beam

import (
	"math/rand/v2"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// What counts as one node besides an expanded state.
const (
	stepsPerNode   = 16  // steps replayed
	cellsPerNode   = 48  // cells searched or scanned
	changesPerNode = 256 // changes of a tour's order weighed
)

// Search is the beam search of one job. It can be run in several slices.
type Search struct {
	job     *job.Job
	memory  int64 // for each worker
	workers []*searcher
}

// Fits reports whether m is small enough to search in this many bytes.
func Fits(m *sim.Map, memory int64) bool {
	const maxCells, maxGoals = 25_000, 1000
	return m.Size() <= maxCells && countGoals(m) <= maxGoals && leastMemory(m) <= memory
}

// leastMemory returns what one worker needs: mostly the distances from every goal.
func leastMemory(m *sim.Map) int64 {
	const tables = 1 << 20
	goals := countGoals(m)
	return tables + 4*int64(goals*(2*m.Size()+4*goals))
}

func countGoals(m *sim.Map) (goals int) {
	for p := range sim.Pos(m.Size()) {
		if isGoal(m.At(p)) {
			goals++
		}
	}
	return goals
}

func isGoal(c sim.Cell) bool { return c == sim.Lambda || c == sim.HigherOrderRock || c == sim.Razor }

// New prepares to search in about this many bytes, on as many workers as have room.
func New(j *job.Job, memory int64) job.Strategy {
	workers := j.Fit(memory, leastMemory(j.Map))
	return &Search{j, memory / int64(workers), make([]*searcher, workers)}
}

// Run searches for about quota nodes, going on where the last run stopped.
func (s *Search) Run(quota int64) error {
	return s.job.RunOn(len(s.workers), quota, func(w *job.Worker) {
		if s.workers[w.ID] == nil {
			s.workers[w.ID] = newSearcher(s.job, w, s.memory)
		}
		for b := s.workers[w.ID]; w.Spend(0); {
			if !b.advance() {
				b.finishPass()
				b.beginPass()
			}
		}
	})
}

// searcher is all the memory of one worker. It grows to the widest pass and is then reused.
type searcher struct {
	m         *sim.Map
	w         *job.Worker
	rng       *rand.Rand
	weights   *heuristic.Weights
	memory    int64
	g         *sim.Game
	prefix    sim.Route
	origin    sim.Snapshot // after the prefix
	reach     *heuristic.Reach
	distances *heuristic.Distances
	orderer   heuristic.Orderer
	keys      []uint64 // random, by position

	history
	pass
	caps
	ranking
	guide guide

	layer, next        []state
	candidates, sorted []candidate
	plans              planPool
	trail              []link  // how each state of the pass was reached
	seen, crowd        tally   // similar states in this pass, and in this layer
	standing           []int32 // by position: states of this layer on it
	route              sim.Route
}

func newSearcher(j *job.Job, w *job.Worker, memory int64) *searcher {
	m := j.Map
	b := &searcher{
		m: m, w: w, rng: w.Rand, weights: &j.Weights, memory: memory, g: j.Start(), prefix: j.Prefix,
		reach: heuristic.NewReach(m), distances: heuristic.NewDistances(m),
		keys: make([]uint64, m.Size()), standing: make([]int32, m.Size()),
	}
	b.g.Save(&b.origin)
	for p := range b.keys {
		b.keys[p] = b.rng.Uint64()
	}
	b.digCost, b.rockCost = make([]int32, m.Size()), make([]int32, m.Size())
	b.guide.visits = make([]visit, m.Size())
	b.beginPass()
	return b
}

// oneIn reports true once in n times.
func (b *searcher) oneIn(n int) bool { return b.rng.IntN(n) == 0 }

// chance reports true as often as a weight says, in percent.
func (b *searcher) chance(id heuristic.Weight) bool { return b.rng.IntN(100) < b.weights.Of(id) }

// around draws a value from nothing up to twice a weight, or more rarely up to four times.
func (b *searcher) around(id heuristic.Weight) int32 {
	mean := int32(b.weights.Of(id))
	if b.oneIn(4) {
		mean *= 2
	}
	return b.rng.Int32N(2*mean + 1)
}

// sometimes is around for half of the passes, and nothing for the others.
func (b *searcher) sometimes(id heuristic.Weight) int32 { return b.around(id) * b.rng.Int32N(2) }
