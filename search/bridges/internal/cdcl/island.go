package cdcl

import (
	"math/bits"

	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

// slots is a set of the eight places for a bridge around an island. The low
// four bits are the first bridge in each direction, the high four the second.
type slots uint8

// bothSlots are those of direction 0.
const bothSlots slots = 0x11

func (m slots) count() int { return bits.OnesCount8(uint8(m)) }

// An island tracks which of its slots are filled and which must stay empty.
type island struct {
	links  [graph.Directions]int32
	set    [2]slots // by sign: filled, empty
	need   int8
	absent slots // the slots of directions with no link, which count as empty
}

// An end is where a link meets an island.
type end struct {
	island int32
	first  slots
}

func (is *island) open() slots { return ^(is.set[0] | is.set[1]) }

func (is *island) lit(slot int) lit { return lit(is.links[slot&3]<<2) | lit(slot>>2<<1) }

func (s *Solver) initIslands() {
	s.islands, s.ends = make([]island, len(s.g.Islands)), make([][2]end, len(s.g.Links))
	for i, from := range s.g.Islands {
		is := island{links: from.Links, need: int8(from.Need)}
		for dir, link := range from.Links {
			if link == graph.None {
				is.absent |= bothSlots << dir
			} else {
				s.ends[link][dir/2] = end{int32(i), 1 << dir}
			}
		}
		is.set[1] = is.absent
		s.islands[i] = is
	}
}

// toggle records at both its islands that l has been set, or unset.
func (s *Solver) toggle(l lit) {
	ends, shift := &s.ends[l.link()], uint(l&2)<<1
	s.islands[ends[0].island].set[l&1] ^= ends[0].first << shift
	s.islands[ends[1].island].set[l&1] ^= ends[1].first << shift
}

// spare returns how many slots in all may be filled (sign 0) or empty (sign 1).
func (is *island) spare(sign lit) int {
	if sign == 0 {
		return int(is.need)
	}
	return 2*graph.Directions - int(is.need)
}

// balance sets every slot that an island's number forces.
func (s *Solver) balance(i int32) bool {
	is := &s.islands[i]
	filled, empty := is.set[0], is.set[1]
	free := is.open()
	toFill, toEmpty := is.spare(0)-filled.count(), is.spare(1)-empty.count()
	if toFill < 0 || toEmpty < 0 {
		sign := lit(0)
		if toEmpty < 0 {
			sign = 1
		}
		s.conflict = s.blame(s.conflict[:0], is, is.set[sign], sign, is.spare(sign)+1)
		return false
	}
	if free == 0 {
		return true
	}
	untouched := free & (free >> 4) // first slots of the links that could still take 0, 1 or 2
	var fill, drop slots
	switch toFill {
	case 0:
		drop = free
	case 1:
		drop = untouched << 4
	}
	switch toEmpty {
	case 0:
		fill = free
	case 1:
		fill = untouched
	}
	// The weaker statement about a link goes first, so that no twin is missing.
	for ; fill != 0; fill &= fill - 1 {
		s.push(is.lit(bits.TrailingZeros8(uint8(fill))), reason{i, byIsland, empty})
	}
	for drop != 0 {
		slot := bits.Len8(uint8(drop)) - 1
		drop &^= 1 << slot
		s.push(is.lit(slot).not(), reason{i, byIsland, filled})
	}
	return true
}

// explainIsland appends the false literals that made an island force l.
func (s *Solver) explainIsland(out []lit, l lit, why reason) []lit {
	is, ends := &s.islands[why.ref], &s.ends[l.link()]
	own := ends[0].first
	if ends[0].island != why.ref {
		own = ends[1].first
	}
	// Were l false, its own link would have this many slots of the opposite sign.
	sign, taken := l.not()&1, 2
	if l.strong() {
		taken = 1
	}
	return s.blame(out, is, why.slots&^(own|own<<4), sign, is.spare(sign)+1-taken)
}

// blame appends false literals that account for enough of the slots in set,
// which all have one sign. Where set has more than enough, the latest are left out.
func (s *Solver) blame(out []lit, is *island, set slots, sign lit, enough int) []lit {
	extra := set.count() - enough
	set &^= is.absent
	for ; extra > 0 && set != 0; extra-- {
		latest, level := 0, int32(-1)
		for m := strongest(set, sign); m != 0; m &= m - 1 {
			slot := bits.TrailingZeros8(uint8(m))
			if at := s.level(is.lit(slot)); at > level {
				latest, level = slot, at
			}
		}
		set &^= 1 << latest
	}
	for m := strongest(set, sign); m != 0; m &= m - 1 {
		out = append(out, is.lit(bits.TrailingZeros8(uint8(m)))|sign^1)
	}
	return out
}

// strongest drops from set the slots that the other slot of their link implies.
func strongest(set slots, sign lit) slots {
	if sign == 0 {
		return set &^ (set >> 4)
	}
	return set &^ (set << 4)
}
