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
// 20 steps, and where the order of many lambdas is hard in itself.
package astar

import (
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// maxCells is the size of the largest mine, or window of one, that is searched.
const maxCells = 100_000

// windowBytes is the most memory for the window of a larger mine, whose copies need the rest.
const windowBytes = 128 << 20

// Search is the proof search of one job. It can be run in several turns.
type Search struct {
	job      *job.Job
	memory   int64
	team     *team // made in the first turn
	progress progress

	turnovers int // of the table, before this pass
}

// New prepares to search in about this many bytes.
func New(j *job.Job, memory int64) job.Strategy {
	return &Search{job: j, memory: memory, progress: newProgress(j.Bound())}
}

// Run searches for about quota nodes, and tells the job what it has proved.
func (s *Search) Run(quota int64) error {
	if s.team == nil {
		start, err := s.start()
		if err != nil {
			return err
		}
		if s.job.Map.Size() > maxCells {
			s.memory = min(s.memory, windowBytes)
		}
		s.team = newTeam(s.job, start, s.memory)
	}
	for until := s.job.Nodes() + quota; !s.job.Done() && s.job.Nodes() < until; {
		if err := s.pass(until - s.job.Nodes()); err != nil {
			return err
		}
	}
	return nil
}

// Trial returns the nodes that are worth spending on a job before any other search.
func Trial(j *job.Job) int64 {
	const shortGameTrial = 400_000
	if EndsSoon(j) {
		return shortGameTrial
	}
	return 0
}

// Forecast estimates the nodes of the whole proof. A proof of a game that ends
// soon counts as free unless it is long, since no other search has much to find there.
func (s *Search) Forecast() float64 {
	const shortGameNodes = 4_000_000
	p := s.progress
	p.spent = s.job.Nodes() // with the pass that is under way
	nodes := p.forecast(s.job.Bound() - s.job.Best().Score)
	if nodes < shortGameNodes && EndsSoon(s.job) {
		return 0
	}
	return nodes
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

// pass goes on with the current pass for about quota nodes. It starts from the
// root again, and the table takes it back to where it stopped.
func (s *Search) pass(quota int64) error {
	const maxTurnovers = 16 // in one pass; by then the table forgets as fast as it learns
	j, p := s.job, &s.progress
	nodes := j.Nodes()
	bound, done, err := s.team.search(p.target(j.Bound(), j.Best().Score), min(quota, p.stretch()), p.spent)
	p.spent += j.Nodes() - nodes
	switch turnovers := s.team.table.turnovers(); {
	case err != nil:
		return err
	case done:
		j.Prove(bound)
		p.finish(j.Bound())
		s.turnovers = turnovers
	case turnovers > s.turnovers+maxTurnovers:
		return job.ErrExhausted
	default:
		p.pause()
	}
	return nil
}
