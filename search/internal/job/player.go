package job

import (
	"fmt"
	"runtime/debug"
)

// Player has one strategy play a job in turns. The strategy need not know of them: it is
// run without a quota, and its workers wait inside Spend from the end of one turn to the next.
//
// The strategy gets a job of its own, with its own workers and its own count of nodes,
// which shares the best route, the bound and the budget with all the others.
type Player struct {
	job      *Job
	start    func(*Job) Strategy
	strategy Strategy      // while it runs
	resume   chan struct{} // nil before the first turn
	turnOver chan error    // nil for a pause, or why the strategy has ended
}

// NewPlayer returns a player that calls start in its first turn. Players with
// different streams draw different random numbers.
func (j *Job) NewPlayer(stream uint32, start func(*Job) Strategy) *Player {
	p := &Player{job: newJob(j.Config, j.shared, stream), start: start, turnOver: make(chan error)}
	p.job.pause = func() {
		p.turnOver <- nil
		<-p.resume
	}
	return p
}

// Play lets the strategy work for about so many nodes, while no other player does. After an
// error, which is ErrExhausted if the strategy has merely ended, it must not be called again.
//
// Once the job is done, each player that has begun needs a last turn. It then ends,
// and may offer a last route.
func (p *Player) Play(nodes int64) error {
	p.job.turnEnd = p.job.Nodes() + nodes
	if p.Begun() {
		p.resume <- struct{}{}
	} else {
		p.resume = make(chan struct{})
		go func() { p.turnOver <- p.run() }()
	}
	return <-p.turnOver
}

func (p *Player) run() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			p.job.halted.Store(true)
			err = fmt.Errorf("a strategy panicked: %v\n%s", cause, debug.Stack())
		}
		p.strategy = nil // frees its memory
	}()
	p.strategy = p.start(p.job)
	for !p.job.Done() {
		if err := p.strategy.Run(Unlimited); err != nil {
			return err
		}
	}
	return ErrExhausted
}

// Begun reports whether the player has had a turn.
func (p *Player) Begun() bool { return p.resume != nil }

// Nodes returns the work of all its turns.
func (p *Player) Nodes() int64 { return p.job.Nodes() }

// Prover is a Strategy that can end the job by proving the best route optimal.
type Prover interface {
	// Forecast estimates the nodes of the whole proof. It is called between turns.
	Forecast() float64
}

// CanProveWithin reports whether the strategy is a Prover that expects to need no more nodes in all.
func (p *Player) CanProveWithin(nodes int64) bool {
	prover, ok := p.strategy.(Prover)
	return ok && prover.Forecast() <= float64(nodes)
}
