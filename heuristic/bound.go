package heuristic

import (
	"math"
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// The largest mines for which a Bound searches walks.
const (
	maxBoundCells     = 100_000
	maxBoundLambdas   = 256
	maxBoundDistances = 2_000_000 // cells × lambdas
)

// defaultCacheBytes is what a Bound keeps of its searches, unless Reserve says otherwise.
const defaultCacheBytes = 1 << 20

// Bound gives scores that no continuation of a game can beat.
//
// It plays an easier game, the walk. There only walls, the lift and the rocks
// that the Outlook finds fixed are in the way, while water, trampolines and the
// step limit keep their rules. A lambda inside a rock counts as collected. No
// route scores more than the best walk, so the bound is tight where the order of
// the lambdas decides the score, and loose where moving rocks or beards do. On a
// large mine it only counts a step for each lambda.
//
// One goroutine owns a Bound; Fork makes one for another.
type Bound struct {
	m         *sim.Map
	available int  // lambdas of either kind that may be had
	mayWin    bool // at the start
	mayDrown  bool // in collecting a lambda that is not among the available
	last      int  // no game goes on after this step

	d     *Distances // nil on a large mine
	lying []sim.Pos  // where a plain lambda that may be had can lie
	drops []sim.Pos  // where a higher-order rock may yet yield its lambda
	stops stops
	trees trees
	walks walks
}

// UpperBound returns a score that no route on m exceeds. It takes time in
// proportion to the cells, plus some tens of milliseconds at most.
func UpperBound(m *sim.Map) int {
	g := sim.NewGame(m)
	o := NewOutlook(g)
	return min(o.Bound(), o.Walks().Of(g))
}

// Walks prepares a Bound for the outlook's game and for all that go on from it.
func (o *Outlook) Walks() *Bound {
	plain, hidden := o.lambdas.count(), o.hidden.count()
	b := &Bound{m: o.m, available: o.g.Collected() + plain + hidden, mayWin: o.MayWin(), mayDrown: o.fatal, last: o.last}
	if o.m.Size() > maxBoundCells || plain > maxBoundLambdas || plain*o.m.Size() > maxBoundDistances {
		return b
	}
	b.d = NewDistances(o.m)
	for p := range sim.Pos(o.m.Size()) {
		if !o.entered.has(o.bit(p)) {
			b.d.tolls[p] = -1
		}
	}
	b.lying = slices.Collect(o.positions(o.lambdas))
	if hidden > 0 {
		b.lying, b.drops = slices.Collect(o.positions(o.alive)), slices.Collect(o.positions(o.drops))
	}
	b.stops = newStops(b, plain, hidden)
	b.Reserve(defaultCacheBytes)
	return b
}

// Reserve empties the caches of the Bound and sizes them to about this many
// bytes. Its distances take up to 6 MB more.
func (b *Bound) Reserve(bytes int64) {
	if b.d != nil {
		b.trees, b.walks = newTrees(b.stops.capacity, bytes/2), newWalks(bytes/2)
	}
}

// Fork returns a Bound for another goroutine.
func (b *Bound) Fork() *Bound {
	fork := *b
	if b.d != nil {
		fork.d = NewDistances(b.m)
		fork.d.tolls = slices.Clone(b.d.tolls)
		fork.stops = b.stops.emptied()
		fork.Reserve(defaultCacheBytes)
	}
	return &fork
}

// Work returns the number of edges weighed, and of other work as small, since the last call.
func (b *Bound) Work() int {
	work := b.walks.work
	b.walks.work = 0
	return work
}

// Of returns a score that g cannot beat, however it goes on. It searches for a
// few milliseconds at most, and remembers what it found.
func (b *Bound) Of(g *sim.Game) int {
	const effort = 2_000_000
	if g.Outcome() != sim.Playing {
		return g.Score()
	}
	p := b.Position(g)
	bound := b.byCount(&p)
	if b.d == nil {
		return bound
	}
	bound = min(bound, b.estimate(&p, nil))
	for b.walks.stopAt = b.walks.work + effort; ; {
		lower := b.search(&p, bound-1)
		if lower >= bound {
			return bound
		}
		bound = lower
	}
}

// Blocked is what After returns for a move that is certain to leave the robot where it is.
// It is under every score, and leaves room in 32 bits to take the steps off it.
const Blocked = math.MinInt32 / 2

// After returns a score that no game at p can beat by making this move next, if
// the move takes the robot anywhere; Wait and Shave stand for staying. It
// searches a little while for a result that is at most target.
func (b *Bound) After(p *Position, move sim.Move, target int) int {
	const effort = 1_000_000
	if b.d == nil {
		return b.byCount(p)
	}
	next, score, over := b.step(p, move)
	if over {
		return score
	}
	bound := b.byCount(&next)
	if bound > target {
		bound = min(bound, b.ceiling(&next, p))
	}
	if bound > target {
		b.walks.stopAt = b.walks.work + effort
		if lower := b.search(&next, target); lower <= target {
			return lower
		}
	}
	return bound
}

// byCount is the bound when each lambda, and the lift, takes one step.
func (b *Bound) byCount(p *Position) int {
	left, stepsLeft := p.listed+p.hidden, b.last-p.steps
	more := max(0, min(left, stepsLeft))
	best := max(sim.AbortPoints*(p.collected+more)-p.steps-more, b.drowning(p))
	if more = min(left, stepsLeft-1); p.mayWin && (more == left || more >= 0 && b.opensEarly()) {
		best = max(best, sim.WinPoints*(p.collected+more)-p.steps-more-1)
	}
	return best
}

// drowning is the most that drowning for a first lambda can score. Drowning for
// a later one scores less than stopping before it.
func (b *Bound) drowning(p *Position) int {
	if b.mayDrown && p.collected == 0 {
		return sim.DeathPoints - p.steps - 1
	}
	return Blocked
}

// opensEarly reports whether the lift is open from the start, so that a win need not take every lambda.
func (b *Bound) opensEarly() bool { return b.m.At(b.m.Lift()) == sim.OpenLift }
