package beam

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// waypoints are goals that hold nothing, for work that pays off only much later.
// Each is a cell to visit, or sim.NoPos.
type waypoints [waypointKinds]sim.Pos

const (
	dig   = iota // earth next to a rock
	shave        // a beard, while it is small
	waypointKinds
)

// The odds of the choices of goals.
const (
	frontFromAllOneIn  = 4 // the goal put first may be one that the base takes
	leaveTargetOneIn   = 3 // a pass without waypoints does not look for a blocked target
	spareRazorsOneIn   = 3 // razors that the base does without are goals
	dropWaypointOneIn  = 6 // a waypoint of the base is not taken over
	unpinnedOneIn      = 5 // one that is taken over may change its turn
	shaveOneIn         = 4 // a new waypoint is a beard, whatever the base does
	digWithoutWinOneIn = 4 // otherwise it is earth although beards grow and the base does not win
	digElsewhereOneIn  = 4 // the earth is not near the robot although the base wins
)

// The range of the radius within which earth to dig is looked for.
const minDigRadius, maxDigRadius = 2, 5

// goalChooser picks the goals of one pass, in a game that is at its start.
type goalChooser struct {
	dice      dice
	game      *sim.Game
	spec      *spec
	trace     *baseTrace
	shuffle   *shuffle  // is told which goals come first, and which keeps its turn
	waypoints waypoints // those chosen
}

// choose returns the goals in the base's order, and those at the end of that
// list for which the base has no place. It reuses the trace's list.
func (c *goalChooser) choose() (goals, unplaced []sim.Pos) {
	d, taken := c.dice, c.trace.taken
	goals, unplaced = c.trace.goals, c.trace.goals[taken:]
	d.rng.Shuffle(len(unplaced), func(i, j int) { unplaced[i], unplaced[j] = unplaced[j], unplaced[i] })

	if c.shuffle.Radius > 0 && len(goals) > 0 {
		c.chooseFront(goals, unplaced)
	}
	if c.waypoints == (waypoints{}) && c.trace.turns[dig] == notVisited && !d.oneIn(leaveTargetOneIn) {
		c.putFirst(dig, c.pick(c.unblocksTarget))
	}
	if c.waypoints[shave] == sim.NoPos && (!c.game.Map().Growing() || !d.oneIn(spareRazorsOneIn)) {
		goals = goals[:taken+len(slices.DeleteFunc(unplaced, c.isRazor))]
	}
	for kind, p := range c.waypoints {
		inherited, turn := c.trace.waypoints[kind], c.trace.turns[kind]
		switch {
		case p != sim.NoPos:
			goals = append(goals, p)
		case turn != notVisited && !slices.Contains(goals, inherited) && !d.oneIn(dropWaypointOneIn):
			c.waypoints[kind] = inherited
			goals, taken = slices.Insert(goals, turn, inherited), taken+1
			if !d.oneIn(unpinnedOneIn) {
				c.shuffle.Pin = inherited
			}
		}
	}
	return goals, goals[taken:]
}

func (c *goalChooser) isRazor(p sim.Pos) bool { return c.game.At(p) == sim.Razor }

// chooseFront picks what the tour goes to first: a goal and those around it,
// earth to dig, or a beard by way of some razors.
func (c *goalChooser) chooseFront(goals, unplaced []sim.Pos) {
	d, g, among := c.dice, c.game, goals
	if len(unplaced) > 0 && !d.oneIn(frontFromAllOneIn) {
		among = unplaced
	}
	first := among[d.rng.IntN(len(among))]
	c.shuffle.Hurry = []sim.Pos{first}
	toWaypoint := d.chance(heuristic.Errands) || c.spec.keepsExitClear && !c.spec.baseWins && d.half()
	if !toWaypoint {
		return
	}
	toBeard := g.Map().Growing() && (d.oneIn(shaveOneIn) || !c.spec.baseWins && !d.oneIn(digWithoutWinOneIn))
	if !toBeard {
		c.putFirst(dig, c.earthToDig(first))
		return
	}
	if c.putFirst(shave, c.pick(func(p sim.Pos) bool { return g.At(p) == sim.Beard })) {
		for _, p := range goals {
			if c.isRazor(p) && d.half() {
				c.shuffle.Hurry = append(c.shuffle.Hurry, p)
			}
		}
	}
}

// putFirst makes p a waypoint and the first stop of the tour, and reports whether there is such a cell.
func (c *goalChooser) putFirst(kind int, p sim.Pos) bool {
	if p == sim.NoPos {
		return false
	}
	c.waypoints[kind] = p
	c.shuffle.Hurry, c.shuffle.Radius = []sim.Pos{p}, 1
	return true
}

// earthToDig picks earth by a rock, near the robot, the lift, a target or the given goal.
func (c *goalChooser) earthToDig(goal sim.Pos) sim.Pos {
	d, g, m := c.dice, c.game, c.game.Map()
	centre, radius := goal, d.between(minDigRadius, maxDigRadius)
	if c.spec.baseWins && !d.oneIn(digElsewhereOneIn) {
		centre = g.Robot()
	} else if d.half() {
		centre = c.pick(func(p sim.Pos) bool { return p == m.Lift() || g.At(p).IsTarget() && nearRock(g, p) })
	}
	cx, cy := m.XY(centre)
	return c.pick(func(p sim.Pos) bool {
		if g.At(p) != sim.Earth || !nearRock(g, p) && !g.At(p+m.Stride()).IsRock() {
			return false
		}
		x, y := m.XY(p)
		return max(x-cx, cx-x, y-cy, cy-y) <= radius
	})
}

// unblocksTarget reports whether p is earth behind a rock that would keep the
// robot from leaving a trampoline's target.
func (c *goalChooser) unblocksTarget(p sim.Pos) bool {
	g := c.game
	return g.At(p) == sim.Earth &&
		(g.At(p-1).IsRock() && isBlockedTarget(g, p-2) || g.At(p+1).IsRock() && isBlockedTarget(g, p+2))
}

func isBlockedTarget(g *sim.Game, p sim.Pos) bool {
	up := g.Map().Stride()
	passable := func(side sim.Pos) bool {
		return g.At(p+side).IsOpen() || g.At(p+side).IsRock() && g.At(p+2*side) == sim.Empty
	}
	return g.At(p).IsTarget() && !passable(-1) && !passable(1) && !g.At(p+up).IsOpen() &&
		(g.At(p+up).IsRock() || !g.At(p-up).IsOpen())
}

// pick returns a random cell that passes a test, or sim.NoPos.
func (c *goalChooser) pick(test func(sim.Pos) bool) (picked sim.Pos) {
	seen := 0
	for p := range sim.Pos(c.game.Map().Size()) {
		if test(p) {
			if seen++; c.dice.oneIn(seen) {
				picked = p
			}
		}
	}
	return picked
}
