package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// The game's history is dropped beyond these sizes, which bounds both memory and
// how far the robot can back out of a trap.
const (
	historySteps   = 1 << 16
	historyKept    = historySteps / 8
	historyChanges = 1 << 20
)

// trail is one worker's game with the steps that led to it. One goroutine owns it.
type trail struct {
	mine    *mine
	ground  *grid.Ground
	game    *sim.Game
	meter   *job.Meter
	steps   []step
	floor   int // the steps cannot be undone to fewer than this
	changes int // in the game's history
}

// playing reports whether both the game and the work go on.
func (t *trail) playing() bool { return t.meter.Going() && t.game.Outcome() == sim.Playing }

// gain returns what the steps have added to the score.
func (t *trail) gain() int { return t.game.Score() - t.mine.score }

// setFence raises or drops the fence for the steps to come.
func (t *trail) setFence(up bool) {
	if t.ground.Fence = nil; up {
		t.ground.Fence = t.mine.fence
	}
}

// advance plays a command and adds it to the steps, unless it is fatal, opens the fence or the game is over.
func (t *trail) advance(s step) bool {
	g := t.game
	if g.Outcome() != sim.Playing {
		return false
	}
	s &= commandBits
	from := g.Robot()
	entered := g.At(s.aim(t.mine.Terrain, from))
	g.Step(s.move())
	t.meter.Tick(1 + job.TicksPerChange*len(g.Changes()))
	switch {
	case g.Outcome().Dead() || t.ground.Breached():
		g.Undo()
		return false
	case g.Robot() == from:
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
	if t.ground.Fence != nil {
		s |= fenced
	}
	t.steps, t.changes = append(t.steps, s), t.changes+len(g.Changes())
	return true
}

// rewind undoes the steps to a length, which must not be below the floor.
func (t *trail) rewind(length int) {
	for range t.steps[length:] {
		t.changes -= len(t.game.Changes())
		t.game.Undo()
	}
	t.meter.Tick(len(t.steps) - length)
	t.steps = t.steps[:length]
}

// repeat plays steps for as long as they do what they did before, and reports whether all did.
func (t *trail) repeat(steps []step) bool {
	const course = commandBits | jumped
	for _, s := range steps {
		t.setFence(s&fenced != 0)
		if t.changes > 2*historyChanges || !t.advance(s) || (t.steps[len(t.steps)-1]^s)&course != 0 {
			return false
		}
	}
	return true
}

// replay plays steps that are known to work, unless the work is stopped.
func (t *trail) replay(steps []step) {
	for _, s := range steps {
		t.setFence(s&fenced != 0)
		if t.advance(s); !t.meter.Going() {
			return
		}
		if len(t.steps)-t.floor > historyKept || t.changes > historyChanges {
			t.forget()
		}
	}
}

// settle waits until no rock moves, but for no more than so many steps. It reports whether none does.
func (t *trail) settle(steps int) bool {
	for ; steps > 0 && len(t.game.Loose()) > 0 && t.changes <= historyChanges && t.advance(wait); steps-- {
	}
	return len(t.game.Loose()) == 0
}

func (t *trail) forget() {
	t.game.Forget()
	t.floor, t.changes = len(t.steps), 0
}

// trim bounds the game's history. It keeps the latest steps by playing them again.
func (t *trail) trim() {
	switch {
	case t.changes > historyChanges:
		t.forget()
	case len(t.steps)-t.floor > historySteps:
		kept, fence := slices.Clone(t.steps[len(t.steps)-historyKept:]), t.ground.Fence
		t.rewind(len(t.steps) - historyKept)
		t.forget()
		t.repeat(kept)
		t.ground.Fence = fence
	}
}

// backTo goes back to a length of the steps, from the opening if the history does not reach so far.
func (t *trail) backTo(length int) {
	if length >= t.floor {
		t.rewind(length)
		return
	}
	t.goOver(slices.Clone(t.steps[:length]))
}

// goOver plays steps that are known to work from the opening, and leaves the fence as it is.
func (t *trail) goOver(steps []step) {
	fence := t.ground.Fence
	t.restart()
	t.replay(steps)
	t.ground.Fence = fence
}

// restore returns to a snapshot, which steps lead to.
func (t *trail) restore(s *sim.Snapshot, steps []step) {
	t.game.Restore(s)
	t.steps = append(t.steps[:0], steps...)
	t.floor, t.changes = len(steps), 0
	t.setFence(len(steps) > 0 && steps[len(steps)-1]&fenced != 0)
	t.meter.Tick((t.mine.Size() + len(steps)) / 128)
}

// restart returns to the opening.
func (t *trail) restart() { t.restore(&t.mine.opening, nil) }

// keep offers the best beginning of the steps. It returns the beginning that is worth
// the most if that is at least as good as p, and otherwise p.
func (t *trail) keep(p plan) (better plan, changed bool) {
	m, w := t.mine, t.meter.Worker
	t.meter.Tick(len(t.steps) / 8)
	own := bestPrefix(t.steps, m.Lambdas()-m.lambdas, 0)
	if m.score+own.gain > w.Best().Score {
		route := append(make(sim.Route, 0, len(m.prefix)+len(own.steps)), m.prefix...)
		for _, s := range own.steps {
			route = append(route, s.move())
		}
		w.Offer(source, m.score+own.gain, route)
	}
	if m.premium > 0 {
		own = bestPrefix(t.steps, m.Lambdas()-m.lambdas, m.premium)
	}
	if own.worth(m.premium) < p.worth(m.premium) {
		return p, false
	}
	own.steps = slices.Clone(own.steps)
	return own, true
}
