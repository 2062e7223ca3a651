// Package astar proves routes optimal, by iterative-deepening A* with a table.
//
// A pass asks whether any route scores more than a target. It searches depth
// first, and drops a move as soon as heuristic.Bound puts it at or under the
// target. A pass that finds no such route lowers the job's bound, and the next
// has a lower target, until the bound meets the best route.
//
// Most states differ only in earth dug and rocks moved in parts of the mine that
// no longer matter. So a finished search returns its reasons: the facts about
// earth, rocks and beards that any step in it depended on. The table applies its
// result to every state that agrees on those, whatever the rest of the mine holds.
//
// A pass costs about 1.7 times more for each point by which its target is lower.
// So the search fails where rocks or beards cost the best route more than about
// 25 steps, and where the order of many lambdas is hard in itself.
package astar

import (
	"math"

	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// maxCells is the size of the largest mine, or window of one, that is searched.
const maxCells = 100_000

// Search is the proof search of one job. It can be run in several turns.
type Search struct {
	job     *job.Job
	memory  int64
	sparing bool
	team    *team // made in the first turn

	stride     int        // points by which a pass lowers the bound
	spent      int64      // nodes
	passes     []finished // the first stands for the start
	turnovers  int        // of the table, before this pass
	best       int        // the job's score, as last seen
	improvedAt int64      // the job's nodes when that was new
}

// finished is a pass that came to its end.
type finished struct {
	bound int
	spent int64 // by all passes up to this one
}

// New prepares to search in about this many bytes.
func New(j *job.Job, memory int64) job.Strategy {
	return &Search{job: j, memory: memory, stride: leastStride, passes: []finished{{bound: j.Bound()}}}
}

// NewSparing is New for a search that shares the time with others. It takes a
// small part of each quota until a proof is in reach, and then several times the quota.
func NewSparing(j *job.Job, memory int64) job.Strategy {
	s := New(j, memory).(*Search)
	s.sparing = true
	return s
}

// Run searches for about quota nodes, and tells the job what it has proved.
func (s *Search) Run(quota int64) error {
	if s.team == nil {
		start, err := s.start()
		if err != nil {
			return err
		}
		s.team = newTeam(s.job, start, s.memory)
	}
	for began := s.spent; !s.job.Done(); {
		turn := s.turn(quota)
		if s.spent-began >= turn {
			break
		}
		if err := s.pass(turn - (s.spent - began)); err != nil {
			return err
		}
	}
	return nil
}

// turn returns the nodes that the search takes of a turn with this quota.
func (s *Search) turn(quota int64) int64 {
	const idleShare, eagerShare, shortGameNodes = 32, 12, 400_000
	switch {
	case !s.sparing:
		return quota
	case s.spent < shortGameNodes && EndsSoon(s.job):
		return shortGameNodes
	case s.inReach():
		return quota * eagerShare
	}
	return quota / idleShare
}

// EndsSoon reports whether the water ends every game of a job within so few steps
// that a proof is likely to be quick, however large the mine.
func EndsSoon(j *job.Job) bool {
	const fewSteps = 32
	return j.LastStep() <= fewSteps && j.LastStep() < j.Map.StepLimit()
}

// start returns the game to search, after the prefix. One that ends soon is played in a window.
func (s *Search) start() (*sim.Game, error) {
	var cut *sim.Map
	if EndsSoon(s.job) {
		var err error
		if cut, err = cutOut(s.job.Map, s.job.LastStep()); err != nil {
			return nil, err
		}
	}
	if cut == nil && s.job.Map.Size() > maxCells {
		return nil, job.ErrExhausted
	}
	if cut == nil {
		return s.job.Start(), nil
	}
	g := sim.NewGame(cut)
	for _, move := range s.job.Prefix {
		g.Step(move)
	}
	g.Forget()
	return g, nil
}

// Strides adapt so that each pass costs a few times what all before it did.
const (
	leastStride  = 2
	slowGrowth   = 2    // a pass that multiplies the nodes by less doubles the stride
	fastGrowth   = 16   // one that multiplies them by more is given up for half the stride
	trivialNodes = 2000 // growth below this many says nothing
	firstNodes   = 60_000
	maxTurnovers = 16 // of the table in one pass; then it forgets more than it learns
)

// pass goes on with the current pass for about quota nodes. It starts from the
// root again, and the table takes it back to where it stopped.
func (s *Search) pass(quota int64) error {
	before := max(s.passes[len(s.passes)-1].spent, trivialNodes)
	if s.stride > leastStride {
		if s.spent >= fastGrowth*before {
			s.stride /= 2
			s.passes = append(s.passes, finished{s.job.Bound(), s.spent})
			return nil
		}
		quota = min(quota, fastGrowth*before-s.spent)
	}
	quota = min(quota, max(s.spent, firstNodes)) // the caches grow between two searches
	nodes := s.job.Nodes()
	bound, done, err := s.team.search(max(s.job.Bound()-s.stride, s.job.Best().Score), quota, s.spent)
	s.spent += s.job.Nodes() - nodes
	switch turnovers := s.team.table.turnovers(); {
	case err != nil:
		return err
	case done:
		s.job.Prove(bound)
		s.passes, s.turnovers = append(s.passes, finished{s.job.Bound(), s.spent}), turnovers
		if s.spent < slowGrowth*before && s.spent > trivialNodes || len(s.passes)%16 == 0 {
			s.stride = min(2*s.stride, s.job.Bound()-s.job.Best().Score+leastStride)
		}
	case turnovers > s.turnovers+maxTurnovers:
		return job.ErrExhausted
	}
	return nil
}

// inReach reports whether the proof should take no more than a few times the
// work that has gone by since the best route last improved.
func (s *Search) inReach() bool {
	const patience = 3
	if best := s.job.Best().Score; best != s.best {
		s.best, s.improvedAt = best, s.job.Nodes()
	}
	return s.forecast() <= patience*float64(s.job.Nodes()-s.improvedAt)
}

// forecast estimates the nodes of the whole proof from their growth for each point so far.
func (s *Search) forecast() float64 {
	const points, usualGrowth = 4, 1.7 // the growth is measured over at least so many points
	last, growth := s.passes[len(s.passes)-1], usualGrowth
	for _, p := range s.passes {
		if p.spent >= trivialNodes && p.bound-last.bound >= points {
			growth = math.Pow(float64(last.spent)/float64(p.spent), 1/float64(p.bound-last.bound))
		}
	}
	gap := s.job.Bound() - s.job.Best().Score
	// A pass that is overdue shows that the growth has become faster.
	overdue := float64(s.spent) * math.Pow(growth, float64(max(0, gap-s.stride)))
	return max(2*overdue, float64(last.spent)*math.Pow(growth, float64(gap)))
}
