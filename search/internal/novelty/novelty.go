// Package novelty searches small mines that are puzzles, where the way to the
// next lambda is a long series of pushes and digs that score nothing.
//
// It needs no tour to tell it which way is forward. A feature is a small fact
// about a state, such as a rock in some cell, and the search prefers the states
// with a feature that few states had before, or that none had so early. Moving a
// rock to a new place is then progress, whether or not it ever pays. The search
// moves by legs: whole walks that end by changing the mine.
//
// Each worker runs narrow passes by itself, with weights drawn anew each time,
// and starts them from the routes that earlier passes left in an archive, or
// from those that dug where few others did. A pass slows down with the number
// of things that can be changed, so it is no use in large mines.
package novelty

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/tree"
	"github.com/lambdalifter/lifter/sim"
)

// Name is the source of the routes that this search offers.
const Name = "novelty"

const (
	maxCells         = 2500
	maxSteps         = 4000    // of a route, after the job's prefix
	leastMemory      = 2 << 20 // for one worker
	leadBytesPerCell = 310     // in the archive and the digs, without their routes
)

// What counts as one node besides a state that was ranked.
const (
	stepsPerNode = 8  // steps played and taken back
	cellsPerNode = 64 // cells searched
)

// Fits reports whether m is small enough for this search.
func Fits(m *sim.Map) bool { return m.Size() <= maxCells }

// Search is the novelty search of one job. It can be run in several slices.
type Search struct {
	job     *job.Job
	memory  int64 // for each worker
	workers []*searcher
}

// New prepares to search in about this many bytes, on as many workers as have
// room. The job's mine must fit.
func New(j *job.Job, memory int64) job.Strategy {
	workers := j.Fit(memory, leastMemory)
	return &Search{j, max(memory/int64(workers), leastMemory), make([]*searcher, workers)}
}

// Run searches for about quota nodes, going on where the last run stopped.
func (s *Search) Run(quota int64) error {
	return s.job.RunOn(len(s.workers), quota, func(w *job.Worker) {
		if s.workers[w.ID] == nil {
			s.workers[w.ID] = newSearcher(s.job, w, s.memory)
		}
		for n := s.workers[w.ID]; w.Spend(0); {
			if !n.advance() {
				n.archive.keep(n.routeTo)
				n.digs.endPass(n.routeTo)
				n.beginPass()
			}
		}
	})
}

// searcher is all the memory of one worker. Its routes leave out the job's prefix.
type searcher struct {
	w      *job.Worker
	table  *heuristic.Weights
	prefix sim.Route
	game   *sim.Game
	origin sim.Snapshot // after the prefix
	memory int          // a quarter each for the census, the routes, the seen states and the tree

	archive *archive
	digs    *digs

	pass   pass
	tree   tree.Tree
	walker tree.Walker
	layers layers
	seen   seenTable
	census *census
	legs   legs
	burden burden
	reach  *heuristic.Reach
}

func newSearcher(j *job.Job, w *job.Worker, memory int64) *searcher {
	g := j.Start()
	memory -= int64(leadBytesPerCell * j.Map.Size())
	s := &searcher{
		w: w, table: &j.Weights, prefix: j.Prefix, game: g, memory: int(memory),
		archive: newArchive(g, int(memory/8)), digs: newDigs(g, int(memory/8)), census: newCensus(j.Map),
		legs: newLegs(g), burden: newBurden(j.Map), reach: heuristic.NewReach(j.Map),
	}
	s.reach.Hopeful = true
	g.Save(&s.origin)
	s.beginPass()
	return s
}

// routeTo returns a new route that leads to a node of the current pass.
func (s *searcher) routeTo(n tree.Node) sim.Route {
	return s.tree.AppendRoute(slices.Clip(s.pass.start), n)
}

// replay puts the game at the end of a route.
func (s *searcher) replay(route sim.Route) {
	s.game.Restore(&s.origin)
	for _, move := range route {
		s.game.Step(move)
	}
	s.game.Forget()
	s.w.Spend(len(route) / stepsPerNode)
}
