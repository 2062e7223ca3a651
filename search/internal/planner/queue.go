package planner

import (
	"math/bits"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/tree"
)

// queue is a heap of nodes: the lowest estimate first, and of equals the newest.
type queue []uint64

func (q *queue) push(n tree.Node, estimate int) {
	entry := uint64(estimate)<<32 | uint64(^uint32(n))
	*q = append(*q, entry)
	h := *q
	at := len(h) - 1
	for ; at > 0 && h[(at-1)/2] > entry; at = (at - 1) / 2 {
		h[at] = h[(at-1)/2]
	}
	h[at] = entry
}

func (q *queue) pop() tree.Node {
	h := *q
	first, last := h[0], h[len(h)-1]
	at := 0
	for child := 1; child < len(h)-1; child = 2*at + 1 {
		if h[child+1] < h[child] {
			child++
		}
		if h[child] >= last {
			break
		}
		h[at], at = h[child], child
	}
	h[at], *q = last, h[:len(h)-1]
	return tree.Node(^uint32(first))
}

// counter counts keys. A key that collides with another pushes it out.
type counter struct {
	slots      [1 << 15]struct{ key, count uint32 }
	salt, mask uint32
}

// reset starts afresh, for about so many keys.
func (c *counter) reset(keys int) {
	c.salt += 1 << 8
	c.mask = min(uint32(1)<<bits.Len(uint(2*keys)), uint32(len(c.slots))) - 1
}

// add returns how often key has now been counted.
func (c *counter) add(key uint32) int {
	key = grid.Scramble(key) + c.salt
	s := &c.slots[grid.Scramble(key)&c.mask]
	if s.key != key {
		s.key, s.count = key, 0
	}
	s.count++
	return int(s.count)
}
