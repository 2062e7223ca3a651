// Package search finds high-scoring routes through a mine within a budget.
//
// Solve is the entry point. Its default strategy is a portfolio: a greedy walk
// for a first answer, beam search for good routes, novelty search for puzzles, A* for
// proofs, a planner for mines too large to copy per state, and a harvest for those
// whose lambdas mostly cannot be had. All improve one shared best route, so the search can be stopped at any moment.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

const (
	defaultMemory = 1_000_000_000
	minMemory     = 32_000_000
	maxWorkers    = 1024
)

// Options steer Solve. The zero value is the default.
type Options struct {
	Strategy Strategy // "" is Auto
	Workers  int      // 0 is every core, or one worker under a node budget
	Seed     uint64

	// Nodes, when positive, ends the search after about that much work. Equal
	// options then give the same route on any machine.
	Nodes int64

	// Memory is how many bytes the process should stay under; 0 is 1 GB. The
	// search sizes its tables to leave room for the garbage collector.
	Memory int64

	Weights heuristic.Weights

	// Prefix, if set, is how the route must begin. The score may then be negative,
	// and the bound and the proof hold only for routes that begin so. A prefix
	// that ends the game is the answer as it stands.
	Prefix sim.Route

	// Improve, if set, is a route to start from. The answer never scores less.
	// With a Prefix, it must begin with that.
	Improve sim.Route

	// Evaluate, if set, replaces all of Lifter's own judgement. The search is then a plain
	// beam search: of the states that are equally many steps into the game, it goes on from
	// those that Evaluate rates highest. Values beyond 32 bits count as equal.
	//
	// Each worker calls it with a game of its own, at the same time as the others. It may
	// try moves, but must undo them, and must not keep the game. Strategy must be unset, Auto or
	// Beam, and Weights must be unset.
	Evaluate func(g *sim.Game) int

	// NewEvaluator is Evaluate for an evaluation that needs scratch memory. Each worker calls
	// it once, perhaps at the same time as the others, and alone calls what it returns.
	NewEvaluator func(m *sim.Map) func(g *sim.Game) int

	// OnImprove, if set, hears of each better route. It is called from the
	// workers, one call at a time, and should return quickly.
	OnImprove func(Improvement)
}

// Improvement is a route that beats all before it.
type Improvement struct {
	Route  sim.Route // must not be changed
	Score  int
	Source string // the part of the search that found it, for people to read
	Nodes  int64  // work done so far
}

// Result is the answer of Solve.
type Result struct {
	Route   sim.Route // ends in the lift, at the step limit, or with sim.Stop
	Score   int       // never negative, except after a Prefix
	Bound   int       // no route scores more
	Optimal bool      // Score is proved to equal Bound
	Nodes   int64     // work done, in expanded states or work of like cost
	Played  []Work    // the strategies that had a turn
}

// Work is what one strategy did of a search.
type Work struct {
	Strategy Strategy
	Nodes    int64
}

// Validate reports the first option that is out of range.
func (o Options) Validate() error {
	_, err := o.Strategy.names()
	switch err := cmp.Or(err, o.validateEvaluation()); {
	case err != nil:
		return err
	case o.Workers < 0 || o.Workers > maxWorkers:
		return fmt.Errorf("workers must be from 1 to %d", maxWorkers)
	case o.Nodes < 0:
		return errors.New("nodes cannot be negative")
	case o.Memory != 0 && o.Memory < minMemory:
		return fmt.Errorf("memory must be at least %d MB", minMemory/1_000_000)
	case len(o.Improve) > 0 && !strings.HasPrefix(o.Improve.String(), o.Prefix.String()):
		return errors.New("the route to improve does not begin with the prefix")
	}
	return nil
}

// Solve searches m until ctx ends, the node budget is spent, or the best route
// is proved optimal. The end of ctx is no error. If a worker panics, Solve
// returns the error together with the best route so far.
func Solve(ctx context.Context, m *sim.Map, o Options) (Result, error) {
	if err := o.Validate(); err != nil {
		return Result{}, err
	}
	searched, whole := m, true
	if o.evaluator() == nil {
		searched, whole = o.reduce(m)
	}
	if len(o.Prefix) > 0 {
		if g := playOn(sim.NewGame(searched), o.Prefix, nil); g.Outcome() != sim.Playing {
			return Result{Route: o.Prefix, Score: g.Score(), Bound: g.Score(), Optimal: true}, nil
		}
	}
	j := job.New(ctx, o.config(searched, whole))
	var played []Work
	err := begin(j, o.Improve)
	if err == nil && (whole || !o.tooBusy(searched)) {
		played, err = runPortfolio(j, o.entries(j))
	}
	err = errors.Join(err, j.Close())

	best := j.Best()
	route := slices.Clip(best.Route)
	if len(route) < m.StepLimit() && !wins(searched, best) {
		route = append(route, sim.Stop)
	}
	bound := j.FinalBound()
	return Result{route, best.Score, bound, best.Score >= bound, j.TotalNodes(), played}, err
}

// playOn plays moves until the game ends, and calls seen, if set, after each.
func playOn(g *sim.Game, moves sim.Route, seen func(played int)) *sim.Game {
	for i := 0; i < len(moves) && g.Outcome() == sim.Playing; i++ {
		g.Step(moves[i])
		if g.Forget(); seen != nil {
			seen(i + 1)
		}
	}
	return g
}

// begin gives the job its first bound, and the best place to stop on the route to improve.
func begin(j *job.Job, improve sim.Route) error {
	err := j.RunAlone(job.Unlimited, func(w *job.Worker) {
		if len(improve) == 0 {
			return
		}
		g, best := j.Start(), w.Best()
		playOn(g, improve[len(j.Prefix):], func(played int) {
			if g.Score() > best.Score {
				best.Score, best.Route = g.Score(), improve[:len(j.Prefix)+played]
			}
		})
		w.Offer("the given route", best.Score, best.Route)
	})
	j.ProveFromStart()
	return err
}

// memory is never more than a 32-bit process can address.
func (o Options) memory() int64 { return min(cmp.Or(o.Memory, defaultMemory), math.MaxInt) }

func (o Options) config(m *sim.Map, whole bool) job.Config {
	c := job.Config{
		Map: m, Partial: !whole, Prefix: slices.Clip(o.Prefix), Weights: o.Weights, Workers: o.Workers, Seed: o.Seed, Budget: o.Nodes,
		Memory: o.memory() / 10 * 7, // the rest is for the runtime and for garbage
	}
	if c.Workers == 0 {
		c.Workers = runtime.GOMAXPROCS(0)
		if o.Nodes > 0 {
			c.Workers = 1
		}
	}
	if o.OnImprove != nil {
		c.OnImprove = func(s job.Solution, nodes int64) { o.OnImprove(Improvement{s.Route, s.Score, s.Source, nodes}) }
	}
	return c
}

// wins reports whether s ends in the lift. It replays the route, which may be
// long, only if the lift is open from the start.
func wins(m *sim.Map, s job.Solution) bool {
	if m.At(m.Lift()) == sim.OpenLift {
		return sim.Play(m, s.Route).Outcome() == sim.Win
	}
	return job.BeatsAborts(m, s.Route, s.Score)
}
