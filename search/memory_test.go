package search_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/search"
)

// Hundreds of thousands of cells change in each step of these mines.
func TestABusyMineIsPlayedInLittleMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	const side, memory = 1000, 100e6
	top, wall, air := "R"+strings.Repeat(`\`, side-2)+"L\n", strings.Repeat("#", side)+"\n", strings.Repeat(" ", side)+"\n"
	for name, c := range map[string]struct {
		text  string
		score int // at least
	}{
		"beards": {top + wall + strings.Repeat(strings.Repeat("W   ", side/4)+"\n"+air+air+air, side/4) + wall + "\nGrowth 1", 75*(side-2) - (side - 1)},
		"rocks":  {top + strings.Repeat(strings.Repeat("*", side)+"\n"+air, side/2) + wall, 20 * 49},
	} {
		m := minetest.Parse(t, c.text)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r, err := search.Solve(t.Context(), m, search.Options{Nodes: 300_000, Memory: memory})
		runtime.ReadMemStats(&after)
		if err != nil || r.Score < c.score || r.Optimal != (name == "beards") {
			t.Errorf("%s: scored %d, want %d; bound %d, error %v", name, r.Score, c.score, r.Bound, err)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 4*memory {
			t.Errorf("%s: allocated %d MB in all", name, used/1e6)
		}
	}
}
