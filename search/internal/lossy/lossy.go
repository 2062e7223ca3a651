// Package lossy has the table in which the searches count similar states.
//
// It holds one key in each slot, and a new key pushes out the one that was there. A
// count may so be too low, which only lets in a state that a cap would have kept out.
package lossy

import "math/bits"

// Table keeps a value, such as a count, for most of the keys that it is given.
// Call Reset before the first use. One goroutine owns it.
type Table[V any] struct {
	slots []slot[V]
	salt  uint64 // is added to each key, so a new one empties the table
	shift uint
}

type slot[V any] struct {
	check uint32
	value V
}

// Odd numbers with well-mixed bits.
const (
	multiplier = 0x9E3779B97F4A7C15
	saltStep   = 0xD6E8FEB86659FD93
)

// Reset empties the table, and gives it more slots than keys. It takes no time unless the table grows.
func (t *Table[V]) Reset(keys int) {
	width := bits.Len(uint(keys | 1))
	if 1<<width > len(t.slots) {
		t.slots = make([]slot[V], 1<<width)
	}
	t.shift = uint(64 - width)
	t.salt += saltStep
}

func (t *Table[V]) find(key uint64) (*slot[V], uint32) {
	key += t.salt
	key = (key ^ key>>32) * multiplier
	return &t.slots[key>>(t.shift&63)], uint32(key >> 8)
}

// Get returns the value of key, or zero if it has none.
func (t *Table[V]) Get(key uint64) (value V) {
	if s, check := t.find(key); s.check == check {
		return s.value
	}
	return value
}

// At returns the place of key's value, which starts at zero. A later call may give the place to another key.
func (t *Table[V]) At(key uint64) *V {
	s, check := t.find(key)
	if s.check != check {
		*s = slot[V]{check: check}
	}
	return &s.value
}
