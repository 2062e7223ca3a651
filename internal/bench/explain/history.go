package explain

import (
	"iter"
	"sort"

	"github.com/lambdalifter/lifter/sim"
)

// noStep stands for a step that there is not, and comes before the start.
const noStep = -1

// history is what one playing of a route leaves behind.
type history struct {
	m     *sim.Map
	moves sim.Route // those that took a step
	end   *sim.Game
	// last is the last step after which the game could have gone on, and alive is the game then.
	last  int
	alive *sim.Game

	lambdas []lambda  // in the order of their places at the start
	gains   []int     // the steps that collected a lambda
	robots  []sim.Pos // after each step from 0
	idle    int       // steps in which the robot did nothing
}

// lambda is the life of one lambda, which may begin inside a rock.
type lambda struct {
	origin    sim.Pos
	moves     []placing
	collected bool
	destroyed int // the step, or 0
}

// placing is where a lambda lay after a step.
type placing struct {
	step int32
	pos  sim.Pos
}

// at returns where the lambda was after a step, or last was.
func (l *lambda) at(step int) sim.Pos {
	if i := sort.Search(len(l.moves), func(i int) bool { return int(l.moves[i].step) > step }); i > 0 {
		return l.moves[i-1].pos
	}
	return l.origin
}

func holdsLambda(c sim.Cell) bool { return c == sim.Lambda || c == sim.HigherOrderRock }

func record(m *sim.Map, route sim.Route) *history {
	g := sim.NewGame(m)
	h := &history{m: m, alive: g, robots: []sim.Pos{g.Robot()}}
	holder := make([]int32, m.Size()) // for a cell that holds a lambda, its index
	for p, c := range g.Cells() {
		if holdsLambda(c) {
			holder[p] = int32(len(h.lambdas))
			h.lambdas = append(h.lambdas, lambda{origin: sim.Pos(p)})
		}
	}
	for _, move := range route {
		if move == sim.Stop || g.Outcome() != sim.Playing {
			break
		}
		if !g.Useful(move) {
			h.idle++
		}
		g.Forget()
		g.Step(move)
		h.follow(g, holder)
		h.robots = append(h.robots, g.Robot())
	}
	h.moves, h.end = route[:g.Steps()], g.Clone()
	h.end.Step(sim.Stop)
	if g.Outcome() != sim.Playing {
		g.Undo()
	}
	h.last = g.Steps()
	return h
}

// follow notes what the last step did to the lambdas.
func (h *history) follow(g *sim.Game, holder []int32) {
	step := g.Steps()
	for c, from := range transfers(g) {
		switch {
		case !holdsLambda(c.Old):
		case c.New == sim.Robot:
			h.lambdas[holder[c.Pos]].collected = true
			h.gains = append(h.gains, step)
		default:
			h.lambdas[holder[c.Pos]].destroyed = step
		}
		if from != sim.NoPos && holdsLambda(c.New) {
			holder[c.Pos] = holder[from]
			l := &h.lambdas[holder[from]]
			l.moves = append(l.moves, placing{int32(step), c.Pos})
		}
	}
}

// transfers yields the changes of the last step, each with the cell that its rock
// came from, or sim.NoPos. The change that takes a rock from there is left out.
//
// It relies on the order of a game's writes. A pushed rock is put down, and then
// the robot takes its place. A falling rock is taken up and then put down, unless
// the like of it has just landed there.
func transfers(g *sim.Game) iter.Seq2[sim.Change, sim.Pos] {
	return func(yield func(sim.Change, sim.Pos) bool) {
		changes := g.Changes()
		for i := 0; i < len(changes); i++ {
			c, from := changes[i], sim.NoPos
			if i+1 < len(changes) {
				switch next := changes[i+1]; {
				case next.Old.IsRock() && next.New == sim.Robot:
					from, i = next.Pos, i+1
				case c.Old.IsRock() && c.New == sim.Empty && (next.New.IsRock() || next.New == sim.Lambda):
					c, from, i = next, c.Pos, i+1
				}
			}
			if !yield(c, from) {
				return
			}
		}
	}
}

// advance plays g on to a step of the route, and returns it.
func (h *history) advance(g *sim.Game, step int) *sim.Game {
	for _, move := range h.moves[g.Steps():step] {
		g.Step(move)
		g.Forget()
	}
	return g
}

func (h *history) place(p sim.Pos) Place {
	x, y := h.m.XY(p)
	return Place{x, y}
}

// apart returns the steps between two cells if nothing is in the way.
func (h *history) apart(from, to sim.Pos) int {
	a, b := h.place(from), h.place(to)
	return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y)
}
