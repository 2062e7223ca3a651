package planner

import (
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
