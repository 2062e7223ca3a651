package lossy

import (
	"math/rand/v2"
	"testing"
)

func TestCountsAreMostlyExactAndNeverTooHigh(t *testing.T) {
	const keys, adds = 100, 4000
	rng := rand.New(rand.NewPCG(3, 4))
	var counts Table[int]
	exact := 0
	for round := range 10 { // the same keys each time, which Reset must forget
		counts.Reset(4096 >> (round % 2))
		model := map[uint64]int{}
		for range adds {
			key := rng.Uint64N(keys) << (8 * (round / 2))
			*counts.At(key)++
			model[key]++
			if got := counts.Get(key); got > model[key] {
				t.Fatalf("counted %d, want at most %d", got, model[key])
			} else if got == model[key] {
				exact++
			}
		}
	}
	if exact < adds*9 {
		t.Errorf("only %d of %d counts were exact", exact, 10*adds)
	}
}
