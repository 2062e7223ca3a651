package beam

import "math/bits"

// tally counts keys approximately: each slot holds one key's check bits and its
// count, and a new key replaces the one that was there. Forgetting only lets in a
// state that a cap would have kept out. Salting the keys empties the table.
type tally struct {
	slots []uint32
	shift uint
}

const countMask = 0xFF

// resize makes room for about n keys.
func (t *tally) resize(n int) {
	width := bits.Len(uint(n))
	if 1<<width > len(t.slots) {
		t.slots = make([]uint32, 1<<width)
	}
	t.shift = uint(64 - width)
}

// counter is the slot of one key.
type counter struct {
	slot  *uint32
	check uint32
}

func (t *tally) find(key uint64) counter {
	key = scramble(key)
	return counter{&t.slots[key>>(t.shift&63)], uint32(key>>8) &^ countMask}
}

func (c counter) count() uint32 {
	if n := *c.slot ^ c.check; n <= countMask {
		return n
	}
	return 0
}

func (c counter) add() { *c.slot = c.check | min(c.count()+1, countMask) }

func scramble(x uint64) uint64 { return (x ^ x>>32) * 0x9E3779B97F4A7C15 }
