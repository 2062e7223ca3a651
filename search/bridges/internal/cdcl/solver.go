// Package cdcl searches for the solutions of a Bridges puzzle by conflict-driven
// clause learning.
//
// Each link has two variables, "at least one bridge" and "two bridges". Nothing
// is compiled to clauses: an island's number is enforced on two bytes of state,
// and the clause behind an inference is rebuilt only if a conflict needs it.
// Whenever propagation ends, the links that it emptied are checked for having
// split the islands, and a split is a conflict like any other. Guesses follow
// an estimate made once by belief propagation, which solves most of a board
// without any conflict.
//
// The search is complete. Like all resolution it is weak at counting, so the
// few counting arguments that settle whole boards are made separately; a large
// grid with no water and no double bridges can still take it very long.
package cdcl

import (
	"context"

	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

// restartUnit is the number of conflicts that one unit of the Luby sequence allows.
const restartUnit = 100

// A Solver lists the solutions of one puzzle. One goroutine owns it.
type Solver struct {
	g         *graph.Graph
	setup     []func() // the stages of preparation still to run
	exhausted bool
	conflicts int
	restarts  int

	value   []truth // by literal
	vars    []variable
	islands []island
	ends    [][2]end // by link
	trail   []lit
	levels  []int32 // where each decision stands in the trail
	head    int     // the trail before head has been propagated

	clauses  clauses
	order    order
	reach    reach
	tallied  int // the length of the trail at the last tally
	analysis analysis
	conflict []lit // a clause whose literals are all false
}

// New returns a solver for the solutions that keep every link within its
// range. All the work is left to Next, which can be stopped.
func New(g *graph.Graph, ranges []graph.Range) *Solver {
	n := varsPerLink * len(g.Links)
	s := &Solver{g: g, tallied: -1}
	s.setup = []func(){
		func() { s.value, s.vars, s.trail = make([]truth, 2*n), make([]variable, n), make([]lit, 0, n) },
		func() { s.clauses.init(n) },
		s.initIslands,
		func() { s.reach.init(g) },
		func() { s.exhausted = !s.start(ranges) },
		func() { s.exhausted = !s.propagate() },
		func() { s.exhausted = !s.allReachable() || !s.tally() },
	}
	return s
}

// prepare runs what is left of the preparation. Each stage takes linear time,
// which on millions of islands is long enough to look at the context between them.
func (s *Solver) prepare(ctx context.Context) error {
	for ; len(s.setup) > 0 && !s.exhausted; s.setup = s.setup[1:] {
		if err := ctx.Err(); err != nil {
			return err
		}
		s.setup[0]()
	}
	if s.exhausted || s.order.index != nil {
		return nil
	}
	return s.initOrder(ctx)
}

// Conflicts returns the number of dead ends met so far, a measure of work.
func (s *Solver) Conflicts() int { return s.conflicts }

// start sets what holds before any guess, and reports whether a solution is still possible.
func (s *Solver) start(ranges []graph.Range) bool {
	ok, total := true, 0
	for i, r := range ranges {
		link, a, b := int32(i), s.g.Islands[s.g.Links[i].A].Need, s.g.Islands[s.g.Links[i].B].Need
		if a == b && a <= graph.Most && len(s.islands) > 2 {
			r.Max = min(r.Max, int8(a-1)) // or the two would be cut off
		}
		if r.Min > 0 {
			ok = ok && s.fact(atLeast(link, r.Min))
		}
		if r.Max < graph.Most {
			ok = ok && s.fact(atLeast(link, r.Max+1).not())
		}
	}
	for i := range s.islands {
		total += int(s.islands[i].need)
		ok = ok && s.balance(int32(i))
	}
	enoughToConnect := total/2 >= len(s.islands)-1
	return ok && enoughToConnect
}

func (s *Solver) fact(l lit) bool {
	if s.value[l] == unknown {
		s.assign(l, reason{})
	}
	return s.value[l] == yes
}

// Next returns the number of bridges on each link in a solution that it has not
// returned before, or nil when there are no more. The only error is the context's.
func (s *Solver) Next(ctx context.Context) ([]int8, error) {
	if err := s.prepare(ctx); err != nil {
		return nil, err
	}
	restartAt := s.conflicts + restartUnit
	for !s.exhausted {
		switch {
		case !s.propagate() || !s.connected(ctx):
			s.conflicts++
			s.resolve()
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case s.conflicts >= restartAt:
			s.restarts++
			restartAt = s.conflicts + restartUnit*luby(s.restarts+1)
			s.backtrack(0)
			s.reduce()
			s.exhausted = !s.tally()
		case !s.decide():
			counts := s.counts()
			s.block()
			return counts, nil
		}
	}
	return nil, nil
}

// luby returns the ith term, from 1, of 1 1 2 1 1 2 4 1 1 2 ...
func luby(i int) int {
	for size := 1; ; size = 2*size + 1 {
		if i == size {
			return (size + 1) / 2
		}
		if i < size {
			return luby(i - size/2)
		}
	}
}

func (s *Solver) counts() []int8 {
	counts := make([]int8, len(s.g.Links))
	for _, l := range s.trail {
		if !l.negative() {
			counts[l.link()]++
		}
	}
	return counts
}

// block rules out the solution on the trail, which its decisions determine.
func (s *Solver) block() {
	if len(s.levels) == 0 {
		s.exhausted = true
		return
	}
	clause := make([]lit, 0, len(s.levels))
	for i := len(s.levels) - 1; i >= 0; i-- {
		clause = append(clause, s.trail[s.levels[i]].not())
	}
	s.backtrack(len(s.levels) - 1)
	s.assert(clause, permanent)
}
