package beam

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortAgreesWithTheLibrary(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var s selector
	for range 300 {
		s.candidates = s.candidates[:0]
		spread := int32(1) << rng.IntN(30)
		for i := range rng.IntN(200) {
			s.candidates = append(s.candidates, candidate{cost: rng.Int32N(spread) - spread/2, link: link(i)})
		}
		want := slices.Clone(s.candidates)
		slices.SortStableFunc(want, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
		if s.sortCandidates(); !slices.Equal(s.candidates, want) {
			t.Fatalf("got %v, want %v", s.candidates, want)
		}
	}
}
