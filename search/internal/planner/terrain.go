package planner

import (
	"math"
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// terrain is what never changes about a mine. Workers share it.
type terrain struct {
	*sim.Map
	stride      sim.Pos
	start       sim.Pos
	offsets     [commandBits + 1]sim.Pos // by command
	trampolines []sim.Pos
	floods      bool
	bearded     bool
	cramped     bool     // so much is wall that straight lines say little about walks
	walledIn    []uint64 // by cell: a bit if walls alone keep the robot out
	space       int      // the other cells
	winnable    bool     // walls alone do not rule out a win
}

func newTerrain(m *sim.Map) *terrain {
	s, settings := m.Stride(), m.Settings()
	t := &terrain{Map: m, stride: s, floods: settings.Flooding > 0}
	t.offsets = [...]sim.Pos{left: -1, right: 1, down: -s, up: s, commandBits: 0}
	walls := m.Width()*m.Height() - m.Size() // the border does not count
	for p := range sim.Pos(m.Size()) {
		switch c := m.At(p); {
		case c == sim.Wall:
			walls++
		case c == sim.Robot:
			t.start = p
		case c == sim.Beard:
			t.bearded = true
		case c.IsTrampoline():
			t.trampolines = append(t.trampolines, p)
		}
	}
	t.cramped = walls > m.Width()*m.Height()/3
	return t
}

// chart finds what walls shut off for good. It gives up once done reports true.
func (t *terrain) chart(done func() bool) {
	t.walledIn = slices.Repeat([]uint64{math.MaxUint64}, t.Size()/64+1)
	lambdas, lift := 0, false
	var next []sim.Pos
	for front := []sim.Pos{t.start}; len(front) > 0; front, next = next, front[:0] {
		for _, p := range front {
			if t.space++; t.space%(1<<16) == 0 && done() {
				return
			}
			for _, d := range t.offsets[:4] {
				q := p + d
				c := t.At(q)
				if c == sim.Wall || !t.hopeless(q) {
					continue
				}
				t.walledIn[q/64] &^= 1 << (q % 64)
				switch {
				case c == sim.Lambda || c == sim.HigherOrderRock:
					lambdas++
				case c.IsTrampoline():
					next = append(next, t.Target(c))
				case q == t.Lift():
					lift = true
					continue
				}
				next = append(next, q)
			}
		}
	}
	t.winnable = lift && lambdas == t.Lambdas()
}

func (t *terrain) hopeless(p sim.Pos) bool { return t.walledIn[p/64]>>(p%64)&1 != 0 }

// after returns where s takes a robot that is at p.
func (t *terrain) after(p sim.Pos, s step) sim.Pos {
	p += t.offsets[s&commandBits]
	if s&jumped != 0 {
		return t.Target(t.At(p))
	}
	return p
}

func (t *terrain) xy(p sim.Pos) (x, y int) {
	row := uint32(p) / uint32(t.stride)
	return int(uint32(p) - row*uint32(t.stride)), int(row)
}

func (t *terrain) row(p sim.Pos) int { return int(uint32(p) / uint32(t.stride)) }

// apart returns the Manhattan distance between two cells.
func (t *terrain) apart(a, b sim.Pos) int {
	ax, ay := t.xy(a)
	bx, by := t.xy(b)
	return abs(ax-bx) + abs(ay-by)
}

func abs(n int) int { return max(n, -n) }

// scramble spreads the bits of n for use in a hash table.
func scramble(n uint32) uint32 {
	n = (n ^ n>>16) * 0x7feb352d
	n = (n ^ n>>15) * 0x846ca68b
	return n ^ n>>16
}
