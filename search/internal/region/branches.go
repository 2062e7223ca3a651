package region

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

const (
	longestBranch = 4000    // steps from the tree to one more prize
	mostForks     = 1 << 21 // cells of a tree
)

// fork is one cell of a tree.
type fork struct {
	at     sim.Pos
	parent int32
}

// branches is a short tree of ways from the robot to the prizes, parents first. It is grown
// by joining the prize that is nearest to the tree, again and again, in time about linear in
// the cells. In a maze without loops there is no other such tree.
type branches []fork

// grower is the memory for growing a tree.
type grower struct {
	tree    branches
	marks   []int32     // by cell: 0 if not found, the complement of its fork, or its distance and the direction that led to it
	buckets [][]sim.Pos // by distance
	level   int         // no bucket below it holds anything
}

const directionBits = 2

// growBranches grows the tree with the steps between neighbours that cost gives, which may be grid.Blocked.
func growBranches(gr *grid.Ground, cost func(p, q sim.Pos) int, prize func(sim.Pos) bool) branches {
	const checkEvery = 1024
	k := grower{marks: make([]int32, gr.Size()), buckets: make([][]sim.Pos, longestBranch)}
	k.add(fork{at: gr.Game.Robot()})
	for n := 1; len(k.tree) < mostForks && (n%checkEvery != 0 || gr.Meter.Going()); n++ {
		p := k.pop()
		if p == sim.NoPos {
			break
		}
		if gr.Meter.Tick(3); k.marks[p] > 0 && prize(p) {
			k.join(gr, p)
			continue
		}
		for d, offset := range gr.Offsets {
			q := p + offset
			if k.marks[q] != 0 && k.distance(q) <= k.level+1 {
				continue
			}
			steps := cost(p, q)
			if far := k.level + steps; steps != grid.Blocked && far < longestBranch && (k.marks[q] == 0 || far < k.distance(q)) {
				k.marks[q], k.buckets[far] = int32(far<<directionBits|d), append(k.buckets[far], q)
			}
		}
	}
	return k.tree
}

func (k *grower) distance(p sim.Pos) int { return int(max(k.marks[p], 0) >> directionBits) }

// pop returns the cell nearest to the tree that has yet to be spread, or NoPos.
func (k *grower) pop() sim.Pos {
	for k.level < len(k.buckets) {
		bucket := k.buckets[k.level]
		if len(bucket) == 0 {
			k.level++
			continue
		}
		p := bucket[len(bucket)-1]
		if k.buckets[k.level] = bucket[:len(bucket)-1]; k.distance(p) == k.level {
			return p
		}
	}
	return sim.NoPos
}

func (k *grower) add(f fork) {
	k.marks[f.at], k.tree = ^int32(len(k.tree)), append(k.tree, f)
	k.level, k.buckets[0] = 0, append(k.buckets[0], f.at)
}

// join adds the way from the tree to p.
func (k *grower) join(gr *grid.Ground, p sim.Pos) {
	var way []fork
	for k.marks[p] > 0 {
		way, p = append(way, fork{at: p}), p-gr.Offsets[k.marks[p]%(1<<directionBits)]
	}
	for _, f := range slices.Backward(way) {
		f.parent, p = ^k.marks[p], f.at
		k.add(f)
	}
}

// worths returns for each fork what it brings together with those of its branches that pay. Gain is what one brings alone.
func (b branches) worths(gain func(fork) int64) []int64 {
	worths := make([]int64, len(b))
	for i := len(b) - 1; i > 0; i-- {
		worths[i] += gain(b[i])
		worths[b[i].parent] += max(worths[i], 0)
	}
	return worths
}
