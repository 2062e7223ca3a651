package cdcl

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

func TestLuby(t *testing.T) {
	for i, want := range []int{1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1} {
		if got := luby(i + 1); got != want {
			t.Errorf("luby(%d) = %d, want %d", i+1, got, want)
		}
	}
}

// A 6x6 grid of 2s is solved by its Hamiltonian cycles, of which there are 1072.
// Listing them takes cuts and learning; forgetting clauses in between must lose none.
func TestListsEveryHamiltonianCycleOnce(t *testing.T) {
	g := graph.New(6, slices.Repeat([]uint8{2}, 36))
	s, seen := New(g, g.Ranges(nil)), map[string]bool{}
	for found := 0; ; found++ {
		counts, err := s.Next(t.Context())
		if counts == nil {
			if err != nil || found != 1072 || len(seen) != found {
				t.Fatalf("found %d solutions, %d different, %v; want 1072", found, len(seen), err)
			}
			return
		}
		seen[fmt.Sprint(counts)] = true
		if found%50 == 0 && len(s.levels) > 0 {
			s.backtrack(0)
			s.restarts++
			s.clauses.limit = 0
			s.reduce()
		}
	}
}

// holds evaluates a literal, given the count on each link.
func holds(l lit, counts [graph.Directions]int) bool {
	return counts[l.link()] > int(l>>1&1) != l.negative()
}

// One island with four links is compared with the list of its options: balance
// must set exactly what they share, and give reasons that all of them obey.
func TestIslandAgreesWithItsOptions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		need := 1 + random.IntN(8)
		g := graph.New(3, []uint8{0, 1, 0, 1, uint8(need), 1, 0, 1, 0})
		s := &Solver{g: g, value: make([]truth, 16), vars: make([]variable, 8)}
		s.initIslands()
		var options [][graph.Directions]int
		for n := range 81 {
			if o := [...]int{n % 3, n / 3 % 3, n / 9 % 3, n / 27}; o[0]+o[1]+o[2]+o[3] == need {
				options = append(options, o)
			}
		}
		requireImplied := func(clause []lit) {
			for _, o := range options {
				if !slices.ContainsFunc(clause, func(l lit) bool { return holds(l, o) }) {
					t.Fatalf("need %d, trail %v: the clause %v excludes %v", need, s.trail, clause, o)
				}
			}
		}
		left := slices.Clone(options)
		for range random.IntN(6) {
			if l := lit(random.IntN(16)); s.value[l] == unknown {
				s.levels = append(s.levels, int32(len(s.trail)))
				s.assign(l, reason{})
				left = slices.DeleteFunc(left, func(o [graph.Directions]int) bool { return !holds(l, o) })
			}
		}
		given := len(s.trail)
		if ok := s.balance(2); ok != (len(left) > 0) {
			t.Fatalf("need %d, trail %v: balance is %t with %d options left", need, s.trail, ok, len(left))
		} else if !ok {
			requireImplied(s.conflict)
			continue
		}
		for _, l := range s.trail[given:] {
			requireImplied(s.explain([]lit{l}, l))
		}
		for l := range lit(16) {
			shared := !slices.ContainsFunc(left, func(o [graph.Directions]int) bool { return !holds(l, o) })
			if shared != (s.value[l] == yes) {
				t.Fatalf("need %d, trail %v: literal %d is shared: %t", need, s.trail, l, shared)
			}
		}
	}
}

// An expiring context ends after it has been looked at some times.
type expiring struct {
	context.Context
	looks int
}

func (e *expiring) Err() error {
	if e.looks--; e.looks < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestStopsAnywhereAndGoesOn(t *testing.T) {
	g := graph.New(4, slices.Repeat([]uint8{2}, 16))
	for looks := range 100 {
		s, found := New(g, g.Ranges(nil)), 0
		for ctx := context.Context(&expiring{t.Context(), looks}); ; {
			counts, err := s.Next(ctx)
			if looks == 0 && err != nil && s.vars != nil {
				t.Fatal("the solver was prepared after its time was up")
			}
			if err != nil {
				ctx = t.Context()
				continue
			}
			if counts == nil {
				break
			}
			found++
		}
		if found != 6 {
			t.Errorf("stopped after %d looks: found %d of the 6 Hamiltonian cycles", looks, found)
		}
	}
}
