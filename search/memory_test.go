package search_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/sim"
)

// Hundreds of thousands of cells change in each step of these mines.
func TestABusyMineIsPlayedInLittleMemory(t *testing.T) {
	testenv.SkipIfShort(t)
	const side, memory = 1000, 100e6
	top, wall, air := "R"+strings.Repeat(`\`, side-2)+"L\n", strings.Repeat("#", side)+"\n", strings.Repeat(" ", side)+"\n"
	rocks := top + strings.Repeat(strings.Repeat("*", side)+"\n"+air, side/2) + wall
	jump := strings.Replace(rocks, `R\\\\\`, `R\\\A1`, 1) + "\nTrampoline A targets 1"
	for name, c := range map[string]struct {
		text            string
		prefix, improve sim.Route
		score           int // at least
	}{
		"beards":                  {text: top + wall + strings.Repeat(strings.Repeat("W   ", side/4)+"\n"+air+air+air, side/4) + wall + "\nGrowth 1", score: 75*(side-2) - (side - 1)},
		"rocks":                   {text: rocks, score: 20 * 49},
		"rocks, with given moves": {text: rocks, prefix: sim.Route("WR"), improve: sim.Route("WRRR"), score: 20 * 49},
		"rocks, with a jump":      {text: jump, prefix: sim.Route("RRRW"), score: 20 * 49},
	} {
		m := minetest.Parse(t, c.text)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r, err := search.Solve(t.Context(), m, search.Options{Nodes: 300_000, Memory: memory, Prefix: c.prefix, Improve: c.improve})
		runtime.ReadMemStats(&after)
		if err != nil || r.Score < c.score || r.Optimal != (name == "beards") {
			t.Errorf("%s: scored %d, want %d; bound %d, error %v", name, r.Score, c.score, r.Bound, err)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 4*memory {
			t.Errorf("%s: allocated %d MB in all", name, used/1e6)
		}
	}
}

func TestAPrefixMayTakeATrampolineOnABusyMine(t *testing.T) {
	testenv.SkipIfShort(t)
	const side = 600
	rocks := strings.Repeat(strings.Repeat("*", side)+"\n"+strings.Repeat(" ", side)+"\n", side/2)
	m := minetest.Parse(t, `R.A#1\`, rocks+"#", "", "Trampoline A targets 1")
	r, err := search.Solve(t.Context(), m, search.Options{Strategy: search.Greedy, Nodes: 1000, Memory: 100e6, Prefix: sim.Route("RRR")})
	if err != nil || r.Score != 47 {
		t.Errorf("%s scored %d; error %v", r.Route, r.Score, err)
	}
}
