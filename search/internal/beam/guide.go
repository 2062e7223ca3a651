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
	won        bool
	robot      []sim.Pos // by step
	visits     []visit   // by position
	order      []sim.Pos // the goals at the start of the pass
	now        []sim.Pos // scratch: where each of them has moved
	errandTurn int       // how many goals the guide takes before its errand; −1 if it has none ahead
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
		if c == sim.Lambda || c == sim.HigherOrderRock || c == sim.Razor {
			u.order = append(u.order, sim.Pos(p))
		}
	}
	u.now = append(u.now[:0], u.order...)
	f := root.features
	u.errandTurn = -1
	for _, move := range u.route[b.step:] {
		g.Step(move)
		f, _ = b.after(f)
		u.robot[g.Steps()] = g.Robot()
		if u.errandTurn < 0 && (g.Robot() == u.errand || u.errand == sim.NoPos && move == sim.Shave) {
			u.errand, u.errandTurn = g.Robot(), taken
		}
		for _, c := range g.Changes() {
			if c.Old != sim.Lambda && c.Old != sim.Razor && c.Old != sim.HigherOrderRock {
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
	u.won = g.Outcome() == sim.Win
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
	if v.step == 0 || g.Score() <= int(v.score) || u.won && v.goals != s.goals {
		return
	}
	if u.score+g.Score()-int(v.score) <= b.best.score {
		return
	}
	tries := b.seen.find(b.keys[g.Robot()]*13 + uint64(g.Score()) + b.salt)
	if tries.count() >= spliceTries {
		return
	}
	tries.add()
	step := int(v.step)
	for ; step < len(u.route) && g.Outcome() == sim.Playing && g.Robot() == u.robot[step]; step++ {
		g.Step(u.route[step])
	}
	if g.Score() > b.best.score && !g.Outcome().Dead() {
		b.record(b.trail[len(b.trail)-1], g.Score())
		b.best.tail = u.route[v.step:step]
	}
	g.Restore(&s.game)
	b.w.Spend((step - int(v.step)) / stepsPerNode)
}

// imitate prices digging next to rocks, and rocks by where they lie. The game is
// at the end of the guide. A pass is drawn towards that last board if it is a
// win, which carries the guide's tricks over to another order of lambdas. It
// also gets a random taste for each cell, to come upon new tricks.
func (b *searcher) imitate() {
	rng := b.w.Rand
	var likeness, taste int32
	if b.guide.won || rng.IntN(3) == 0 && len(b.guide.route) > 0 {
		likeness = b.sometimes(heuristic.Imitation)
	}
	if rng.IntN(3) == 0 {
		taste = b.around(heuristic.Taste)
	}
	for p, c := range b.g.Cells() {
		b.digCost[p], b.rockCost[p] = -likeness, likeness
		if c == sim.Earth {
			b.digCost[p] = likeness
		} else if c.IsRock() {
			b.rockCost[p] = 0
		}
		if taste > 0 && b.m.At(sim.Pos(p)) == sim.Earth {
			b.digCost[p] += rng.Int32N(2*taste+1) - taste
		}
	}
	if b.strict && rng.IntN(4) > 0 {
		b.clearExit(b.around(heuristic.Threat), 2+rng.IntN(4))
	}
}

// clearExit makes rocks costly where they could yet come to rest in front of
// the lift: within a radius to its sides, and not below it.
func (b *searcher) clearExit(threat int32, radius int) {
	liftX, liftY := b.m.XY(b.m.Lift())
	for y := max(1, liftY-1); y <= min(liftY+2*radius, b.m.Height()); y++ {
		for x := max(1, liftX-radius); x <= min(liftX+radius, b.m.Width()); x++ {
			cost := threat * int32(radius+1-max(x-liftX, liftX-x)) / int32(radius)
			if y < liftY {
				cost /= 2
			}
			b.rockCost[b.m.Pos(x, y)] += cost
		}
	}
}
