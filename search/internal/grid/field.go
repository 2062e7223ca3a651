package grid

import (
	"math"

	"github.com/lambdalifter/lifter/sim"
)

// Far is longer than any way.
const Far = math.MaxInt32 / 64

// ringSize is more than any one move costs.
const ringSize = 64

// Field is a shortest-path search over a grid that stands still: A* on a ring of
// buckets, or Dijkstra when it has no aim. The caller pops cells and has the Ground
// spread them. Starting a search clears nothing.
type Field struct {
	t          *Terrain
	marks      []int32 // base + distance; less than base is unvisited
	base, top  int32
	ring       [ringSize][]sim.Pos
	used       uint64 // the buckets that may hold something
	queued     int
	level      int // the estimate of the bucket being emptied
	start      sim.Pos
	aimed      bool
	aimX, aimY int
	toward     [Directions]int // by move from the last popped cell: the change in the way left to the aim
}

// Begin starts a search at from, directed at aim unless that is NoPos.
func (f *Field) Begin(from, aim sim.Pos) {
	if f.top > math.MaxInt32-2*Far {
		clear(f.marks)
		f.top = 0
	}
	f.top++
	f.base = f.top
	for i := 0; f.used != 0; i, f.used = i+1, f.used>>1 {
		f.ring[i] = f.ring[i][:0]
	}
	f.start, f.queued, f.level, f.toward = from, 0, 0, [Directions]int{}
	if f.aimed = aim != sim.NoPos; f.aimed {
		f.aimX, f.aimY = f.t.XY(aim)
	}
	f.offer(from, 0, 0)
}

// Distance returns the shortest way to p found so far, or a negative number.
func (f *Field) Distance(p sim.Pos) int { return int(f.marks[p] - f.base) }

// Bar keeps the search out of p.
func (f *Field) Bar(p sim.Pos) { f.marks[p] = f.base }

// Level returns the estimate of the cell last popped: its distance, plus how much further
// it is from the aim than the start is.
func (f *Field) Level() int { return f.level }

// offer queues p at a distance, with an estimate that is rise above the last popped cell's.
func (f *Field) offer(p sim.Pos, distance, rise int) {
	mark := f.base + int32(min(distance, Far))
	if old := f.marks[p]; old >= f.base && old <= mark {
		return
	}
	f.marks[p], f.top = mark, max(f.top, mark)
	i := uint(f.level+rise) % ringSize
	f.ring[i] = append(f.ring[i], p)
	f.used |= 1 << i
	f.queued++
}

// Pop returns the most promising cell, or NoPos. A cell may come again, to no effect.
func (f *Field) Pop() sim.Pos {
	if f.queued == 0 {
		return sim.NoPos
	}
	for len(f.ring[uint(f.level)%ringSize]) == 0 {
		f.level++
	}
	bucket := &f.ring[uint(f.level)%ringSize]
	p := (*bucket)[len(*bucket)-1]
	*bucket = (*bucket)[:len(*bucket)-1]
	f.queued--
	if f.aimed {
		x, y := f.t.XY(p)
		f.toward = [Directions]int{Left: away(x <= f.aimX), Right: away(x >= f.aimX), Up: away(y >= f.aimY), Down: away(y <= f.aimY)}
	}
	return p
}

func away(yes bool) int {
	if yes {
		return 1
	}
	return -1
}

// Downhill returns the direction of the neighbour of p that is nearest to the start of the search, or Directions if none is nearer than p.
func (f *Field) Downhill(p sim.Pos) Direction {
	best, least := Directions, f.Distance(p)
	for d, offset := range f.t.Offsets {
		if distance := f.Distance(p + offset); distance < least && (distance > 0 || p+offset == f.start) {
			best, least = Direction(d), distance
		}
	}
	return best
}
