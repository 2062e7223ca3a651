package search

import (
	"github.com/lambdalifter/lifter/search/internal/astar"
	"github.com/lambdalifter/lifter/search/internal/beam"
	"github.com/lambdalifter/lifter/search/internal/greedy"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/planner"
	"github.com/lambdalifter/lifter/sim"
)

var strategies = map[Strategy]func(*job.Job) error{
	Auto:   runAuto,
	Beam:   runBeam,
	AStar:  runAStar,
	Greedy: runGreedy,
}

// The portfolio takes turns in slices of nodes that double up to a limit.
const (
	firstSlice = 16_000
	lastSlice  = 512_000

	// A* costs a few times more for each point by which it lowers the bound, so
	// it gets equal turns only within this many points of a proof.
	proofGap = 5
	// Further off it gets this small a part, which still finishes mines with few states.
	idleShare = 32

	// A mine with more cells than this gets the planner too.
	plannerCells = 2500
)

func runGreedy(j *job.Job) error {
	return j.RunAlone(job.Unlimited, func(w *job.Worker) { greedy.Walk(j.Map, w) })
}

// beamMemory is what each worker's beam may hold.
func beamMemory(j *job.Job) int64 { return j.Memory / 2 / int64(j.Workers) }

// small returns j's map as the beam and A* search it, or nil if it is too large for them.
func small(j *job.Job) *sim.Map {
	if !beam.Fits(j.Map, beamMemory(j)) {
		return nil
	}
	return j.Map.Simplified()
}

func runBeam(j *job.Job) error {
	m := small(j)
	if m == nil {
		return planner.Run(j, job.Unlimited)
	}
	return beam.New(j, m, beamMemory(j)).Run(job.Unlimited)
}

func runAStar(j *job.Job) error {
	m := small(j)
	if m == nil {
		return planner.Run(j, job.Unlimited)
	}
	if err := runGreedy(j); err != nil || j.Done() {
		return err
	}
	return astar.New(j, m, j.Memory).Run(job.Unlimited)
}

func runAuto(j *job.Job) error {
	m := small(j)
	if m == nil {
		return planner.Run(j, job.Unlimited)
	}
	if err := runGreedy(j); err != nil {
		return err
	}
	beams := beam.New(j, m, beamMemory(j))
	var proof *astar.Search
	for slice := int64(firstSlice); !j.Done(); slice = min(2*slice, lastSlice) {
		if err := beams.Run(slice); err != nil || j.Done() {
			return err
		}
		if proof == nil {
			proof = astar.New(j, m, j.Memory/2)
		}
		quota := slice
		if j.Bound()-j.Best().Score > proofGap {
			quota = max(slice/idleShare, firstSlice/2)
		}
		if err := proof.Run(quota); err != nil {
			return err
		}
	}
	return nil
}
