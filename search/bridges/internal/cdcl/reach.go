package cdcl

import (
	"context"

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
	next   [][graph.Directions]int32 // by island: its neighbours, or itself where it has none
	seen   []int                     // by island: the stamp of the last flood to reach it
	stamp  int                       // of the first flood, and even; the second's is one more
	floods [2]flood
}

// A flood lists the islands that it has reached. Its slice has room for all, and one to spare.
type flood struct {
	islands []int32
	size    int
}

func (r *reach) init(g *graph.Graph) {
	n := len(g.Islands)
	r.next, r.seen = make([][graph.Directions]int32, n), make([]int, n)
	r.floods[0].islands, r.floods[1].islands = make([]int32, n+1), make([]int32, n+1)
	for i, island := range g.Islands {
		for dir, link := range island.Links {
			r.next[i][dir] = int32(i)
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
		r.floods[side].islands[0], r.floods[side].size = i, 1
		r.seen[i] = r.stamp + side
	}
}

// spread extends a flood from its island number at, and reports whether it met
// the other. Which ways are open and new is unpredictable, so the loop is
// written to compile without branches.
func (s *Solver) spread(side, at int) bool {
	r := &s.reach
	f, seen := &r.floods[side], r.seen
	islands, size := f.islands, f.size
	i, own, met := islands[at], r.stamp+side, 0
	closed := int32(s.islands[i].set[1])
	for _, j := range &r.next[i] {
		j ^= (i ^ j) & -(closed & 1) // a closed way leads back to i
		closed >>= 1
		last := seen[j]
		seen[j], islands[size] = own, j
		size += oneIf(last < own&^1)
		met |= oneIf(last == own^1)
	}
	f.size = size
	return met != 0
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// allReachable checks connectivity from scratch.
func (s *Solver) allReachable() bool {
	r := &s.reach
	r.head = len(s.trail)
	r.startFloods(0)
	for at := 0; at < r.floods[0].size; at++ {
		s.spread(0, at)
	}
	return r.floods[0].size == len(s.islands)
}

// connected checks the links emptied since the last call. It returns false
// after setting s.conflict. One check can flood the whole board, so it leaves the
// rest for the next call when the context ends.
func (s *Solver) connected(ctx context.Context) bool {
	r := &s.reach
	for ; r.head < len(s.trail); r.head++ {
		l := s.trail[r.head]
		if l.kind() != noBridge {
			continue
		}
		if ctx.Err() != nil {
			break
		}
		if !s.detour(l.link()) {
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
			if at == r.floods[side].size {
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
	for _, i := range r.floods[side].islands[:r.floods[side].size] {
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
