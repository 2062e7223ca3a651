package astar

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPileAgreesWithASlice(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var p pile[int]
	var model []int
	for range 200 {
		for range rng.IntN(2 * blockSize) {
			model = append(model, rng.Int())
			p.push(model[len(model)-1])
		}
		n := rng.IntN(1 + rng.IntN(4*blockSize))
		rest := max(0, len(model)-n)
		if !slices.Equal(p.cut(n, nil), model[rest:]) {
			t.Fatal("cut returned other values")
		}
		if model = model[:rest]; p.len != rest || rest > 0 && p.at(uint32(rest/2)) != model[rest/2] {
			t.Fatal("cut left other values")
		}
	}
}

func TestTableAgreesWithAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var seen table
	model := map[uint64]int{}
	for range 50_000 {
		// Many hashes share one half, and so a home slot.
		hash, steps := rng.Uint64N(1000)*0x9E3779B9<<32|rng.Uint64N(10), rng.IntN(20)
		before, known := model[hash]
		want := !known || steps < before
		if got := seen.admit(hash, steps); got != want {
			t.Fatalf("admit(%x, %d) = %v after %d", hash, steps, got, before)
		}
		if want {
			model[hash] = steps
		}
	}
}
