// Package getaway finds a few first moves after which no beard can reach the robot.
//
// Where the robot starts beside a beard, its own trail leads the beard out into the
// mine, and that loses the game long after. Often it is enough to wait. Otherwise the
// beard must be shaved, or rocks must close the way behind the robot. Nothing shows that
// such moves are on the right way until the last of them, so the search is breadth first.
// It is for small mines, and finds no getaway that takes long preparation.
package getaway

import (
	"iter"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/lossy"
	"github.com/lambdalifter/lifter/search/internal/tree"
	"github.com/lambdalifter/lifter/sim"
)

// LongestWait is how many steps a getaway gives the rocks to come to rest.
const LongestWait = 60

const (
	enoughRoom  = 100 // cells that lie open to the robot afterwards
	ticksPerTry = 8   // of a move, besides what it changes

	mostKeys   = 1 << 14
	mostAlike  = 2   // states with the robot and the rocks in the same places
	mostOnCell = 100 // states with the robot in the same place
)

// search is the memory of one call of All.
type search struct {
	ground *grid.Ground
	tree   tree.Tree
	states []state // by node
	seen   lossy.Table[int32]
}

type state struct {
	rocks   uint32 // a hash of how they have moved
	mayShut bool   // the last step may have shut a beard in, as a mere walk cannot
}

// All yields getaways from the ground's state for about so many nodes, the short ones first. Each ends with the
// waits until the rocks are at rest, and is played in the game while it is yielded. Afterwards the game is as it was.
func All(gr *grid.Ground, nodes int64) iter.Seq[sim.Route] {
	return func(yield func(sim.Route) bool) {
		s := search{ground: gr, states: []state{{mayShut: true}}}
		s.tree.Reset()
		s.seen.Reset(mostKeys)
		var walker tree.Walker
		walker.Begin(&s.tree, gr.Game)
		defer walker.GoTo(tree.Root)
		meter, until, more := gr.Meter, gr.Meter.Nodes()+nodes, true
		for n := tree.Root; more && int(n) < s.tree.Len() && meter.Going() && meter.Nodes() < until; n++ {
			walker.GoTo(n)
			meter.Tick(job.TicksPerChange * walker.Work())
			waits, away := sim.Route(nil), false
			if s.states[n].mayShut {
				waits, away = s.settle()
			}
			if away {
				more = yield(append(s.tree.AppendRoute(nil, n), waits...))
			}
			for range waits {
				gr.Game.Undo()
			}
			if !away {
				s.expand(n)
			}
		}
	}
}

// expand adds the new states after n, which the game is in.
func (s *search) expand(n tree.Node) {
	g, meter := s.ground.Game, s.ground.Meter
	first := meter.Worker.Rand.IntN(len(job.Moves))
	for i := range job.Moves {
		move := job.Moves[(first+i)%len(job.Moves)]
		if move == sim.Wait && len(g.Loose()) == 0 || move != sim.Wait && !g.Useful(move) || !meter.Going() {
			continue
		}
		g.Step(move)
		meter.Tick(ticksPerTry + job.TicksPerChange*len(g.Changes()))
		rocks := s.states[n].rocks
		for _, c := range g.Changes() {
			if c.Old.IsRock() != c.New.IsRock() {
				rocks ^= grid.Scramble(uint32(c.Pos))
			}
		}
		if g.Outcome() == sim.Playing && s.isNew(rocks) {
			s.tree.Add(n, move)
			s.states = append(s.states, state{rocks, move == sim.Shave || rocks != s.states[n].rocks})
		}
		g.Undo()
	}
}

// isNew counts the game's state, and reports whether few others were like it.
func (s *search) isNew(rocks uint32) bool {
	g := s.ground.Game
	place := uint64(g.Robot())
	return s.count(g.Hash()) == 1 && s.count(place+uint64(rocks|1)<<32) <= mostAlike && s.count(place) <= mostOnCell
}

func (s *search) count(key uint64) int {
	n := s.seen.At(key)
	*n++
	return int(*n)
}

// settle waits until the rocks are at rest, and reports whether the robot has then got away.
func (s *search) settle() (waits sim.Route, away bool) {
	gr, g := s.ground, s.ground.Game
	for len(g.Loose()) > 0 && len(waits) < LongestWait && g.Outcome() == sim.Playing && gr.Meter.Going() {
		g.Step(sim.Wait)
		gr.Meter.Tick(1 + job.TicksPerChange*len(g.Changes()))
		waits = append(waits, sim.Wait)
	}
	return waits, len(g.Loose()) == 0 && g.Outcome() == sim.Playing && Succeeded(gr)
}

// Succeeded reports whether the robot is out of the beards' reach and has room to go on. The rocks must be at rest.
func Succeeded(gr *grid.Ground) bool {
	return gr.ClearOfBeards() && gr.Roomy(gr.Game.Robot(), min(enoughRoom, gr.Space/4))
}
