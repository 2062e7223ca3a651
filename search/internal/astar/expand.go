package astar

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

const (
	partSize     = 64  // nodes
	edgesPerNode = 400 // edges that the bound weighs at the cost of one node
)

// part holds the children of one stretch of the batch.
type part struct{ children []child }

type child struct {
	entry
	bucket int
}

// expander is one worker's game, and its place in the tree of nodes.
type expander struct {
	shared, bound *heuristic.Bound
	g             *sim.Game
	path          []uint32 // the node after each step
	route         sim.Route
	climb         []uint32 // scratch
	_             [64]byte // keeps two workers off one cache line
}

// expand puts into out the children of nodes from to to−1 that might beat the incumbent.
func (x *expander) expand(s *Search, w *job.Worker, out *part, from, to, incumbent int) {
	if x.g == nil {
		x.g, x.bound, x.path = s.job.Start(), x.shared.Fork(), []uint32{0}
	}
	g, children := x.g, out.children[:0]
	for id := uint32(from); id < uint32(to); id++ {
		x.goTo(&s.nodes, id)
		for i, move := range job.Moves {
			if move != sim.Wait && !g.Useful(move) {
				continue
			}
			before := g.Hash()
			g.Step(move)
			// Deaths count too: dying for a first lambda beats having none.
			if g.Score() > incumbent {
				w.Offer("astar", g.Score(), slices.Concat(s.job.Prefix, x.route, sim.Route{move}))
			}
			if hash := g.Hash(); g.Outcome() == sim.Playing && hash != before {
				if bound := x.bound.Of(g); bound > incumbent {
					e := entry{hash, node{id, uint32((len(x.route)+1)<<3 | i)}}
					children = append(children, child{e, max(s.top, s.ceiling-bound)})
				}
			}
			g.Undo()
		}
	}
	out.children = children
	w.Expand(to - from)
	w.Spend(x.bound.Work() / edgesPerNode)
}

// goTo takes the game to a node, by way of its last ancestor on the current path.
func (x *expander) goTo(nodes *pile[node], id uint32) {
	x.climb = x.climb[:0]
	n := nodes.at(id)
	for n.steps() >= len(x.path) || x.path[n.steps()] != id {
		x.climb = append(x.climb, id)
		id = n.parent
		n = nodes.at(id)
	}
	for range len(x.route) - n.steps() {
		x.g.Undo()
	}
	x.path, x.route = x.path[:n.steps()+1], x.route[:n.steps()]
	for i := len(x.climb) - 1; i >= 0; i-- {
		move := nodes.at(x.climb[i]).move()
		x.g.Step(move)
		x.path, x.route = append(x.path, x.climb[i]), append(x.route, move)
	}
}
