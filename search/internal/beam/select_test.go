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

func TestTallyNeverOvercounts(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var counts tally
	counts.resize(4096)
	model, exact := map[uint64]uint32{}, 0
	const keys, adds = 100, 40_000
	for range adds {
		key := rng.Uint64N(keys) * 0xD6E8FEB86659FD93
		counts.find(key).add()
		model[key] = min(model[key]+1, countMask)
		if got := counts.find(key).count(); got > model[key] {
			t.Fatalf("counted %d, want at most %d", got, model[key])
		} else if got == model[key] {
			exact++
		}
	}
	if exact < adds*9/10 {
		t.Errorf("only %d of %d counts were exact", exact, adds)
	}
}
