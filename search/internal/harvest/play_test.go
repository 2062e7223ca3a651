package harvest

import (
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func TestStopsInTheMiddleOfAPathWhileManyRocksFall(t *testing.T) {
	const width, rows, steps = 200, 20, 200
	air := strings.Repeat(" ", width) + "\n"
	m := minetest.Parse(t, "R\n"+strings.Repeat(strings.Repeat("*", width)+"\n"+air, rows)+strings.Repeat(air, steps)+"#")
	j := jobtest.New(t, job.Config{Map: m, Budget: 1})
	err := j.RunAlone(1, func(w *job.Worker) {
		r := runner{game: j.Start(), meter: &job.Meter{Worker: w}}
		if r.play(slices.Repeat(sim.Route{sim.Wait}, steps)) {
			t.Errorf("played all %d steps on a budget of one node", steps)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}
