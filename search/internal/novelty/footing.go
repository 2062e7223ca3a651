package novelty

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// footing knows which rocks are stuck for good, and how much room is left for the others.
type footing struct {
	solid   []bool    // by position: a wall, the lift or a stuck rock
	stuck   []sim.Pos // the rocks among them
	reached []bool    // by position; scratch
	queue   []sim.Pos // scratch
}

func newFooting(m *sim.Map) footing {
	f := footing{solid: make([]bool, m.Size()), reached: make([]bool, m.Size())}
	for p := range sim.Pos(m.Size()) {
		f.solid[p] = m.At(p) == sim.Wall || p == m.Lift()
	}
	return f
}

// findStuck marks the stuck rocks of the game's state, given all its rocks from
// the top down. It takes every rock to be stuck, and then frees those that could
// move until no more can, so it also finds rocks that only hold each other.
func (f *footing) findStuck(g *sim.Game, rocks []sim.Pos) {
	for _, p := range f.stuck {
		f.solid[p] = false
	}
	f.stuck = f.stuck[:0]
	for _, p := range slices.Backward(rocks) { // a rock that is freed frees those above it
		f.solid[p] = true
		f.stuck = append(f.stuck, p)
	}
	for freed := true; freed; {
		still := f.stuck[:0]
		for _, p := range f.stuck {
			if f.solid[p] = !f.couldMove(g, p); f.solid[p] {
				still = append(still, p)
			}
		}
		f.stuck, freed = still, len(still) < len(f.stuck)
	}
}

// couldMove reports whether the rock at p could drop, be pushed or roll, if all that is not solid made way.
func (f *footing) couldMove(g *sim.Game, p sim.Pos) bool {
	below := p - g.Map().Stride()
	left, right := !f.solid[p-1], !f.solid[p+1]
	return !f.solid[below] || left && right ||
		g.At(below).IsRock() && (left && !f.solid[below-1] || right && !f.solid[below+1])
}

// room counts the cells to which the rock at p could be moved, on each side of
// its column. The rock may go down through other rocks, as they would go first,
// and sideways where there is none.
func (f *footing) room(g *sim.Game, p sim.Pos) (left, right int) {
	up := g.Map().Stride()
	column := p % up
	f.queue = f.queue[:0]
	f.enter(p)
	for i := 0; i < len(f.queue); i++ {
		p := f.queue[i]
		switch x := p % up; {
		case g.At(p).IsRock():
		case x < column:
			left++
		case x > column:
			right++
		}
		f.enter(p - up)
		for _, side := range [...]sim.Pos{p - 1, p + 1} {
			if !g.At(side).IsRock() {
				f.enter(side)
			}
		}
	}
	for _, p := range f.queue {
		f.reached[p] = false
	}
	return left, right
}

func (f *footing) enter(p sim.Pos) {
	if !f.solid[p] && !f.reached[p] {
		f.reached[p] = true
		f.queue = append(f.queue, p)
	}
}
