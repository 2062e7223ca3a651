package job

import (
	"fmt"
	"iter"
	"runtime/debug"
)

// ticksPerNode converts ticks to nodes. A tick is about what it takes to look at one
// cell and its neighbours.
const ticksPerNode = 24

// Meter counts one worker's work in pieces smaller than a node.
type Meter struct {
	Worker *Worker
	ticks  int
	nodes  int64
	pause  func(struct{}) bool // waits for the next turn, and reports whether there is one
}

// Tick counts n ticks of work.
func (m *Meter) Tick(n int) { m.ticks += n }

// Going charges the ticks so far to the worker, and reports whether to go on. In a task
// of Tasks it waits out the end of a turn, so false means that the job is over.
func (m *Meter) Going() bool {
	nodes := m.ticks / ticksPerNode
	m.ticks -= nodes * ticksPerNode
	m.nodes += int64(nodes)
	return m.Worker.Spend(nodes) || m.pause != nil && m.pause(struct{}{})
}

// Nodes returns the work charged so far.
func (m *Meter) Nodes() int64 { return m.nodes }

// Tasks returns a strategy that runs task once on each of count workers. A task need
// not know of turns: it is paused inside Meter.Going, and goes on from there.
func (j *Job) Tasks(count int, task func(*Meter)) Strategy {
	t := &tasks{job: j}
	for _, w := range j.workers[:count] {
		resume, stop := iter.Pull(func(pause func(struct{}) bool) {
			defer keepStack()
			task(&Meter{Worker: w, pause: pause})
		})
		t.running = append(t.running, coroutine{resume: resume, stop: stop})
	}
	j.tasks = append(j.tasks, t)
	return t
}

// keepStack adds a coroutine's stack to its panic, which the worker would not see.
func keepStack() {
	if cause := recover(); cause != nil {
		panic(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
	}
}

type coroutine struct {
	resume func() (struct{}, bool)
	stop   func()
	paused bool
}

type tasks struct {
	job     *Job
	running []coroutine // by worker
}

func (t *tasks) Run(quota int64) error {
	err := t.job.RunOn(len(t.running), quota, func(w *Worker) {
		c := &t.running[w.ID]
		_, c.paused = c.resume()
	})
	for _, c := range t.running {
		if c.paused || err != nil {
			return err
		}
	}
	return ErrExhausted
}

// Close ends the paused tasks, which may offer a last route.
func (j *Job) Close() (err error) {
	for _, t := range j.tasks {
		if failure := j.RunOn(len(t.running), 0, func(w *Worker) { t.running[w.ID].stop() }); err == nil {
			err = failure
		}
	}
	if err == nil {
		err = j.firstBoundErr()
	}
	return err
}
