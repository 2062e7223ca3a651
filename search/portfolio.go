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

// onSmall runs a strategy on the simplified map, or the planner if the map is too large for it.
func onSmall(j *job.Job, strategy func(m *sim.Map) error) error {
	if err := walk(j, firstWalk); err != nil || j.Done() {
		return err
	}
	if !beam.Fits(j.Map, beamMemory(j)) {
		return planner.Run(j, job.Unlimited)
	}
	return strategy(j.Map.Simplified())
}

func runBeam(j *job.Job) error {
	return onSmall(j, func(m *sim.Map) error { return beam.New(j, m, beamMemory(j)).Run(job.Unlimited) })
}

func runAStar(j *job.Job) error {
	return onSmall(j, func(m *sim.Map) error { return astar.New(j, m, j.Memory).Run(job.Unlimited) })
}

func runAuto(j *job.Job) error {
	return onSmall(j, func(m *sim.Map) error {
		// The larger the mine, the less the planner rests, and the more the beam.
		const cellsPerRest = 3000
		plans := turns{run: planner.New(j).Run, longestRest: 16 * cellsPerRest / (cellsPerRest + 3*max(0, m.Size()-cellsPerRest))}
		beams := turns{run: beam.New(j, m, beamMemory(j)).Run, longestRest: m.Size() / (2 * cellsPerRest)}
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
	})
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
