// Package beam is the beam search for contest-sized mines.
//
// A pass advances one step at a time and keeps the most promising states of
// each layer, ranked by a tour of the remaining lambdas and by a survey, a flood
// fill that says what is cut off. Caps on similar states keep a layer varied. One
// wide pass does worse than many narrow ones that differ, so each worker runs
// passes by itself, with randomly drawn weights and tours, from the start or from
// the middle of a good route, which is called the base of the pass.
//
// A scheduler draws the spec of each pass and learns from its result. A pass sets
// up its parts for that spec: the goalChooser lists where its tour leads, the
// tracker and the surveyor rank states, the selector chooses among them, layers
// steps them, and progress remembers the best. All draw from one source of random
// numbers, so a change in the order of the draws changes the routes.
//
// Every state is a copy of the grid and of a tour, so passes slow down with the
// size of the mine and the number of its lambdas; see Fits.
package beam

import (
	"sync"

	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// What work costs, in the ticks of a job.Meter.
const (
	ticksPerState  = 8   // besides its steps
	ticksPerChange = 2   // of a cell, by a step
	bytesPerTick   = 512 // of a grid that is copied
	cellsPerTick   = 2   // searched or scanned
	wordsPerTick   = 2   // of a survey
	goalsPerTick   = 2   // of a tour that is renewed
	skipsPerTick   = 32  // pairs of a goal and a lost one
	ordersPerTick  = 10  // changes of a tour's order weighed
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

// What a worker's memory is divided by, to give the share of each use.
const (
	layerMemoryDivisor = 2
	treeMemoryDivisor  = 3 // the tree of moves and the distances
)

// widestLayer returns the most states that a worker has room for in a layer.
func widestLayer(m *sim.Map, memory int64) int64 {
	const (
		bytesPerGoal = 20    // in a tour
		otherBytes   = 800   // of a state and its candidates
		copies       = 2 * 2 // two layers, in a pass that may double its width
		maxWidth     = 1 << 20
	)
	stateBytes := int64(m.Size() + bytesPerGoal*m.Lambdas() + otherBytes)
	return min(memory/layerMemoryDivisor/(copies*stateBytes), maxWidth)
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
		s.workers[w.ID].run()
	})
}

// searcher is all the memory of one worker. It grows to the widest pass and is then reused.
type searcher struct {
	worker    *job.Worker
	scheduler scheduler
	pass      *pass
	begun     bool // the pass is under way
}

func newSearcher(j *job.Job, w *job.Worker, memory int64) *searcher {
	d := dice{w.Rand, &j.Weights}
	p := newPass(j, w, d, memory)
	return &searcher{
		worker:    w,
		scheduler: scheduler{m: j.Map, prefix: j.Prefix, memory: memory, dice: d, openings: sync.OnceValue(func() []sim.Route { return findOpenings(j, p.meter) })},
		pass:      p,
	}
}

// run plays one pass after another until the worker is told to stop. A pass that it could not begin is dropped.
func (s *searcher) run() {
	for s.pass.meter.Going() {
		if !s.begun {
			s.begun = s.pass.begin(s.scheduler.next(s.worker.Best()))
		} else if s.begun = s.pass.advance(); !s.begun {
			r := s.pass.finish()
			s.scheduler.learn(&s.pass.spec, r)
		}
	}
}
