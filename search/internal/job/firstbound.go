package job

import (
	"fmt"
	"runtime/debug"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// firstBound is the work on the bounds that need no strategy.
type firstBound struct {
	lastStep         int           // may be read once timed is closed
	err              error         // may be read once completed is closed
	timed, completed chan struct{} // nil before the work begins
}

// quickBoundCells is the size up to which the first bounds take only milliseconds.
const quickBoundCells = 100_000

// ProveFromStart finds the bounds on the score and on the steps that need no
// strategy. On the clock, those of a large mine are found beside the search, so
// that they delay neither it nor the answer to a signal. Call it before the first run.
func (j *Job) ProveFromStart() {
	f := &j.first
	f.timed, f.completed = make(chan struct{}), make(chan struct{})
	if j.Budget > 0 || j.Map.Size() <= quickBoundCells {
		j.findFirstBounds()
		return
	}
	j.Prove(sim.WinPoints*j.Map.Lambdas() - j.start.Steps())
	go j.findFirstBounds()
}

// findFirstBounds may go on after time is up and the job is closed. That is
// harmless: it offers no route, and changes nothing shared but through Prove.
// A panic halts the job, and Close reports it.
func (j *Job) findFirstBounds() {
	f := &j.first
	defer close(f.completed)
	defer func() {
		if cause := recover(); cause != nil {
			j.halted.Store(true)
			f.err = fmt.Errorf("the first bound panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	o := j.findLastStep()
	j.Prove(o.Bound())
}

// findLastStep is the stage that LastStep waits for.
func (j *Job) findLastStep() *heuristic.Outlook {
	f := &j.first
	defer close(f.timed)
	f.lastStep = j.Map.StepLimit()
	o := heuristic.NewOutlook(j.start)
	f.lastStep = o.LastStep()
	j.Prove(o.Walks().Of(j.start))
	return o
}

// firstBoundErr waits for ProveFromStart unless time is up, and returns its failure.
func (j *Job) firstBoundErr() error {
	if j.await(j.first.completed) {
		return j.first.err
	}
	return nil
}

// LastStep returns a step after which every game is over.
func (j *Job) LastStep() int {
	if s := j.Map.Settings(); s.Water+s.Flooding > 0 && j.await(j.first.timed) {
		return j.first.lastStep
	}
	return j.Map.StepLimit()
}

// FinalBound is Bound, after waiting for ProveFromStart unless time is up.
func (j *Job) FinalBound() int {
	j.await(j.first.completed)
	return j.Bound()
}

// await waits until a stage of the first bounds is over or time is up, and reports whether the stage is over.
func (j *Job) await(stage chan struct{}) bool {
	if stage == nil {
		return false
	}
	select {
	case <-stage:
		return true
	case <-j.ctx.Done():
	}
	select { // both may have happened
	case <-stage:
		return true
	default:
		return false
	}
}
