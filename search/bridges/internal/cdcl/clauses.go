package cdcl

import (
	"cmp"
	"slices"
)

const (
	// permanent is the glue of a clause that must never be forgotten.
	permanent = 0
	// Clauses that span at most keptGlue decision levels are kept as well.
	keptGlue = 3
	// The store is halved when it holds firstLimit other clauses, then limitStep more each time.
	firstLimit = 2000
	limitStep  = 300
)

// A clause lies in the arena as its length, its glue, and then its literals, of
// which the first two are watched.
const header = 2

type watch struct {
	clause  int32
	blocker lit // if this is true, the clause need not be read
}

// clauses is the store of learned clauses.
type clauses struct {
	arena       []lit
	watches     [][]watch // by literal
	pool        []watch   // room for lists that have yet to get their first watch
	forgettable int
	limit       int
}

func (c *clauses) init(vars int) { c.watches, c.limit = make([][]watch, 2*vars), firstLimit }

func (c *clauses) at(ref int32) []lit {
	return c.arena[ref+header : ref+header+int32(c.arena[ref])]
}

func (c *clauses) glue(ref int32) int { return int(c.arena[ref+1]) }

func (c *clauses) add(lits []lit, glue int) int32 {
	ref := int32(len(c.arena))
	c.arena = append(append(c.arena, lit(len(lits)), lit(glue)), lits...)
	c.watch(lits[0], watch{ref, lits[1]})
	c.watch(lits[1], watch{ref, lits[0]})
	if glue > keptGlue {
		c.forgettable++
	}
	return ref
}

func (c *clauses) watch(l lit, w watch) {
	const room, lists = 4, 256
	if c.watches[l] == nil {
		if len(c.pool) == 0 {
			c.pool = make([]watch, room*lists)
		}
		c.watches[l], c.pool = c.pool[:0:room], c.pool[room:]
	}
	c.watches[l] = append(c.watches[l], w)
}

// assert stores a clause whose literals are all false but the first, and sets
// that one. The second must be from the latest level among the rest.
func (s *Solver) assert(clause []lit, glue int) {
	if len(clause) == 1 {
		s.assign(clause[0], reason{})
		return
	}
	s.assign(clause[0], reason{ref: s.clauses.add(clause, glue), cause: byClause})
}

// visitWatches looks at the clauses that watch a literal that has become false.
func (s *Solver) visitWatches(falsified lit) bool {
	list, kept := s.clauses.watches[falsified], 0
	value := s.value
next:
	for i, w := range list {
		if value[w.blocker] == yes {
			list[kept] = w
			kept++
			continue
		}
		clause := s.clauses.at(w.clause)
		other := clause[0] ^ clause[1] ^ falsified
		w.blocker = other
		if value[other] != yes {
			clause[0], clause[1] = other, falsified
			for k := 2; k < len(clause); k++ {
				if l := clause[k]; value[l] != no {
					clause[1], clause[k] = l, falsified
					s.clauses.watch(l, w)
					continue next
				}
			}
			if value[other] == no {
				s.conflict = append(s.conflict[:0], clause...)
				s.clauses.watches[falsified] = append(list[:kept], list[i:]...)
				return false
			}
			s.assign(other, reason{ref: w.clause, cause: byClause})
		}
		list[kept] = w
		kept++
	}
	s.clauses.watches[falsified] = list[:kept]
	return true
}

// reduce forgets the worse half of a full store. It runs at level 0 with nothing
// left to propagate, where no reason will be read again.
func (s *Solver) reduce() {
	c := &s.clauses
	if c.forgettable < c.limit {
		return
	}
	old := clauses{arena: c.arena}
	var refs []int32
	for ref := int32(0); int(ref) < len(old.arena); ref += header + int32(old.arena[ref]) {
		refs = append(refs, ref)
	}
	slices.SortFunc(refs, func(a, b int32) int { return cmp.Or(old.glue(a)-old.glue(b), int(b-a)) })
	refs = refs[:len(refs)-c.forgettable/2]

	c.arena, c.forgettable, c.limit = make([]lit, 0, len(old.arena)), 0, c.limit+limitStep
	for l := range c.watches {
		c.watches[l] = c.watches[l][:0]
	}
	for _, ref := range refs {
		clause := old.at(ref)
		if !slices.ContainsFunc(clause, func(l lit) bool { return s.value[l] == yes }) {
			c.add(slices.DeleteFunc(clause, func(l lit) bool { return s.value[l] == no }), old.glue(ref))
		}
	}
}
