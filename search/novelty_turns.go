package search

import (
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/novelty"
	"github.com/lambdalifter/lifter/sim"
)

// In nodes of the whole job.
const (
	noveltyHeadStart = 4_000_000  // what the other searches get first
	noveltyTrialEnd  = 14_000_000 // most of its wins come before this
	puzzleHeadStart  = 2_500_000  // the same two, in a mine that looks like a puzzle
	puzzleTrialEnd   = 30_000_000
)

const (
	manyLambdas   = 100
	stallRatio    = 16 // of all nodes to those before the others' last gain
	puzzleSlices  = 16 // in its first turns on a puzzle
	fewestSlices  = 2
	noveltyShrink = 4
)

// noveltyTurns sizes the turns of the novelty search. It plays a small mine that
// the others have had time to win and have not. If it wins, it keeps its turns,
// to shorten the route.
type noveltyTurns struct {
	job      *job.Job
	search   job.Strategy
	slices   int64 // in a turn on a puzzle
	wonHere  bool
	lambdas  int   // the most that a best route has taken
	lastGain int64 // the job's nodes when another search last took more
}

func (t *noveltyTurns) start(j *job.Job, memory int64) job.Strategy {
	t.search = novelty.New(j, memory)
	return t
}

// Run plays a turn. After a win or the trial, a turn that gains nothing halves the next ones.
func (t *noveltyTurns) Run(quota int64) error {
	before := t.job.Best().Score
	err := t.search.Run(quota)
	best := t.job.Best()
	t.wonHere = job.BeatsAborts(t.job.Map, best.Route, best.Score)
	if (t.wonHere || t.job.Nodes() > puzzleTrialEnd) && best.Score == before {
		t.slices = max(t.slices/2, fewestSlices)
	}
	return err
}

func (t *noveltyTurns) quota(slice int64) int64 {
	j, best := t.job, t.job.Best()
	won := job.BeatsAborts(j.Map, best.Route, best.Score)
	if lambdas := (best.Score + len(best.Route)) / sim.AbortPoints; !won && lambdas > t.lambdas {
		if t.lambdas = lambdas; best.Source != novelty.Name {
			t.lastGain = j.Nodes()
		}
	}

	// Such mines are seldom puzzles, and a growing beard makes every state look new.
	unsuited := j.Map.Lambdas() >= manyLambdas || j.Map.Growing()
	switch {
	case won && !t.wonHere:
		return 0
	case !unsuited && t.looksLikeAPuzzle():
		return slice * t.slices
	case !t.wonHere && j.Nodes() < noveltyHeadStart:
		return 0
	case j.Nodes() > noveltyTrialEnd:
		slice /= noveltyShrink
	}
	if unsuited {
		slice /= noveltyShrink
	}
	return slice
}

// looksLikeAPuzzle reports whether the other searches stalled long ago, although the bound allows a win.
func (t *noveltyTurns) looksLikeAPuzzle() bool {
	j := t.job
	stalled := j.Nodes() > max(puzzleHeadStart, stallRatio*t.lastGain)
	return stalled && j.BoundAllowsAWin()
}
