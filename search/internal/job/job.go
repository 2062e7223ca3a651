// Package job is what all strategies share while they solve one map: the work
// budget, the workers, and the best route so far.
//
// Under a node budget a job is repeatable for any number of workers. Each worker
// then has a fixed share of the nodes and sees the others' routes only at
// meetings, which it attends after fixed amounts of its own work. A strategy
// keeps that promise by sharing nothing between workers except through Offer and
// Best, by drawing only on Worker.Rand, and by never reading the clock.
package job

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// Unlimited is a quota that never runs out.
const Unlimited = math.MaxInt64 / 2

// Solution is a route with its score. The route is never changed, and has no final Stop.
type Solution struct {
	Route  sim.Route
	Score  int
	Source string // the strategy that found it
}

// Moves are the commands that take a step. A search stores a move as its index, in three bits.
var Moves = [...]sim.Move{sim.Left, sim.Right, sim.Up, sim.Down, sim.Wait, sim.Shave}

// BeatsAborts reports whether a route on m scores more than stopping with every
// lambda would, which only a win does. Every win does, if it needs all the lambdas.
func BeatsAborts(m *sim.Map, route sim.Route, score int) bool {
	return score+len(route) > sim.AbortPoints*m.Lambdas()
}

// Strategy is one way of searching a job.
type Strategy interface {
	// Run searches for about quota nodes, going on where the last run stopped. It
	// returns ErrExhausted once further runs would be of no use.
	Run(quota int64) error
}

// ErrExhausted is how a strategy says that it has nothing more to try.
var ErrExhausted = errors.New("the strategy has nothing more to try")

// Config describes a job.
type Config struct {
	Map       *sim.Map
	Prefix    sim.Route // every route begins with these moves, which leave the game in play
	Partial   bool      // Map is only a part of the mine, so no bound on it holds for the mine
	Weights   heuristic.Weights
	Workers   int
	Seed      uint64
	Budget    int64 // nodes; 0 leaves it to the context
	Memory    int64 // bytes that the strategies may hold between them
	OnImprove func(s Solution, nodes int64)
}

// Job is one map being solved, or one Player's part in that.
type Job struct {
	Config
	*shared
	workers []*Worker
	nodes   atomic.Int64
	meeting meeting
	turnEnd int64  // the nodes at which the workers wait for another turn
	pause   func() // waits for it
}

// shared is what the players of a job have in common.
type shared struct {
	ctx    context.Context
	start  *sim.Game // after the prefix; never played
	total  atomic.Int64
	first  firstBound
	halted atomic.Bool // a worker failed, or the best route is optimal

	mu    sync.Mutex
	best  atomic.Pointer[Solution]
	bound int
}

// New starts a job whose best route is to stop after the prefix.
func New(ctx context.Context, c Config) *Job {
	s := &shared{ctx: ctx, bound: math.MaxInt, start: sim.NewGame(c.Map)}
	for _, move := range c.Prefix {
		s.start.Step(move)
		s.start.Forget()
	}
	s.best.Store(&Solution{c.Prefix, s.start.Score(), "prefix"})
	return newJob(c, s, 0)
}

func newJob(c Config, s *shared, stream uint32) *Job {
	j := &Job{Config: c, shared: s, turnEnd: Unlimited}
	j.meeting.over.L = &s.mu
	for id := range c.Workers {
		j.workers = append(j.workers, &Worker{
			ID: id, Rand: rand.New(rand.NewPCG(c.Seed, uint64(stream)<<32|uint64(id))), job: j, own: s.best.Load(),
		})
	}
	return j
}

// Start returns a new game at the end of the prefix, with no history.
func (j *Job) Start() *sim.Game { return j.start.Clone() }

// Best returns the best solution that has been published.
func (j *Job) Best() Solution { return *j.best.Load() }

// Nodes returns the work done so far, without that of other players.
func (j *Job) Nodes() int64 { return j.nodes.Load() }

// TotalNodes returns the work done so far, with that of all players.
func (j *Job) TotalNodes() int64 { return j.total.Load() }

// count adds work, and returns Nodes.
func (j *Job) count(nodes int64) int64 {
	j.total.Add(nodes)
	return j.nodes.Add(nodes)
}

// Bound returns the lowest upper bound on the score that has been proved.
func (j *Job) Bound() int {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.bound
}

// BoundAllowsAWin reports whether the bound is above what stopping with every lambda would score.
func (j *Job) BoundAllowsAWin() bool { return j.Bound() > sim.AbortPoints*j.Map.Lambdas() }

// Prove records that no route scores more than bound. The job is done once the
// best route reaches it. Under a node budget, call it between runs.
func (j *Job) Prove(bound int) {
	if j.Partial {
		bound = sim.WinPoints * j.Map.Lambdas()
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.bound = min(j.bound, bound)
	j.publish(j.best.Load())
}

// Done reports whether time or budget is up, or nothing better can be found.
func (j *Job) Done() bool {
	return j.interrupted() || j.Budget > 0 && j.TotalNodes() >= j.Budget
}

func (j *Job) interrupted() bool { return j.halted.Load() || j.ctx.Err() != nil }

// publish makes s the best solution if it is better. The caller holds j.mu.
func (j *Job) publish(s *Solution) {
	if s.Score > j.best.Load().Score {
		j.best.Store(s)
		if j.OnImprove != nil {
			j.OnImprove(*s, j.TotalNodes())
		}
	}
	if j.best.Load().Score >= j.bound {
		j.halted.Store(true)
	}
}

// Run calls work once for each worker, in parallel, and waits. Between them the
// workers may spend about quota nodes. A panic halts the job and is returned as
// an error; the best route so far stays.
func (j *Job) Run(quota int64, work func(*Worker)) error { return j.RunOn(j.Workers, quota, work) }

// RunAlone is Run with the first worker only.
func (j *Job) RunAlone(quota int64, work func(*Worker)) error { return j.RunOn(1, quota, work) }

// Fit returns how many workers have room in memory if each needs so many bytes. One always has.
func (j *Job) Fit(memory, each int64) int { return int(max(min(int64(j.Workers), memory/each), 1)) }

// RunOn is Run with the first count workers only.
func (j *Job) RunOn(count int, quota int64, work func(*Worker)) error {
	workers := j.workers[:count]
	if j.Budget > 0 {
		quota = min(quota, j.Budget-j.TotalNodes())
	}
	j.meeting.members = len(workers)
	for _, w := range workers {
		w.begin(quota, len(workers))
	}
	j.allot()
	var group errgroup.Group
	for _, w := range workers[1:] {
		group.Go(func() error { return j.guard(w, work) })
	}
	if err := j.guard(workers[0], work); err != nil {
		_ = group.Wait() // the first failure is the one reported
		return err
	}
	return group.Wait()
}

func (j *Job) guard(w *Worker, work func(*Worker)) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			j.halted.Store(true)
			err = fmt.Errorf("worker %d panicked: %v\n%s", w.ID, cause, debug.Stack())
		}
	}()
	defer func() {
		j.count(w.unreported)
		w.unreported = 0
		j.attend(true)
	}()
	work(w)
	return nil
}

// Close waits for the first bounds unless time is up, and returns their failure.
func (j *Job) Close() error { return j.firstBoundErr() }
