package beam

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// guide is the route that a pass sets out to improve. The pass starts from one
// of its states and takes over the order of its remaining goals. Whenever the
// pass comes to one of those goals ahead of the guide, the rest of the guide's
// moves are tried from there, so a gain early on need not solve the rest again.
type guide struct {
	solution
	robot  []sim.Pos // by step
	visits []visit   // by position
	order  []sim.Pos // the goals at the start of the pass
	now    []sim.Pos // scratch: where each of them has moved

	errands errands // those that it runs after the start of the pass
	turns   [2]int  // how many goals it takes before each; −1 if it does not run it
}

// visit is the guide's state when it took a goal. Step 0 is no visit.
type visit struct {
	step, score int32
	goals       uint64
}

// study plays the guide on from the game's state, which it restores, and
// returns the goals in the guide's order, with how many of them it takes.
func (b *searcher) study(root *state) (goals []sim.Pos, taken int) {
	g, u := b.g, &b.guide
	clear(u.visits)
	u.robot = slices.Grow(u.robot[:0], len(u.route)+1)[:len(u.route)+1]
	u.order = u.order[:0]
	for p, c := range g.Cells() {
		if isGoal(c) {
			u.order = append(u.order, sim.Pos(p))
		}
	}
	u.now = append(u.now[:0], u.order...)
	f := root.features
	u.errands, u.turns = errands{dig: u.dug}, [2]int{-1, -1}
	for _, move := range u.route[b.step:] {
		g.Step(move)
		b.update(&f)
		u.robot[g.Steps()] = g.Robot()
		if u.turns[dig] < 0 && g.Robot() == u.dug {
			u.turns[dig] = taken
		}
		if u.turns[shave] < 0 && move == sim.Shave {
			u.errands[shave], u.turns[shave] = g.Robot(), taken
		}
		for _, c := range g.Changes() {
			if !isGoal(c.Old) {
				continue
			}
			i := slices.Index(u.now, c.Pos)
			switch {
			case i < 0:
			case c.Old == sim.HigherOrderRock:
				u.now[i] = heuristic.Successor(g, c.Pos, u.now)
			case c.New == sim.Robot:
				u.visits[c.Pos] = visit{int32(g.Steps()), int32(g.Score()), f.goals}
				u.now[i], u.now[taken] = u.now[taken], sim.NoPos
				u.order[i], u.order[taken] = u.order[taken], u.order[i]
				taken++
			}
		}
	}
	b.imitate()
	g.Restore(&root.game)
	return u.order, taken
}

// spliceTries is how often the guide's moves are tried from equally good states at one goal.
const spliceTries = 4

// splice tries the guide's moves from s, which the game is in, if s is ahead of the guide.
func (b *searcher) splice(s *state) {
	g, u := b.g, &b.guide
	v := u.visits[g.Robot()]
	if v.step == 0 || g.Score() <= int(v.score) || b.wins(u.solution) && v.goals != s.goals {
		return
	}
	if u.score+g.Score()-int(v.score) <= b.best.score {
		return
	}
	tries := b.seen.find(b.keys[g.Robot()]*spliceKey + uint64(g.Score()) + b.salt)
	if tries.count() >= spliceTries {
		return
	}
	tries.add()
	step := int(v.step)
	for ; step < len(u.route) && g.Outcome() == sim.Playing && g.Robot() == u.robot[step]; step++ {
		g.Step(u.route[step])
	}
	if g.Score() > b.best.score {
		b.record(b.trail[len(b.trail)-1], g.Score())
		b.best.tail = u.route[v.step:step]
	}
	g.Restore(&s.game)
	b.w.Spend((step - int(v.step)) / stepsPerNode)
}
