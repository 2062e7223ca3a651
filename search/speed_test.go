package search

import (
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/maps"
)

// BenchmarkWorkload is the mix of mines that scripts/pgo.sh profiles.
func BenchmarkWorkload(b *testing.B) {
	for b.Loop() {
		for _, family := range maps.Families() {
			for size, nodes := range map[int]int64{30: 1_500_000, 200: 1_000_000} {
				text, err := maps.Generate(family, size, size*2/3, 1)
				if err == nil {
					_, err = Solve(b.Context(), minetest.Parse(b, text), Options{Workers: 2, Nodes: nodes})
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		}
	}
}
