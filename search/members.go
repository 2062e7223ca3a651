package search

import (
	"github.com/lambdalifter/lifter/search/internal/astar"
	"github.com/lambdalifter/lifter/search/internal/beam"
	"github.com/lambdalifter/lifter/search/internal/greedy"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/novelty"
	"github.com/lambdalifter/lifter/search/internal/planner"
)

// portfolios lists the members that each Strategy stands for, in the order of their turns.
var portfolios = map[Strategy]func(*job.Job) []*member{
	Auto: proofFirst(onSmall(func(j *job.Job) []*member {
		members := []*member{firstWalk(), plannerMember(j), beamMember(j), noveltyMember(j)}
		if astar.EndsSoon(j) {
			return members
		}
		return append(members, astarMember(3))
	})),
	Beam:  onSmall(func(*job.Job) []*member { return []*member{alone(beam.New)} }),
	AStar: proofFirst(onSmall(func(*job.Job) []*member { return []*member{firstWalk(), alone(astar.New)} })),
	Novelty: func(j *job.Job) []*member {
		if !novelty.Fits(j.Map) {
			return []*member{firstWalk(), plannerMember(j)}
		}
		return []*member{firstWalk(), alone(novelty.New)}
	},
	Greedy: func(*job.Job) []*member { return []*member{alone(greedy.New)} },
}

// onSmall keeps members to the mines that can be copied for each state.
func onSmall(members func(*job.Job) []*member) func(*job.Job) []*member {
	return func(j *job.Job) []*member {
		if beam.Fits(j.Map, j.Memory/2) {
			return members(j)
		}
		return []*member{firstWalk(), plannerMember(j)}
	}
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

// smallCells is the size up to which the beam never rests.
const smallCells = 3000

func plannerMember(j *job.Job) *member {
	const nodesPerCell, longestRest = 60, 16
	size := j.Map.Size()
	if len(j.Prefix) > 0 {
		return firstWalk()
	}
	return &member{
		start: func(j *job.Job, memory int64) job.Strategy { return planner.New(j, memory) }, shares: 1,
		quota:       func(slice int64) int64 { return max(slice, nodesPerCell*int64(size)) },
		longestRest: longestRest * smallCells / max(smallCells, 3*size-2*smallCells),
	}
}

func beamMember(j *job.Job) *member {
	return &member{
		start: beam.New, shares: 4,
		quota:       func(slice int64) int64 { return slice },
		longestRest: j.Map.Size() / (2 * smallCells),
	}
}

// noveltyMember takes turns on a small mine that the others have had time to win
// and have not. Most of its wins come soon, so its turns shrink after a while.
// If it wins, it keeps its turns, to shorten the route.
func noveltyMember(j *job.Job) *member {
	const (
		headStart, trialEnd = 4_000_000, 14_000_000 // nodes of the whole job
		manyLambdas         = 100
		shrink              = 4
	)
	if !novelty.Fits(j.Map) {
		return &member{exhausted: true, quota: func(int64) int64 { return 0 }}
	}
	wonHere := false
	return &member{start: novelty.New, shares: 1, quota: func(slice int64) int64 {
		best := j.Best()
		won := job.BeatsAborts(j.Map, best.Route, best.Score)
		if wonHere = wonHere || won && best.Source == novelty.Name; !wonHere && (won || j.Nodes() < headStart) {
			return 0
		}
		if j.Nodes() > trialEnd {
			slice /= shrink
		}
		// Such mines are seldom puzzles, and a growing beard makes every state look new.
		if j.Map.Lambdas() >= manyLambdas || j.Map.Growing() {
			slice /= shrink
		}
		return slice
	}}
}

// astarMember decides for itself how much of its turn a proof is worth.
func astarMember(shares int64) *member {
	return &member{start: astar.NewSparing, shares: shares, quota: func(slice int64) int64 { return slice }}
}

// proofFirst lets A* begin on a mine of any size in which the water ends every
// game within a few steps.
func proofFirst(members func(*job.Job) []*member) func(*job.Job) []*member {
	return func(j *job.Job) []*member {
		if !astar.EndsSoon(j) {
			return members(j)
		}
		return append([]*member{astarMember(1)}, members(j)...)
	}
}
