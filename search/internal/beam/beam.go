// Package beam is the beam search for contest-sized mines.
//
// A pass advances one step at a time and keeps the most promising states of
// each layer, ranked by a tour of the remaining lambdas and by what a flood fill
// says is cut off. Caps on similar states keep a layer varied. One wide pass
// does worse than many narrow ones that differ, so each worker runs passes by
// itself, with randomly drawn weights and tours, from the start or from the
// middle of a good route.
//
// Every state is a copy of the grid, so a pass slows down with the size of the mine.
package beam

import (
	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// Search is the beam search of one job. It can be run in several slices.
type Search struct {
	job     *job.Job
	m       *sim.Map
	workers []*searcher
}

// New prepares to search m, which is j's map or plays alike.
func New(j *job.Job, m *sim.Map) *Search {
	return &Search{j, m, make([]*searcher, j.Workers)}
}

// Run searches for about quota nodes, going on where the last run stopped.
func (s *Search) Run(quota int64) error {
	return s.job.Run(quota, func(w *job.Worker) {
		if s.workers[w.ID] == nil {
			s.workers[w.ID] = newSearcher(s.m, w, &s.job.Weights, s.job.Memory/2/int64(s.job.Workers))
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
	weights   *heuristic.Weights
	g         *sim.Game
	origin    sim.Snapshot
	reach     *heuristic.Reach
	distances *heuristic.Distances
	orderer   heuristic.Orderer
	keys      []uint64 // random, by position
	memory    int64

	pass
	history
	guide guide

	layer, next        []state
	candidates, sorted []candidate
	plans              planPool
	trail              []link
	seen, crowd        tally
	standing           []int32 // by position: states of this layer on it
	hurry              []sim.Pos
	route              sim.Route
}

func newSearcher(m *sim.Map, w *job.Worker, weights *heuristic.Weights, memory int64) *searcher {
	b := &searcher{
		m: m, w: w, weights: weights, memory: memory, g: sim.NewGame(m),
		reach: heuristic.NewReach(m), distances: heuristic.NewDistances(m),
		keys: make([]uint64, m.Size()), standing: make([]int32, m.Size()),
	}
	b.g.Save(&b.origin)
	for p := range b.keys {
		b.keys[p] = w.Rand.Uint64()
	}
	b.lure, b.blame = make([]int32, m.Size()), make([]int32, m.Size())
	b.digCost, b.rockCost = make([]int32, m.Size()), make([]int32, m.Size())
	b.guide.visits = make([]visit, m.Size())
	b.beginPass()
	return b
}
