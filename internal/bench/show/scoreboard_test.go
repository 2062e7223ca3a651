package show

import (
	"strings"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/results"
)

// runOf has the given scores on one map, with seeds from 1. A score of 0 is a crash.
func runOf(name string, started int64, scores ...int) *results.Run {
	m := results.Map{Name: "mine", Hash: "0f"}
	run := &results.Run{Header: results.Header{Name: name, Started: time.Unix(started, 0), Seeds: len(scores), Maps: []results.Map{m}}}
	for i, score := range scores {
		c := results.Case{Key: results.Key{Map: m.Name, Hash: m.Hash, Seed: i + 1}, Outcome: results.Crashed, Bound: 100, Exit: "exit status 3"}
		if score > 0 {
			c.Score, c.Outcome, c.Route, c.Moves, c.Lambdas, c.Exit = score, results.Abort, strings.Repeat("R", 50-score), 50-score, 1, ""
		}
		run.Cases = append(run.Cases, c)
	}
	return run
}

func TestScoreboard(t *testing.T) {
	before := runOf("before", 1, 40, 40, 40)
	for _, c := range []struct {
		run  *results.Run
		want []string
	}{
		{runOf("one", 2, 45), []string{"mine 1 45 abort 55 +5 +5 0.00s -", "Last comparable run: before."}},
		{runOf("several", 2, 45, 0, 30), []string{"mine 3 25 0 45 0 -15 -15 1 crashed", "All seeds together score 75."}},
		{runOf("broken", 0, 0), []string{"mine 1 0 crashed (exit status 3) 100 -40 - ", "Every case failed"}},
	} {
		var out strings.Builder
		NewScoreboard(c.run, []*results.Run{before, c.run}, "file").Write(&out)
		for _, want := range c.want {
			if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), want) {
				t.Errorf("%q is not in\n%s", want, &out)
			}
		}
	}
}
