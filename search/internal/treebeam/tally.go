package treebeam

import (
	"math/bits"
	"slices"
)

// The least entries of the two tallies, for each state of a layer.
const (
	visitsPerState = 32
	alikePerState  = 16
)

// tally counts keys layer by layer. A key that collides with another pushes it out,
// so a count may be too low.
type tally struct {
	entries []entry
	layer   uint16
}

type entry struct {
	key    uint32
	layer  uint16 // in which count was taken
	count  uint16
	layers uint16 // for the caller: in how many the key has appeared
	note   uint16 // for the caller: the layer in which it first did, or the hash of the last state counted
}

func (t *tally) reset(least int) {
	size := 1 << bits.Len(uint(least))
	t.entries = slices.Grow(t.entries[:0], size)[:size]
	clear(t.entries)
}

// find returns the entry of key, with its count in the current layer.
func (t *tally) find(key uint32) *entry {
	e := &t.entries[key&uint32(len(t.entries)-1)]
	if e.key != key {
		*e = entry{key: key}
	}
	if e.layer != t.layer {
		e.layer, e.count = t.layer, 0
	}
	return e
}
