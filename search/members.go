package search

import (
	"github.com/lambdalifter/lifter/search/internal/astar"
	"github.com/lambdalifter/lifter/search/internal/beam"
	"github.com/lambdalifter/lifter/search/internal/custom"
	"github.com/lambdalifter/lifter/search/internal/greedy"
	"github.com/lambdalifter/lifter/search/internal/harvest"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/novelty"
	"github.com/lambdalifter/lifter/search/internal/planner"
	"github.com/lambdalifter/lifter/sim"
)

// portfolios lists the members that each Strategy stands for, in the order of their
// turns. A member that is of no use on the job's mine is nil.
var portfolios = map[Strategy]func(*job.Job) []*member{
	Auto: func(j *job.Job) []*member {
		if astar.EndsSoon(j) { // a proof may then come at once, on a mine of any size
			return []*member{astarMember(1), firstWalk(), plannerMember(j), beamMember(j)}
		}
		return append(anySize(j), beamMember(j), noveltyMember(j), ifSmall(j, astarMember(3)))
	},
	Beam: func(j *job.Job) []*member { return ifFits(j, isSmall(j), alone(beam.New)) },
	AStar: func(j *job.Job) []*member {
		return ifFits(j, isSmall(j) || astar.EndsSoon(j), firstWalk(), alone(astar.New))
	},
	Novelty: func(j *job.Job) []*member { return ifFits(j, novelty.Fits(j.Map), firstWalk(), alone(novelty.New)) },
	Greedy:  func(*job.Job) []*member { return []*member{alone(greedy.New)} },
}

// anySize lists the members that can play a mine of any size.
func anySize(j *job.Job) []*member { return []*member{firstWalk(), harvestMember(j), plannerMember(j)} }

// ifFits returns the members if they fit the mine, and otherwise some that do.
func ifFits(j *job.Job, fits bool, members ...*member) []*member {
	if !fits {
		return anySize(j)
	}
	return members
}

// evaluatedBy is the portfolio for a user's own evaluation.
func evaluatedBy(evaluate func(*sim.Game) int) func(*job.Job) []*member {
	return func(*job.Job) []*member {
		return []*member{alone(func(j *job.Job, memory int64) job.Strategy { return custom.New(j, memory, evaluate) })}
	}
}

// isSmall reports whether the mine can be copied for each state. That holds well beyond smallCells.
func isSmall(j *job.Job) bool { return beam.Fits(j.Map, j.Memory/3) }

func ifSmall(j *job.Job, m *member) *member {
	if !isSmall(j) {
		return nil
	}
	return m
}

// alone is a member that never hands over.
func alone(start func(*job.Job, int64) job.Strategy) *member {
	return &member{start: start, shares: 1, quota: func(int64) int64 { return job.Unlimited }}
}

// firstWalk gives an answer at once.
func firstWalk() *member {
	const nodes = 20_000
	return &member{start: greedy.New, quota: func(int64) int64 { return nodes }}
}

// The beam does best on small mines, and the planner on large ones. Whichever is
// the weaker sits out up to so many rounds after finding nothing better.
const (
	smallCells   = 3000 // a mine is small up to so many cells
	smallLambdas = 250  // and so many lambdas
	longestRest  = 16
	shortRest    = 2
	restInAFlood = 6 // beside the harvest
)

func plannerMember(j *job.Job) *member {
	const nodesPerCell = 60
	size := j.Map.Size()
	m := &member{start: planner.New, shares: 1, quota: func(slice int64) int64 { return max(slice, nodesPerCell*int64(size)) }}
	m.longestRest = longestRest * smallCells / max(smallCells, 3*size-2*smallCells)
	if harvestMember(j) != nil {
		m.quota, m.longestRest = wholeSlice, restInAFlood
	} else if j.Map.Lambdas() > smallLambdas {
		m.longestRest = min(m.longestRest, shortRest)
	}
	return m
}

// harvestMember plays mines that flood fast, unless they are so small that the beam does it better.
func harvestMember(j *job.Job) *member {
	const leastCells = 1000
	if j.Map.Size() < leastCells || !harvest.Suits(j.Map) {
		return nil
	}
	return &member{start: harvest.New, shares: 2, quota: func(slice int64) int64 { return 2 * slice }}
}

func beamMember(j *job.Job) *member {
	rest := j.Map.Size() / (2 * smallCells)
	if harvestMember(j) != nil {
		rest = longestRest
	} else if j.Map.Lambdas() > smallLambdas {
		rest = max(rest, shortRest)
	}
	return ifSmall(j, &member{start: beam.New, shares: 4, quota: wholeSlice, longestRest: rest})
}

func wholeSlice(slice int64) int64 { return slice }

func noveltyMember(j *job.Job) *member {
	if !novelty.Fits(j.Map) {
		return nil
	}
	turns := &noveltyTurns{job: j, slices: puzzleSlices}
	return &member{start: turns.start, shares: 1, quota: turns.quota}
}

// astarMember decides for itself how much of its turn a proof is worth.
func astarMember(shares int64) *member {
	return &member{start: astar.NewSparing, shares: shares, quota: wholeSlice}
}
