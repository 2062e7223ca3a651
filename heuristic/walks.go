package heuristic

import (
	"math/bits"

	"github.com/lambdalifter/lifter/sim"
)

// walks is the memory of a depth-first search of the walk, the easier game that
// Bound describes. It has a place for each hash, and the newest position takes it.
//
// Arriving later never helps, since the water only rises. So a bound found at one
// step holds at all later ones, less a point for each.
type walks struct {
	known        []limits
	work, stopAt int
}

// limits is what is known of a position. Scores are kept as if it were at step 0.
type limits struct {
	key     uint64
	from    int32 // the ceiling holds from this step on
	ceiling int32
	floor   int32 // a search for less than this is not worth repeating
}

const (
	limitsBytes = 24
	walkWork    = 40 // visiting a position, in edges weighed
)

func newWalks(bytes int64) walks {
	size := bits.Len64(uint64(max(bytes/limitsBytes, 2))) - 1
	return walks{known: make([]limits, 1<<size)}
}

// place returns the entry of p, which it empties if another position had it.
func (w *walks) place(p *Position) *limits {
	key := p.key()
	entry := &w.known[key&uint64(len(w.known)-1)]
	if entry.key != key {
		*entry = limits{key: key, from: -Blocked - 1, floor: Blocked}
	}
	return entry
}

// ceiling returns the lowest bound known for p, which follows parent.
func (b *Bound) ceiling(p, parent *Position) int {
	b.walks.work += walkWork
	entry := b.walks.place(p)
	if int(entry.from) > p.steps {
		entry.from, entry.ceiling = int32(p.steps), int32(b.estimate(p, parent)+p.steps)
	}
	return int(entry.ceiling) - p.steps
}

// search returns a bound for p that is at most target. If a walk beats the
// target, or the effort is spent, it returns more than target, which is no bound.
func (b *Bound) search(p *Position, target int) int {
	best := sim.AbortPoints*p.held() - p.steps
	if floor := int(b.walks.place(p).floor) - p.steps; floor > target || best > target {
		return max(best, floor)
	}
	if b.walks.work > b.walks.stopAt {
		return target + 1
	}
	var next [4]Position
	var bounds [4]int
	var over [4]bool
	for i, move := range [...]sim.Move{sim.Left, sim.Right, sim.Up, sim.Down} {
		if next[i], bounds[i], over[i] = b.step(p, move); !over[i] {
			bounds[i] = b.ceiling(&next[i], p)
		}
	}
	for range next {
		i := highest(&bounds)
		bound := bounds[i]
		if bounds[i] = Blocked; bound > target && !over[i] {
			bound = b.search(&next[i], target)
		}
		if best = max(best, bound); best > target {
			b.walks.place(p).floor = int32(best + p.steps)
			return best
		}
	}
	entry := b.walks.place(p)
	entry.from, entry.ceiling = int32(p.steps), int32(best+p.steps)
	return best
}

func highest(bounds *[4]int) (best int) {
	for i, bound := range bounds {
		if bound > bounds[best] {
			best = i
		}
	}
	return best
}

// step plays a move of the walk. If that ends it, or is blocked, over is set and score is its bound.
func (b *Bound) step(p *Position, move sim.Move) (next Position, score int, over bool) {
	to := p.at + move.Offset(b.m.Stride())
	next = *p
	next.steps++
	switch portal := b.d.owner[to] &^ p.used; {
	case p.steps >= b.last:
		return next, Blocked, true
	case to == b.m.Lift() && p.mayWin && (p.listed == 0 || b.opensEarly()):
		return next, sim.WinPoints*p.held() - next.steps, true
	case b.d.tolls[to] < 0 || portal != 0 && b.m.At(to).IsTarget():
		return next, Blocked, true
	case portal != 0:
		to, next.used = b.m.Target(b.m.At(to)), p.used|portal
	}
	next.at = to
	if stop := b.stops.number[to] - 1; stop >= 0 && p.left[stop/64]>>(stop%64)&1 != 0 {
		next.toggle(stop)
		next.listed--
		next.collected++
	}
	if s := b.m.Settings(); s.Water|s.Flooding != 0 {
		if next.underwater++; to >= tide(s).firstDry(b.m, next.steps) {
			next.underwater = 0
		} else if next.underwater > s.Waterproof {
			return next, sim.DeathPoints*(p.held()+1) - next.steps, true
		}
	}
	return next, 0, false
}

// estimate bounds the walks from p without a search. The parent, if set, speeds it up.
func (b *Bound) estimate(p, parent *Position) int {
	goals, stepsLeft := b.goals(p.used), b.last-p.steps
	toEnd := int(b.d.From(p.at, goals.end))
	nearest, inRange, tour := 0, 0, toEnd
	if p.listed > 0 {
		nearest, inRange, tour = b.measure(p, parent, goals, stepsLeft)
		// Distances that stand in for these would count on trampolines that have vanished.
		if allUsed := len(b.stops.goals) - 1; b.mayWin && goals == &b.stops.goals[allUsed] && toEnd < Far {
			tour += (tour ^ toEnd) & 1 // with no trampoline left, all walks to the lift are odd or all are even
		}
	}
	collect := func(more int) int { // and stop
		return sim.AbortPoints*p.held() - p.steps + max(0, sim.AbortPoints*more-max(0, nearest+more-1))
	}
	more := max(0, min(inRange, stepsLeft-nearest+1))
	best := collect(more)
	switch {
	case !b.mayWin && more > 0 && more == p.listed: // the tour may end anywhere
		best = max(collect(more-1), min(best, sim.AbortPoints*(p.held()+more)-p.steps-tour))
	case !p.mayWin:
	case b.opensEarly():
		best = max(best, sim.WinPoints*(p.held()+more)-p.steps-max(toEnd, more+1))
	case tour <= stepsLeft:
		best = max(best, sim.WinPoints*(p.held()+p.listed)-p.steps-max(tour, p.listed+1))
	}
	return max(best, b.drowning(p))
}

// measure returns the steps to the nearest lambda, how many are within so many
// steps, and a length that no tour through them all to the end is below.
func (b *Bound) measure(p, parent *Position, goals *goals, steps int) (nearest, inRange, tour int) {
	weight, prices := b.tree(p, parent, goals)
	nearest, entrance := Far, int32(1<<30)
	b.trees.members = p.left.appendTo(b.trees.members[:0])
	for _, stop := range b.trees.members {
		d := b.d.From(p.at, goals.stops[stop])
		nearest, entrance = min(nearest, int(d)), min(entrance, d*priceScale+prices[stop])
		if int(d) <= steps {
			inRange++
		}
	}
	b.walks.work += 2 * p.listed
	return nearest, inRange, int(weight+entrance+priceScale-1) / priceScale
}
