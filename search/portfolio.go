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
	Auto:   onSmall(runAuto),
	Beam:   onSmall(runBeam),
	AStar:  onSmall(runAStar),
	Greedy: func(j *job.Job) error { return walk(j, job.Unlimited) },
}

const (
	// firstWalk is the quota of the greedy walk that gives a first answer.
	firstWalk = 20_000

	// The portfolio takes turns, in slices of nodes that double up to a limit.
	firstSlice = 16_000
	lastSlice  = 512_000
	// The planner's turn is long enough to build a whole route.
	plannerPerCell = 60
	// Up to smallCells the planner sits out as many as plannerRest rounds, and the
	// beam none. The larger the mine, the less the planner rests and the more the beam.
	smallCells  = 3000
	plannerRest = 16

	// A* costs a few times more for each point by which it lowers the bound, so
	// it gets full turns only within this many points of a proof. Further off it
	// gets a small part of one, which still finishes mines with few states.
	proofGap  = 4
	idleShare = 32
)

func walk(j *job.Job, quota int64) error {
	return j.RunAlone(quota, func(w *job.Worker) { greedy.Walk(j.Map, w) })
}

// beamMemory is what each worker's beam may hold.
func beamMemory(j *job.Job) int64 { return j.Memory / 2 / int64(j.Workers) }

// onSmall makes a strategy of one for simplified small mines. Larger mines get the planner.
func onSmall(strategy func(j *job.Job, m *sim.Map) error) func(*job.Job) error {
	return func(j *job.Job) error {
		if beam.Fits(j.Map, beamMemory(j)) {
			return strategy(j, j.Map.Simplified())
		}
		if err := walk(j, firstWalk); err != nil || j.Done() {
			return err
		}
		return planner.Run(j, job.Unlimited)
	}
}

func runBeam(j *job.Job, m *sim.Map) error { return beam.New(j, m, beamMemory(j)).Run(job.Unlimited) }

func runAStar(j *job.Job, m *sim.Map) error {
	if err := walk(j, firstWalk); err != nil || j.Done() {
		return err
	}
	return astar.New(j, m, j.Memory).Run(job.Unlimited)
}

func runAuto(j *job.Job, m *sim.Map) error {
	if err := walk(j, firstWalk); err != nil || j.Done() {
		return err
	}
	plans := turns{run: planner.New(j).Run, longestRest: plannerRest * smallCells / max(smallCells, 3*m.Size()-2*smallCells)}
	beams := turns{run: beam.New(j, m, beamMemory(j)).Run, longestRest: m.Size() / (2 * smallCells)}
	var proof *astar.Search
	for slice := int64(firstSlice); !j.Done(); slice = min(2*slice, lastSlice) {
		if err := plans.take(j, max(slice, plannerPerCell*int64(m.Size()))); err != nil {
			return err
		}
		if err := beams.take(j, slice); err != nil || j.Done() {
			return err
		}
		if proof == nil {
			proof = astar.New(j, m, j.Memory/3)
		}
		quota := slice
		if j.Bound()-j.Best().Score > proofGap {
			quota /= idleShare
		}
		if err := proof.Run(quota); err != nil {
			return err
		}
	}
	return nil
}

// turns lets a strategy sit out more and more rounds while it finds nothing better.
type turns struct {
	run         func(quota int64) error
	longestRest int
	rest, idle  int // rounds to sit out after a turn, and those still left
}

func (t *turns) take(j *job.Job, quota int64) error {
	if t.idle > 0 || j.Done() {
		t.idle--
		return nil
	}
	before := j.Best().Score
	err := t.run(quota)
	t.rest = min(3*t.rest+2, t.longestRest)
	if j.Best().Score > before {
		t.rest = 0
	}
	t.idle = t.rest
	return err
}
