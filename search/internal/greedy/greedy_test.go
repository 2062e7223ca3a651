package greedy_test

import (
	"errors"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/search/internal/greedy"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func TestWinsEasyMines(t *testing.T) {
	for name, c := range map[string]struct {
		lines []string
		steps int
	}{
		"nearest first":        {[]string{`L\...R\`}, 7},
		"pushing a rock":       {[]string{"R* #", `#\#L`, "#..."}, 6},
		"through a trampoline": {[]string{`RA#1\L`, "", "Trampoline A targets 1"}, 3},
		"round a falling rock": {[]string{"#*#", "# #", `R \`, "..L"}, 5},
	} {
		m := minetest.Parse(t, c.lines...)
		j := jobtest.New(t, job.Config{Map: m})
		if err := greedy.New(j, 0).Run(job.Unlimited); !errors.Is(err, job.ErrExhausted) {
			t.Fatal(err)
		}
		if route := j.Best().Route; sim.Play(m, route).Outcome() != sim.Win || len(route) > c.steps {
			t.Errorf("%s: went %s, want a win in %d steps", name, route, c.steps)
		}
	}
}
