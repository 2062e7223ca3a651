package astar

import "math/bits"

const blockSize = 1 << 12

// pile is a stack kept in blocks, so that it grows without copying.
type pile[T any] struct {
	blocks []*[blockSize]T
	len    int
}

func (p *pile[T]) push(v T) {
	if p.len == len(p.blocks)*blockSize {
		p.blocks = append(p.blocks, new([blockSize]T))
	}
	p.blocks[p.len/blockSize][p.len%blockSize] = v
	p.len++
}

func (p *pile[T]) at(i uint32) T { return p.blocks[i/blockSize][i%blockSize] }

// cut removes up to n values from the top and appends them to out, oldest first.
func (p *pile[T]) cut(n int, out []T) []T {
	rest := max(0, p.len-n)
	for i := rest; i < p.len; {
		block := p.blocks[i/blockSize][i%blockSize:]
		block = block[:min(len(block), p.len-i)]
		out, i = append(out, block...), i+len(block)
	}
	p.len = rest
	// Keep the blocks that the children of these values will fill.
	if keep := (rest+4*n)/blockSize + 1; keep < len(p.blocks) {
		clear(p.blocks[keep:])
		p.blocks = p.blocks[:keep]
	}
	return out
}

// table remembers the fewest steps in which each state was reached, by open addressing.
type table struct {
	slots []slot
	count int
	_     [64]byte // keeps two workers off one cache line
}

// slot holds a hash in two halves, to fit 12 bytes.
type slot struct {
	high, low uint32
	steps     uint32 // plus one; 0 marks a free slot
}

func (t *table) bytes() int64 { return 12 * int64(len(t.slots)) }

// admit records a state, and reports whether it was never reached this soon.
func (t *table) admit(hash uint64, steps int) bool {
	if t.count >= len(t.slots)/4*3 {
		t.grow()
	}
	s := slot{uint32(hash >> 32), uint32(hash), uint32(steps) + 1}
	place := t.find(s)
	if place.steps == 0 {
		t.count++
	} else if place.steps <= s.steps {
		return false
	}
	*place = s
	return true
}

// find returns the slot that holds s's hash, or the free one where it belongs.
func (t *table) find(s slot) *slot {
	mask := uint32(len(t.slots) - 1)
	for i := s.high >> bits.LeadingZeros32(mask); ; i = (i + 1) & mask {
		if place := &t.slots[i]; place.steps == 0 || place.high == s.high && place.low == s.low {
			return place
		}
	}
}

func (t *table) grow() {
	old := t.slots
	t.slots = make([]slot, max(1024, 2*len(old)))
	for _, s := range old {
		if s.steps != 0 {
			*t.find(s) = s
		}
	}
}
