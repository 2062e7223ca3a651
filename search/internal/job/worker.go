package job

import (
	"math/rand/v2"
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// checkEvery is the nodes between two looks at the context.
const checkEvery = 512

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
// at least every few milliseconds, and hold no lock: it may wait for the other workers.
func (w *Worker) Spend(n int) bool {
	if w.unreported += int64(n); w.unreported >= checkEvery {
		w.report()
	}
	return !w.stopped
}

func (w *Worker) report() {
	j, spent := w.job, w.unreported
	w.unreported = 0
	nodes := j.count(spent)
	if j.Budget == 0 {
		if nodes >= j.turnEnd && !j.interrupted() {
			j.attend(false)
		}
		w.stopped = w.stopped || nodes >= w.until || j.interrupted()
		return
	}
	w.share -= spent
	if w.sinceMet += spent; w.sinceMet >= j.meeting.every {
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
