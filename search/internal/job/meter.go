package job

import "cmp"

// ticksPerNode converts ticks to nodes. A tick is about what it takes to look at one
// cell and its neighbours.
const ticksPerNode = 24

// TicksPerChange is the work of changing one cell, and perhaps of undoing that.
const TicksPerChange = 3

// Meter counts one worker's work in pieces smaller than a node.
type Meter struct {
	Worker *Worker
	ticks  int
	nodes  int64
}

// Tick counts n ticks of work.
func (m *Meter) Tick(n int) { m.ticks += n }

// Spend counts n nodes of work.
func (m *Meter) Spend(n int64) { m.ticks += int(n) * ticksPerNode }

// Going charges the ticks so far to the worker, and reports whether to go on.
func (m *Meter) Going() bool {
	nodes := m.ticks / ticksPerNode
	m.ticks -= nodes * ticksPerNode
	m.nodes += int64(nodes)
	return m.Worker.Spend(nodes)
}

// Nodes returns the work charged so far.
func (m *Meter) Nodes() int64 { return m.nodes }

// Tasks returns a strategy that runs task once on each of count workers, for as long as its first run lasts.
func (j *Job) Tasks(count int, task func(*Meter)) Strategy { return tasks{j, count, task} }

type tasks struct {
	job   *Job
	count int
	task  func(*Meter)
}

func (t tasks) Run(quota int64) error {
	return cmp.Or(t.job.RunOn(t.count, quota, func(w *Worker) { t.task(&Meter{Worker: w}) }), ErrExhausted)
}
