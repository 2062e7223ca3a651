package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// Work is counted in ticks, about what it takes to look at one cell and its neighbours.
const (
	ticksPerNode   = 26
	ticksPerStep   = 1
	ticksPerChange = 3
	ticksPerUndo   = 1
)

// The game's history is dropped beyond these sizes, which bounds both memory and
// how far the runner can back out of a trap.
const (
	historySteps   = 1 << 16
	historyKept    = historySteps / 8
	historyChanges = 1 << 20
)

// runner is one worker's game with the steps that led to it, and all the scratch
// memory of its searches. One goroutine owns it.
type runner struct {
	*terrain
	tune    *tuning
	w       *job.Worker
	g       *sim.Game
	cells   []sim.Cell // the game's
	trail   []step
	floor   int  // the trail cannot be undone to less than this
	changes int  // in the game's history
	pinned  bool // the judge is at work
	premium int  // see plan.worth

	ticks   int
	spent   int64 // nodes
	stopped bool

	field     field
	filled    []bool
	fill      []sim.Pos
	seeker    seeker
	itinerary itinerary
	setbacks  int // legs that have failed in a row
	crises    int // times in a row that going a long way round has failed too
	judge     judge
}

func newRunner(t *terrain, tune *tuning, g *sim.Game) *runner {
	r := &runner{
		terrain: t, tune: tune, g: g, cells: g.Cells(),
		field: field{t: t, marks: make([]int32, t.Size())}, filled: make([]bool, t.Size()),
	}
	r.itinerary.r = r
	return r
}

// working charges the ticks so far, and reports whether to go on.
func (r *runner) working() bool {
	if nodes := r.ticks / ticksPerNode; nodes > 0 {
		r.ticks %= ticksPerNode
		r.spent += int64(nodes)
		r.stopped = !r.w.Spend(nodes)
	}
	return !r.stopped
}

// playing reports whether both the game and the work go on.
func (r *runner) playing() bool { return r.working() && r.g.Outcome() == sim.Playing }

// try plays a command on the game alone, and returns what it changed.
func (r *runner) try(s step) []sim.Change {
	r.g.Step(s.move())
	changes := r.g.Changes()
	r.ticks += ticksPerStep + ticksPerChange*len(changes)
	r.changes += len(changes)
	return changes
}

// retract takes back a try.
func (r *runner) retract() {
	n := len(r.g.Changes())
	r.ticks += ticksPerUndo + n/2
	r.changes -= n
	r.g.Undo()
}

// advance plays a command and adds it to the trail, unless it is fatal or the game is over.
func (r *runner) advance(s step) bool {
	if r.g.Outcome() != sim.Playing {
		return false
	}
	s &= commandBits
	from := r.g.Robot()
	entered := r.cells[from+r.offsets[s]]
	r.try(s)
	switch {
	case r.g.Outcome().Dead():
		r.retract()
		return false
	case r.g.Robot() == from:
		s = max(s, wait)
	case entered == sim.Lambda:
		s |= tookLambda
	case entered == sim.Razor:
		s |= tookRazor
	case entered == sim.OpenLift:
		s |= tookLift
	case entered.IsTrampoline():
		s |= jumped
	}
	r.trail = append(r.trail, s)
	if r.pinned {
		r.judge.note(r, s)
	}
	return true
}

// rewind undoes the trail to a length, which must not be below the floor.
func (r *runner) rewind(length int) {
	for range r.trail[length:] {
		r.retract()
	}
	r.trail = r.trail[:length]
}

// repeat plays steps for as long as they do what they did before, and reports whether all did.
func (r *runner) repeat(steps []step) bool {
	const course = commandBits | jumped
	for _, s := range steps {
		if r.changes > 2*historyChanges || !r.advance(s) || (r.trail[len(r.trail)-1]^s)&course != 0 {
			return false
		}
	}
	return true
}

// replay plays steps that are known to work, unless the work is stopped.
func (r *runner) replay(steps []step) {
	for _, s := range steps {
		if r.advance(s); !r.working() {
			return
		}
		if len(r.trail)-r.floor > historyKept || r.changes > historyChanges {
			r.forget()
		}
	}
}

func (r *runner) forget() {
	r.g.Forget()
	r.floor, r.changes = len(r.trail), 0
}

// trim bounds the game's history. It keeps the latest steps by playing them again.
func (r *runner) trim() {
	switch {
	case r.changes > historyChanges:
		r.forget()
	case len(r.trail)-r.floor > historySteps:
		kept := slices.Clone(r.trail[len(r.trail)-historyKept:])
		r.rewind(len(r.trail) - historyKept)
		r.forget()
		r.repeat(kept)
	}
}

// restore returns to a snapshot, which steps lead to.
func (r *runner) restore(s *sim.Snapshot, steps []step) {
	r.g.Restore(s)
	r.trail = append(r.trail[:0], steps...)
	r.floor, r.changes, r.setbacks, r.crises = len(steps), 0, 0, 0
	r.ticks += (r.Size() + len(steps)) / 128
}

// keep offers the best prefix of the trail. It returns the prefix that is worth
// the most if that is at least as good as p, and otherwise p.
func (r *runner) keep(p plan) (better plan, changed bool) {
	r.ticks += len(r.trail) / 8
	mine := bestPrefix(r.trail, 0)
	if mine.score > r.w.Best().Score {
		route := make(sim.Route, len(mine.steps))
		for i, s := range mine.steps {
			route[i] = s.move()
		}
		r.w.Offer("planner", mine.score, route)
	}
	if r.premium > 0 {
		mine = bestPrefix(r.trail, r.premium)
	}
	if mine.worth(r.premium) < p.worth(r.premium) {
		return p, false
	}
	mine.steps = slices.Clone(mine.steps)
	return mine, true
}
