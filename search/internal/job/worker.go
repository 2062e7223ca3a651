package job

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/lambdalifter/lifter/sim"
)

const (
	checkEvery = 512     // nodes between two looks at the context
	meetEvery  = 1 << 15 // nodes between two meetings
)

// Worker is one goroutine's view of a job. It outlives a Run.
type Worker struct {
	ID   int // from 0
	Rand *rand.Rand

	job        *Job
	own        *Solution // the best that this worker has offered
	unreported int64
	sinceMet   int64
	share      int64 // under a budget: what this worker may still spend
	until      int64 // on the clock: the job's node count that ends the run
	stopped    bool
	_          [64]byte // keeps two workers off one cache line
}

func (w *Worker) begin(quota int64, workers int) {
	w.share = (quota + int64(workers) - 1) / int64(workers)
	w.until = w.job.Nodes() + quota
	w.sinceMet = 0
	w.stopped = quota <= 0 || w.job.interrupted()
}

// Spend counts n nodes of work, and reports whether to go on. A node is one
// expanded state, or other work of about that cost: half a microsecond. Call it
// at least every few milliseconds.
func (w *Worker) Spend(n int) bool {
	if w.unreported += int64(n); w.unreported >= checkEvery {
		w.report()
	}
	return !w.stopped
}

func (w *Worker) report() {
	j, spent := w.job, w.unreported
	w.unreported = 0
	total := j.nodes.Add(spent)
	if j.Budget == 0 {
		w.stopped = w.stopped || total >= w.until || j.interrupted()
		return
	}
	w.share -= spent
	if w.sinceMet += spent; w.sinceMet >= meetEvery {
		w.sinceMet = 0
		j.attend(false)
	}
	w.stopped = w.stopped || w.share <= 0 || j.interrupted()
}

// Best returns the best solution that this worker may know of.
func (w *Worker) Best() Solution {
	if shared := w.job.best.Load(); shared.Score > w.own.Score {
		return *shared
	}
	return *w.own
}

// Offer keeps a copy of route if it beats Best, and reports whether it did.
// The route must begin with the prefix, and the score must be that of playing the route and then stopping.
func (w *Worker) Offer(source string, score int, route sim.Route) bool {
	if score <= w.Best().Score || len(route) < len(w.job.Prefix) {
		return false
	}
	w.own = &Solution{slices.Clone(route), score, source}
	if j := w.job; j.Budget == 0 {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.publish(w.own)
	}
	return true
}

// meeting is a barrier that workers may leave for good. Job.mu guards it.
type meeting struct {
	members, present int
	round            int
	over             sync.Cond
}

// attend waits for the other workers of the run, or leaves them. The last to
// come publishes everyone's routes in the workers' order.
func (j *Job) attend(leave bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	m := &j.meeting
	if leave {
		m.members--
	} else {
		m.present++
	}
	if m.present == m.members {
		m.present = 0
		m.round++
		m.over.Broadcast()
		for _, w := range j.workers {
			j.publish(w.own)
		}
		return
	}
	for round := m.round; !leave && round == m.round; {
		m.over.Wait()
	}
}
