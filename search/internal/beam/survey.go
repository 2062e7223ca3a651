package beam

import (
	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// survey is what the last flood fill found in a state or in an ancestor.
type survey struct {
	penalty     int32
	losses      int32 // lambdas cut off, and one more if there can be no win
	water       int32 // the level at the time
	stale       int8  // steps since the first change that it has not seen
	exitBlocked bool  // a pass that keeps the exit clear found something in front of the lift
}

// surveyor finds out what is cut off in a game, and puts a price on it.
type surveyor struct {
	game  *sim.Game
	reach *heuristic.Reach
	costs *costs
	spec  *spec
}

// draw picks how much the surveys of a pass expect the robot to manage.
func (v *surveyor) draw(d dice) {
	const (
		ignorePushedOneIn = 3
		maxRowsAboveWater = 2 // that count as flooded already
	)
	m := v.game.Map()
	v.reach.Hopeful = d.oneIn(ignorePushedOneIn)
	v.reach.Dive = min(m.Settings().Waterproof/2, m.Height())
	if m.Settings().Flooding > 0 {
		v.reach.Dive -= d.upTo(v.reach.Dive + maxRowsAboveWater)
	}
}

// calibrate stops following pushed rocks if that finds a loss at the very start
// of a pass, where it is likely to be wrong.
func (v *surveyor) calibrate(goals []sim.Pos) {
	if !v.reach.Hopeful {
		found := v.reach.Survey(v.game, goals)
		v.reach.Hopeful = len(found.Lost) > 0 || found.LiftLost
	}
}

// survey also returns the goals that are cut off, and whether the pass can still win.
func (v *surveyor) survey(goals []sim.Pos) (s survey, cutOff []sim.Pos, winnable bool) {
	g, m := v.game, v.game.Map()
	found := v.reach.Survey(g, goals)
	lost := m.Lambdas() - g.Collected() - lambdasAmong(g, goals) + lambdasAmong(g, found.Lost)
	s = survey{penalty: int32(lost) * v.costs.lost, losses: int32(lost), water: int32(g.WaterLevel())}
	winnable = v.spec.endsAtLift && !found.LiftLost && (lost == 0 || g.At(m.Lift()) == sim.OpenLift)
	if winnable {
		s.penalty += int32(found.Exit) * v.costs.exit
		if s.exitBlocked = v.spec.keepsExitClear && found.Exit > 0; s.exitBlocked {
			s.penalty += v.costs.noWin / 2
		}
	} else {
		s.penalty += v.costs.noWin
		s.losses++
	}
	if v.costs.beardRoom > 0 {
		s.penalty += int32(v.reach.BeardRoom(g)) * v.costs.beardRoom
	}
	return s, found.Lost, winnable
}

// lambdasAmong counts the goals that are neither razors nor waypoints.
func lambdasAmong(g *sim.Game, goals []sim.Pos) int {
	n := 0
	for _, p := range goals {
		if c := g.At(p); c == sim.Lambda || c == sim.HigherOrderRock {
			n++
		}
	}
	return n
}
