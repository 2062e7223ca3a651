package search

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/search/internal/job"
)

// BenchmarkExpansion runs each search for two seconds by the clock, as the bot
// does, and reports the states expanded. Other work only slows that rate down.
func BenchmarkExpansion(b *testing.B) {
	m := minetest.Shared(b, "sample/contest10")
	for _, s := range []Strategy{Beam, AStar} {
		for workers := 1; workers <= 2; workers++ {
			b.Run(fmt.Sprintf("%s/workers=%d", s, workers), func(b *testing.B) {
				var expanded int64
				for b.Loop() {
					ctx, cancel := context.WithTimeout(b.Context(), 2*time.Second)
					j := job.New(ctx, Options{Workers: workers}.config(m.Simplified(), true))
					if err := runPortfolio(j, portfolios[s](j)); err != nil {
						b.Fatal(err)
					}
					cancel()
					expanded += j.Expanded()
				}
				b.ReportMetric(float64(expanded)/b.Elapsed().Seconds(), "states/s")
			})
		}
	}
}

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
