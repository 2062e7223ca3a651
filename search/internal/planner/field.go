package planner

import (
	"math"

	"github.com/lambdalifter/lifter/sim"
)

const (
	ringSize = 64 // more than any one move costs
	far      = math.MaxInt32 / 64
)

// field is a shortest-path search over a grid that stands still: A* on a ring of
// buckets, or Dijkstra when it has no aim. The caller pops cells and offers their
// neighbours, so it decides what a move costs. Starting a search clears nothing.
type field struct {
	t          *terrain
	marks      []int32 // base + distance; less than base is unvisited
	base, top  int32
	ring       [ringSize][]sim.Pos
	used       uint64 // the buckets that may hold something
	queued     int
	level      int // the estimate of the bucket being emptied
	aimed      bool
	aimX, aimY int
	toward     [4]int // by move from the last popped cell: the change in the way left to the aim
}

// begin starts a search at from, directed at aim unless that is NoPos.
func (f *field) begin(from, aim sim.Pos) {
	if f.top > math.MaxInt32-2*far {
		clear(f.marks)
		f.top = 0
	}
	f.top++
	f.base = f.top
	for i := 0; f.used != 0; i, f.used = i+1, f.used>>1 {
		f.ring[i] = f.ring[i][:0]
	}
	f.queued, f.level, f.toward = 0, 0, [4]int{}
	if f.aimed = aim != sim.NoPos; f.aimed {
		f.aimX, f.aimY = f.t.xy(aim)
	}
	f.offer(from, 0, 0)
}

// distance returns the shortest way to p found so far, or a negative number.
func (f *field) distance(p sim.Pos) int { return int(f.marks[p] - f.base) }

// bar keeps the search out of p.
func (f *field) bar(p sim.Pos) { f.marks[p] = f.base }

// offer queues p at a distance, with an estimate that is rise above the last popped cell's.
func (f *field) offer(p sim.Pos, distance, rise int) {
	mark := f.base + int32(min(distance, far))
	if old := f.marks[p]; old >= f.base && old <= mark {
		return
	}
	f.marks[p], f.top = mark, max(f.top, mark)
	i := uint(f.level+rise) % ringSize
	f.ring[i] = append(f.ring[i], p)
	f.used |= 1 << i
	f.queued++
}

// pop returns the most promising cell, or NoPos. A cell may come again, to no effect.
func (f *field) pop() sim.Pos {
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
		x, y := f.t.xy(p)
		f.toward = [4]int{away(x <= f.aimX), away(x >= f.aimX), away(y <= f.aimY), away(y >= f.aimY)}
	}
	return p
}

func away(yes bool) int {
	if yes {
		return 1
	}
	return -1
}
