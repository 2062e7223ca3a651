package heuristic

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// The largest mines for which a bound takes distances into account.
const (
	maxBoundCells   = 20_000
	maxBoundLambdas = 256
)

// Bound gives scores that no continuation of a game can beat.
//
// It relaxes the rules until only walls and the lift are in the way: rocks,
// beards and water are ignored, and trampolines never run out. The steps to a win
// are then at least the number of lambdas left, at least the shortest tour of a
// spread-out selection of them (see exactTours), and at least a spanning tree of
// them all (see trees). Lambdas still inside rocks count one step each. So the
// bound is tight where the walk decides the score, and loose where rocks do.
//
// One goroutine owns a Bound; Fork makes one for another.
type Bound struct {
	m         *sim.Map
	available int  // lambdas of either kind that walls do not shut off
	exit      bool // nor do they shut off the lift

	d     *Distances // nil on a large mine
	stops []stop     // the plain lambdas among the available; the selection comes first
	lift  field
	exact exactTours
	trees trees
	left  []int32 // scratch: the stops not collected yet
}

type stop struct {
	pos   sim.Pos
	field field
}

// UpperBound returns a score that no route on m exceeds. It takes time in
// proportion to the cells, plus a few milliseconds.
func UpperBound(m *sim.Map) int {
	const quickSelection = 12
	b := newBound(m, quickSelection)
	if b.d == nil {
		return b.limit(0, 0, 1, 1, 1)
	}
	return b.Of(sim.NewGame(m))
}

// NewBound prepares the tightest bound for games on m, which takes up to 10 MB and 50 ms.
func NewBound(m *sim.Map) *Bound {
	const fullSelection, partSelection = 18, 15
	if m.Lambdas() > 2*fullSelection {
		return newBound(m, partSelection) // the trees will matter more
	}
	return newBound(m, fullSelection)
}

func newBound(m *sim.Map, selection int) *Bound {
	b := &Bound{m: m}
	region := wallsOnly(m)
	small := m.Size() <= maxBoundCells && m.Lambdas() <= maxBoundLambdas
	for y := 1; y <= m.Height(); y++ {
		first := m.Pos(0, y)
		for x, row := 1, region.bit(first); x <= m.Width(); x++ {
			if p := first + sim.Pos(x); isPrize(m.At(p)) && region.reached.has(row+bit(x)) {
				b.available++
				if small && m.At(p) == sim.Lambda {
					b.stops = append(b.stops, stop{pos: p})
				}
			}
		}
	}
	b.exit = m.Lift() != sim.NoPos && region.touches(region.bit(m.Lift()))
	if !small {
		return b
	}

	b.d = NewDistances(m)
	b.lift = b.d.to(m.Lift(), 0)
	for i := range b.stops {
		b.stops[i].field = b.d.to(b.stops[i].pos, 0)
	}
	b.spreadOut()
	b.exact = newExactTours(b, min(selection, len(b.stops)))
	b.trees = newTrees(b)
	return b
}

// wallsOnly fills m from the robot as if only walls and the lift were in the way.
func wallsOnly(m *sim.Map) *flood {
	f := newFlood(m)
	f.open = f.pick(isInside)
	var trampolines []sim.Pos
	for p := range sim.Pos(m.Size()) {
		if c := m.At(p); c == sim.Robot {
			f.seed(f.bit(p))
		} else if c.IsTrampoline() {
			trampolines = append(trampolines, p)
		}
	}
	for len(f.todo) > 0 {
		f.spread()
		for _, p := range trampolines {
			if f.reached.has(f.bit(p)) {
				f.seed(f.bit(m.Target(m.At(p))))
			}
		}
	}
	return &f
}

func isInside(c sim.Cell) bool { return c != sim.Wall && c != sim.ClosedLift && c != sim.OpenLift }

// spreadOut orders the stops so that each is the farthest from the lift and from those before it.
func (b *Bound) spreadOut() {
	for done := range b.stops {
		farthest, most := done, int32(-1)
		for i := done; i < len(b.stops); i++ {
			gap := b.d.from(b.stops[i].pos, b.lift)
			for _, s := range b.stops[:done] {
				gap = min(gap, b.d.from(b.stops[i].pos, s.field))
			}
			if gap > most {
				farthest, most = i, gap
			}
		}
		b.stops[done], b.stops[farthest] = b.stops[farthest], b.stops[done]
	}
}

// Fork returns a Bound for another goroutine, which shares b's tables.
func (b *Bound) Fork() *Bound {
	fork := *b
	fork.left = nil
	fork.trees.forget()
	return &fork
}

// Work returns the number of edges weighed since the last call.
func (b *Bound) Work() int {
	work := b.trees.work
	b.trees.work = 0
	return work
}

// Of returns a score that g cannot beat, however it goes on.
func (b *Bound) Of(g *sim.Game) int {
	if g.Outcome() != sim.Playing {
		return g.Score()
	}
	if b.d == nil {
		return b.limit(g.Collected(), g.Steps(), 1, 1, 1)
	}
	robot, nearest := g.Robot(), int32(far)
	b.left = b.left[:0]
	for i, s := range b.stops {
		if g.At(s.pos) == sim.Lambda {
			b.left = append(b.left, int32(i))
			nearest = min(nearest, b.d.from(robot, s.field))
		}
	}
	if len(b.left) < b.available-g.Collected() {
		nearest = 1 // a rock may break right beside the robot
	}
	toLift := b.d.from(robot, b.lift)
	selected, _ := slices.BinarySearch(b.left, int32(b.exact.n))
	tour := max(toLift, b.exact.shortest(b, robot, b.left[:selected]))
	if selected < len(b.left) {
		tour = max(tour, b.trees.shortest(b, robot, b.left))
	}
	return b.limit(g.Collected(), g.Steps(), int(nearest), int(toLift), int(tour))
}

// limit is the bound for a game in progress, given the least steps to the
// nearest lambda, to the lift, and through all lambdas to the lift.
func (b *Bound) limit(collected, steps, nearest, toLift, tour int) int {
	left, stepsLeft := b.available-collected, b.m.StepLimit()-steps
	best := sim.AbortPoints*collected - steps
	if more := min(left, stepsLeft-nearest+1); more > 0 {
		best += max(0, sim.AbortPoints*more-(nearest+more-1))
	}
	switch {
	case !b.exit:
	case b.m.At(b.m.Lift()) == sim.OpenLift:
		more := min(left, stepsLeft-1)
		best = max(best, sim.WinPoints*(collected+more)-steps-max(more+1, toLift))
	case b.available == b.m.Lambdas() && max(tour, left+1) <= stepsLeft:
		best = max(best, sim.WinPoints*b.available-steps-max(tour, left+1))
	}
	return best
}
