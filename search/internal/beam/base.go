package beam

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// baseTrace is what the base does after the start of a pass. The pass takes over
// the order of its goals. Whenever the pass comes to one of those goals ahead of
// the base, it splices: the rest of the base's moves are tried from there, so a
// gain early on need not solve the rest again.
type baseTrace struct {
	base   solution
	wins   bool
	robot  []sim.Pos // by step
	visits []visit   // by position
	goals  []sim.Pos // where they are at the start of the pass: first those taken, in that order
	taken  int
	moved  []sim.Pos // scratch: where each of the goals is now

	waypoints waypoints
	turns     [waypointKinds]int // how many goals it takes before each waypoint, or notVisited
}

const notVisited = -1

// visit is the base's state when it took a goal. Step 0 is no visit.
type visit struct {
	step, score int32
	goals       uint64
}

// record plays the base to its end in the tracker's game, which is at the start of the pass.
func (b *baseTrace) record(s *spec, t *tracker) {
	g, route := t.game, s.base.route
	b.base, b.wins = s.base, s.baseWins
	clear(b.visits)
	b.robot = slices.Grow(b.robot[:0], len(route)+1)[:len(route)+1]
	b.goals, b.taken = b.goals[:0], 0
	for p, c := range g.Cells() {
		if isGoal(c) {
			b.goals = append(b.goals, sim.Pos(p))
		}
	}
	b.moved = append(b.moved[:0], b.goals...)
	b.waypoints, b.turns = waypoints{dig: s.base.dug}, [waypointKinds]int{notVisited, notVisited}
	var f features
	for _, move := range route[s.start:] {
		if t.step(move); !t.meter.Going() {
			return
		}
		t.update(&f)
		b.robot[g.Steps()] = g.Robot()
		if b.turns[dig] == notVisited && g.Robot() == s.base.dug {
			b.turns[dig] = b.taken
		}
		if b.turns[shave] == notVisited && move == sim.Shave {
			b.waypoints[shave], b.turns[shave] = g.Robot(), b.taken
		}
		b.followGoals(g, f.goals)
	}
}

// followGoals notes the goals that the last step moved or took, leaving those with the given hash.
func (b *baseTrace) followGoals(g *sim.Game, left uint64) {
	for _, c := range g.Changes() {
		if !isGoal(c.Old) {
			continue
		}
		i := slices.Index(b.moved, c.Pos)
		switch {
		case i < 0:
		case c.Old == sim.HigherOrderRock:
			b.moved[i] = successor(g, c.Pos, b.moved)
		case c.New == sim.Robot:
			b.visits[c.Pos] = visit{int32(g.Steps()), int32(g.Score()), left}
			b.moved[i], b.moved[b.taken] = b.moved[b.taken], sim.NoPos
			b.goals[i], b.goals[b.taken] = b.goals[b.taken], b.goals[i]
			b.taken++
		}
	}
}

// worthSplicing reports whether g, with this hash of goals, is so far ahead of
// the base on its cell that the base's remaining moves could beat a score.
func (b *baseTrace) worthSplicing(g *sim.Game, goals uint64, score int) bool {
	v := b.visits[g.Robot()]
	lead := g.Score() - int(v.score)
	return v.step != 0 && lead > 0 && (!b.wins || v.goals == goals) && b.base.score+lead > score
}

// splice plays the base's moves from its visit to the robot's cell, for as long
// as they take the robot the same way. It returns those up to the best place to stop, and the score there.
func (b *baseTrace) splice(t *tracker) (tail sim.Route, score int) {
	g := t.game
	route, first := b.base.route, int(b.visits[g.Robot()].step)
	score = g.Score()
	for step := first; step < len(route) && g.Outcome() == sim.Playing && g.Robot() == b.robot[step] && t.meter.Going(); step++ {
		if t.step(route[step]); g.Score() > score {
			tail, score = route[first:step+1], g.Score()
		}
	}
	return tail, score
}
