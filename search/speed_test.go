package search

import (
	"flag"
	"os"
	"runtime/pprof"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/sim"
)

var botProfile = flag.String("botprofile", "", "write a CPU profile of BenchmarkWorkload's searches, without the making of its mines, to this `file`")

// BenchmarkWorkload is the mix of mines that scripts/pgo.sh profiles.
func BenchmarkWorkload(b *testing.B) {
	budgets := make(map[*sim.Map]int64)
	for _, family := range maps.Families() {
		for size, nodes := range map[int]int64{30: 1_500_000, 200: 1_000_000} {
			if text, err := maps.Generate(family, size, size*2/3, 1); err == nil { // some families have no small mines
				budgets[minetest.Parse(b, text)] = nodes
			}
		}
	}
	if *botProfile != "" {
		file, err := os.Create(*botProfile)
		if err == nil {
			err = pprof.StartCPUProfile(file)
		}
		if err != nil {
			b.Fatal(err)
		}
		defer func() { _ = file.Close() }()
		defer pprof.StopCPUProfile()
	}
	for b.Loop() {
		for m, nodes := range budgets {
			if _, err := Solve(b.Context(), m, Options{Workers: 2, Nodes: nodes}); err != nil {
				b.Fatal(err)
			}
		}
	}
}
