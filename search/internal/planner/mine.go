package planner

import (
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/region"
	"github.com/lambdalifter/lifter/sim"
)

// mine is what all workers know of the job. It changes only between rounds.
type mine struct {
	*grid.Terrain
	tune    *tuning
	prefix  sim.Route
	opening sim.Snapshot // the game after the prefix, from which every plan starts
	start   sim.Pos      // the robot then
	score   int          // and the score
	lambdas int          // that are still to be had then

	fence   *grid.Fence   // nil if the beards cannot be kept in
	getaway []step        // leads from the opening to where the fence was drawn
	jumps   *region.Jumps // nil without trampolines
	leftOut grid.CellSet  // for want of razors

	rooms      []region.Room
	tasks      []task
	answers    answers
	roomEffort int64 // the nodes that a crossing now gets

	premium int // see plan.worth
}

// winBonus returns what reaching the lift with every lambda adds to the score.
func (m *mine) winBonus() int { return (sim.WinPoints - sim.AbortPoints) * m.Lambdas() }

// cursor returns the place before steps, which begin at the opening.
func (m *mine) cursor(steps []step) cursor { return cursor{rest: steps, robot: m.start} }
