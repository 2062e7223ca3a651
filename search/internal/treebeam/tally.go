package treebeam

import "github.com/lambdalifter/lifter/search/internal/lossy"

// The least entries of the two tallies, for each state of a layer.
const (
	visitsPerState = 32
	alikePerState  = 16
)

// tally counts keys layer by layer. A key that collides with another pushes it out,
// so a count may be too low.
type tally struct {
	entries lossy.Table[entry]
	layer   uint16
}

type entry struct {
	layer  uint16 // in which count was taken
	count  uint16
	layers uint16 // for the caller: in how many the key has appeared
	note   uint16 // for the caller: the layer in which it first did, or the hash of the last state counted
}

// find returns the entry of key, with its count in the current layer.
func (t *tally) find(key uint32) *entry {
	e := t.entries.At(uint64(key))
	if e.layer != t.layer {
		e.layer, e.count = t.layer, 0
	}
	return e
}
