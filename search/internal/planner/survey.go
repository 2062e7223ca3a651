package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

// result is how an attempt at a leg ended.
type result uint8

const (
	reached    result = iota
	cutOff            // the goal is gone, drowned or walled in
	partway           // a long way was walked as far as it went
	breathless        // the air will not last; only within a fetch
	tooFar            // any way is longer than the detour allows
	failed            // there seemed to be a way, but it could not be walked
	dying             // the robot has room, but dies or opens the fence whatever it does
	shutIn            // the robot is walled in
)

// What a survey assumes about rocks: that none moves for the robot, that those with room
// behind them can be pushed, or that any can be got out of the way.
var (
	fixedRocks  = grid.Tolls{Push: grid.Blocked, Undermine: grid.Blocked, Loosen: grid.Blocked, Force: grid.Blocked, Overhead: grid.Blocked}
	sureWays    = grid.Tolls{Push: grid.Blocked, Undermine: grid.Blocked, Loosen: grid.Blocked, Force: grid.Blocked, Overhead: grid.Blocked, Slide: 12}
	pushedRocks = grid.Tolls{Push: 2, Undermine: grid.Blocked, Loosen: grid.Blocked, Force: grid.Blocked, Overhead: 4}
	anyRocks    = grid.Tolls{Push: 2, Undermine: 5, Loosen: 7, Force: 7, Overhead: 4}
)

// survey fills the field with distances to goal, until it has found the robot
// and ways up to a little longer. It gives up on ways more than detour longer
// than a straight one.
func survey(gr *grid.Ground, goal sim.Pos, detour int, tolls *grid.Tolls, barred []sim.Pos) result {
	const (
		margin     = 2   // steps
		firstCheck = 256 // cells surveyed before asking whether the robot is shut in
		checkEvery = 1024
	)
	f, robot := &gr.Field, gr.Game.Robot()
	gr.Search(goal, robot, tolls)
	for _, p := range barred {
		f.Bar(p)
	}
	surveyed := func(p sim.Pos) bool { return f.Distance(p) >= 0 }
	found, check := false, firstCheck
	for n := 1; ; n++ {
		q := f.Pop()
		switch {
		case found && (q == sim.NoPos || f.Level() > detour):
			return reached
		case q == sim.NoPos:
			return cutOff
		case q == robot && !found:
			found, detour = true, f.Level()+margin
			if n > firstCheck {
				return reached
			}
		case f.Level() > detour:
			return tooFar
		case n == check && !found:
			// The survey may come into the robot's pocket by a push.
			if tolls.Force == grid.Blocked && !gr.Roomy(robot, n/2) && !slices.ContainsFunc(gr.Filled(), surveyed) {
				return shutIn
			}
			check *= 4
		case n%checkEvery == 0 && !gr.Meter.Going():
			return tooFar
		}
		gr.SpreadTo(q)
	}
}
