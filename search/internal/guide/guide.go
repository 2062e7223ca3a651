// Package guide walks a tour in few steps, with a beam search that the tour leads.
//
// It looks at a window: the next thirty or so places of the tour, each with the
// distances to it from the cells around. From those it can tell at once how many steps
// any state still needs to finish the window, even one that has taken the places in
// another order. The beam ranks by that. The first part of its best way is played, and
// the window moves on.
//
// The distances are of the mine as it stood when the window was made. Where falling
// rocks have made them wrong, or a place needs rocks to be cleared first, the beam stops
// making progress. It then hands those places back to be fetched by other means.
package guide

import (
	"math/bits"
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/treebeam"
	"github.com/lambdalifter/lifter/sim"
)

const (
	playedPart = 75 // percent of a way through the whole window
	patience   = 12 // layers without progress after which the beam counts as stuck
	backOff    = 8  // steps before that place which are not played

	// How alike the states may be; see treebeam.Limits.
	variants     = 3
	lateVariants = 2
	lateness     = 4
)

// tolls promise only ways that the robot can nearly always walk. The beam finds
// shorter ones by itself, while one that fails would hold it up.
var tolls = grid.Tolls{Push: 1, Undermine: 5, Loosen: grid.Blocked, Force: grid.Blocked, Overhead: grid.Blocked}

// BytesPerCell is the memory that a Guide takes by the size of the mine.
const BytesPerCell = 2

// Request says how a tour is to be walked.
type Request struct {
	Width int   // states in a layer of the beam
	Price int32 // the most steps that a lambda is worth
	Room  int   // cells that must lie open to the robot at the end of a window
	Open  bool  // any place may come last

	Locate  func(goal sim.Pos) sim.Pos // where the thing that was at goal is now, or NoPos
	Planned func(sim.Pos) bool         // whether the tour, or the route after it, comes to a cell
	Later   func(sim.Pos) bool         // whether the route after it does
}

// Guide is the memory for walking tours. One goroutine owns it.
type Guide struct {
	ground *grid.Ground
	window window
	ranker ranker
	beam   treebeam.Beam[notes]

	ahead []sim.Pos // the rest of the tour, last first
	goals []sim.Pos // by slot: the place of the tour that it stands for
	path  sim.Route
	hard  []sim.Pos
}

// New returns a guide for the ground.
func New(gr *grid.Ground, w *heuristic.Weights) *Guide {
	g := &Guide{ground: gr, window: window{ground: gr, rowOf: make([]uint16, gr.Size())}}
	g.ranker = ranker{
		window: &g.window, ground: gr,
		burial: int32(w.Of(heuristic.GuideBurial)), early: int32(w.Of(heuristic.GuideEarly)), obstacle: int32(w.Of(heuristic.GuideObstacle)),
	}
	return g
}

// Begin starts on a tour.
func (g *Guide) Begin(tour []sim.Pos, r Request) {
	g.ahead, g.ranker.Request = append(g.ahead[:0], tour...), r
	slices.Reverse(g.ahead)
}

// Done reports whether the whole tour has been dealt with.
func (g *Guide) Done() bool { return len(g.ahead) == 0 }

// Next returns the moves to play next, or else places that the caller must fetch or
// give up by itself. Both are valid until the next call.
func (g *Guide) Next() (moves sim.Route, hard []sim.Pos) {
	w, game := &g.window, g.ground.Game
	complete := g.fillWindow()
	if len(w.sites) == 0 {
		last := max(len(g.ahead)-1, 0)
		g.ahead, hard = g.ahead[:last], g.ahead[last:]
		return nil, hard
	}
	game.Confine(w.covers)
	defer game.Undo()
	best, finished := g.search()
	steps := len(g.path) - backOff
	if finished {
		if steps = len(g.path); complete {
			steps = steps * playedPart / 100
		}
	}
	steps = g.lastGainWithin(steps)

	order := w.order
	g.hard = g.hard[:0]
	if steps == 0 {
		missed := slices.IndexFunc(order, func(slot int32) bool { return best.Taken>>slot&1 == 0 })
		for _, slot := range order[:max(missed, 0)+1] {
			g.hard = append(g.hard, g.goals[slot])
		}
	}
	for _, slot := range slices.Backward(order[len(g.hard):]) {
		g.ahead = append(g.ahead, g.goals[slot])
	}
	return g.path[:steps], g.hard
}

// fillWindow moves the next places of the tour into the window. It reports whether
// the tour goes on smoothly from there, neither ending nor breaking off.
func (g *Guide) fillWindow() (complete bool) {
	w := &g.window
	w.reset()
	g.goals = g.goals[:0]
	for ; len(g.ahead) > 0; g.ahead = g.ahead[:len(g.ahead)-1] {
		goal := g.ahead[len(g.ahead)-1]
		site := g.ranker.Locate(goal)
		if site == sim.NoPos || w.at(site).slot != noSlot {
			continue
		}
		if complete = w.full(); complete || !w.add(site) {
			break
		}
		g.goals = append(g.goals, goal)
	}
	if len(w.sites) > 0 {
		w.open = g.ranker.Open && g.Done()
		w.arrange()
	}
	return complete
}

// search runs the beam through the window, and leaves in g.path the way to the state that got furthest.
func (g *Guide) search() (best state, finished bool) {
	game, b, r := g.ground.Game, &g.beam, &g.ranker
	r.serial++
	best.Notes.left = min(r.remaining(game.Robot(), 0), never/2)
	best.Rank = unit * (int32(game.Steps()) + best.Notes.left)
	b.Begin(game, g.ground.Meter, r, treebeam.Limits{
		Width: r.Width, PerCell: r.Width, Variants: min(variants, 1+r.Width/4), Twins: 1,
		Revisits: 1, Lateness: lateness, LateVariants: lateVariants,
	}, best)
	mostTaken := 0
	for idle := 0; idle < patience && !finished && b.Advance(); idle++ {
		s := b.Leader()
		taken := bits.OnesCount32(s.Taken)
		if finished = r.finished(s); finished || s.Notes.left < best.Notes.left || taken > mostTaken {
			best, b.Mark, idle, mostTaken = *s, s.Node, 0, max(mostTaken, taken)
		}
	}
	b.End()
	g.path = b.AppendRoute(g.path[:0], b.Mark)
	return best, finished
}

// lastGainWithin returns the last of the path's first steps that takes something, or 0.
func (g *Guide) lastGainWithin(steps int) (last int) {
	game := g.ground.Game
	for i, move := range g.path[:max(steps, 0)] {
		held := game.Collected() + game.Razors()
		defer game.Undo()
		if game.Step(move); game.Collected()+game.Razors() > held || game.Outcome() == sim.Win {
			last = i + 1
		}
	}
	return last
}
