package astar

import (
	"sync/atomic"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/splitmix"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// team is the provers of one job. All search from the root and share the table.
// Each marks the states that it is in, and puts off a move to a state that
// another has marked, so they drift to different parts of the search. That
// depends on timing, so under a node budget a team has one prover.
type team struct {
	job      *job.Job
	start    *sim.Game
	provers  []*prover // made by their workers
	table    *table
	marks    []atomic.Uint64 // by hash; nil for one prover
	finished atomic.Bool     // a prover has come to the end of the pass

	cacheBytes, stackBytes int64 // the most for each prover's bound, and for its path
}

func newTeam(j *job.Job, start *sim.Game, memory int64) *team {
	const proverBytes, mostCacheBytes, marks = 6 << 20, 32 << 20, 1 << 14
	size := 1
	if j.Budget == 0 {
		size = j.Fit(memory/8, proverBytes)
	}
	t := &team{
		job: j, start: start, provers: make([]*prover, size), table: newTable(memory/2, size),
		cacheBytes: min(memory/5/int64(size), mostCacheBytes), stackBytes: memory / 16 / int64(size),
	}
	if size > 1 {
		t.marks = make([]atomic.Uint64, marks)
	}
	return t
}

// search spends up to quota nodes on a pass. If that ends the pass, it returns
// the bound, which is at most the target or the score of a route that it offered.
// The nodes spent before tell how large a cache is worth filling.
func (t *team) search(target int, quota, spent int64) (bound int, done bool, err error) {
	t.finished.Store(false)
	var tooDeep atomic.Bool
	err = t.job.RunOn(len(t.provers), quota, func(w *job.Worker) {
		if t.provers[w.ID] == nil {
			g := t.start.Clone()
			t.provers[w.ID] = newProver(t, g, heuristic.NewOutlook(g).Walks())
		}
		p := t.provers[w.ID]
		p.growCaches(spent)
		p.w, p.target, p.stopped = w, target, false
		if result := p.search(0); !p.stopped && !t.finished.Swap(true) {
			bound, done = result, true
		}
		if p.tooDeep {
			tooDeep.Store(true)
		}
	})
	if err == nil && !done && tooDeep.Load() {
		err = job.ErrExhausted
	}
	return bound, done, err
}

// mark returns the place for the mark of a state, and the mark.
func (t *team) mark(key uint64, steps int) (*atomic.Uint64, uint64) {
	key += splitmix.Mix(uint64(steps))
	return &t.marks[key%uint64(len(t.marks))], key
}
