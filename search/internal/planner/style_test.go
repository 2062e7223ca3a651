package planner

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func TestAFirstRouteDoesNotWaitForDivesInRisingWater(t *testing.T) {
	const side = 200
	rows := []string{"R" + strings.Repeat(".", side-2) + "L"}
	rng := rand.New(rand.NewPCG(1, 2))
	for range side {
		const cells = `\\\*..........`
		row := make([]byte, side)
		for x := range row {
			row[x] = cells[rng.IntN(len(cells))]
		}
		rows = append(rows, string(row))
	}
	m := minetest.Parse(t, append(rows, "", "Water 40", "Flooding 140", "Waterproof 70")...)
	best := jobtest.Solve(t, New, job.Config{Map: m, Budget: 300_000})
	if want := sim.AbortPoints * m.Lambdas() / 2; best.Score < want {
		t.Errorf("scored %d, want at least %d", best.Score, want)
	}
}
