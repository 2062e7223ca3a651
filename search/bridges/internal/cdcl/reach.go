package cdcl

import (
	"math/bits"

	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

// cutGlue is the most glue that a stored cut is given, however long it is.
const cutGlue = 6

// reach is the state of the check that the links not yet ruled out connect all
// the islands. They still do if the ends of each newly emptied link are joined
// some other way. Two floods, one from each end, usually meet within a few
// steps; if one runs dry it has found the smaller side of a cut.
type reach struct {
	head   int                       // the trail before head left the islands connected
	next   [][graph.Directions]int32 // by island: its neighbours
	seen   []int                     // by island: the stamp of the last flood to reach it
	stamp  int                       // of the first flood; the second's is one more
	floods [2][]int32
}

func (r *reach) init(g *graph.Graph) {
	n := len(g.Islands)
	r.next, r.seen = make([][graph.Directions]int32, n), make([]int, n)
	for i, island := range g.Islands {
		for dir, link := range island.Links {
			if link != graph.None {
				r.next[i][dir] = g.Links[link].Other(int32(i))
			}
		}
	}
}

// startFloods begins a flood at each of one or two islands.
func (r *reach) startFloods(islands ...int32) {
	r.stamp += len(r.floods)
	for side, i := range islands {
		r.floods[side] = append(r.floods[side][:0], i)
		r.seen[i] = r.stamp + side
	}
}

// spread extends a flood from its island number at, and reports whether it met the other.
func (s *Solver) spread(side, at int) bool {
	r := &s.reach
	i, own := r.floods[side][at], r.stamp+side
	for ways := ^s.islands[i].set[1] & firstSlots; ways != 0; ways &= ways - 1 {
		j := r.next[i][bits.TrailingZeros8(uint8(ways))%graph.Directions]
		if r.seen[j] < r.stamp {
			r.seen[j] = own
			r.floods[side] = append(r.floods[side], j)
		} else if r.seen[j] != own {
			return true
		}
	}
	return false
}

// allReachable checks connectivity from scratch.
func (s *Solver) allReachable() bool {
	r := &s.reach
	r.head = len(s.trail)
	r.startFloods(0)
	for at := 0; at < len(r.floods[0]); at++ {
		s.spread(0, at)
	}
	return len(r.floods[0]) == len(s.islands)
}

// connected checks the links emptied since the last call. It returns false after setting s.conflict.
func (s *Solver) connected() bool {
	r := &s.reach
	for ; r.head < len(s.trail); r.head++ {
		if l := s.trail[r.head]; l.kind() == noBridge && !s.detour(l.link()) {
			return false
		}
	}
	return true
}

func (s *Solver) detour(link int32) bool {
	r := &s.reach
	r.startFloods(s.ends[link][0].island, s.ends[link][1].island)
	for at := 0; ; at++ {
		for side := range r.floods {
			if at == len(r.floods[side]) {
				s.cut(side)
				return false
			}
			if s.spread(side, at) {
				return true
			}
		}
	}
}

// cut makes the conflict "some link must leave this flood", and stores it.
func (s *Solver) cut(side int) {
	r, clause := &s.reach, s.conflict[:0]
	for _, i := range r.floods[side] {
		for dir, link := range s.islands[i].links {
			if link != graph.None && r.seen[r.next[i][dir]] != r.stamp+side && s.level(atLeast(link, 1)) > 0 {
				clause = append(clause, atLeast(link, 1))
			}
		}
	}
	s.conflict = clause
	if len(clause) > 1 {
		s.latestFirst(clause)
		s.latestFirst(clause[1:])
		s.clauses.add(clause, min(len(clause), cutGlue))
	}
}
