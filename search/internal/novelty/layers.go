package novelty

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/lambdalifter/lifter/search/internal/tree"
)

// entry is a state that waits to be expanded.
type entry struct {
	rank     int64 // lower is better
	node     tree.Node
	progress progress

	// Until the state is surveyed, these two are its parent's.
	penalty  int32 // the part of the rank that comes from the survey
	lost     uint8 // goals out of reach
	surveyed bool
}

const entryBytes = 24

func worstFirst(a, b entry) int {
	if a.rank != b.rank {
		return cmp.Compare(b.rank, a.rank)
	}
	return cmp.Compare(a.node, b.node)
}

// layers holds the waiting states by their depth, and gives out the best few of each depth in turn.
type layers struct {
	byDepth      [][]entry
	depth        int // of the entry last given out
	width, taken int
}

func (l *layers) reset(width int) {
	clear(l.byDepth)
	*l = layers{byDepth: l.byDepth[:0], width: width}
}

// push adds an entry to a layer that has not been begun.
func (l *layers) push(depth int, e entry) {
	for len(l.byDepth) <= depth {
		l.byDepth = append(l.byDepth, nil)
	}
	l.byDepth[depth] = append(l.byDepth[depth], e)
}

// putBack returns the entry last given out, with a new rank.
func (l *layers) putBack(e entry) {
	i, _ := slices.BinarySearchFunc(l.byDepth[l.depth], e, worstFirst)
	l.byDepth[l.depth] = slices.Insert(l.byDepth[l.depth], i, e)
	l.taken--
}

func (l *layers) pop() (entry, bool) {
	for l.taken == l.width || len(l.byDepth[l.depth]) == 0 {
		if l.depth+1 == len(l.byDepth) {
			return entry{}, false
		}
		l.byDepth[l.depth] = nil
		l.depth, l.taken = l.depth+1, 0
		slices.SortFunc(l.byDepth[l.depth], worstFirst)
	}
	layer := l.byDepth[l.depth]
	l.byDepth[l.depth] = layer[:len(layer)-1]
	l.taken++
	return layer[len(layer)-1], true
}

// seenTable remembers the states of a pass, each as the top of its hash above
// its depth. It forgets a state when another takes its slot.
type seenTable struct{ slots []uint64 }

const slotBytes, depthBits = 8, 16

// reset empties the table, and gives it at most so many slots.
func (t *seenTable) reset(slots int) {
	size := 1 << (bits.Len(uint(slots)) - 1)
	if cap(t.slots) < size {
		t.slots = make([]uint64, size)
	}
	t.slots = t.slots[:size]
	clear(t.slots)
}

// add reports whether a state is new, or reached sooner than before.
func (t *seenTable) add(hash uint64, depth int) bool {
	key := hash >> depthBits
	slot, now := &t.slots[key&uint64(len(t.slots)-1)], key<<depthBits|uint64(depth)
	if *slot>>depthBits == key && *slot <= now {
		return false
	}
	*slot = now
	return true
}
