package stats

import (
	"fmt"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/results"
)

// runOf returns a finished run with one row of scores for each map. Runs are as
// old as their names' first letters say.
func runOf(name string, scores ...[]int) *results.Run {
	run := &results.Run{Header: results.Header{
		Name: name, Started: time.Unix(int64(name[0]), 0), Seeds: len(scores[0]), Budget: results.Budget{Seconds: 1},
	}}
	for i := range scores {
		run.Maps = append(run.Maps, results.Map{Name: fmt.Sprint("m", i), Hash: results.HashMap(fmt.Sprint(i))})
	}
	for i, key := range run.Plan() {
		run.Cases = append(run.Cases, results.Case{Key: key, Score: scores[i/run.Seeds][key.Seed-1], Outcome: results.Abort})
	}
	return run
}

func oneSeed(name string, scores ...int) *results.Run {
	var rows [][]int
	for _, score := range scores {
		rows = append(rows, []int{score})
	}
	return runOf(name, rows...)
}

func TestBefore(t *testing.T) {
	full, small, slow := oneSeed("a", 1, 1, 1), oneSeed("b", 1), oneSeed("c", 1, 1, 1)
	larger, again := oneSeed("d", 1, 1, 1, 1), oneSeed("e", 1, 1)
	slow.Budget.Seconds = 2
	runs := []*results.Run{again, full, small, slow, larger}
	for run, want := range map[*results.Run]*results.Run{full: nil, small: full, slow: nil, larger: full, again: larger} {
		if got := Before(run, runs); got != want {
			t.Errorf("before %s: got %+v, want %+v", run.Name, got, want)
		}
	}
}

func TestBestKnownIsNeverOnlyARunsOwn(t *testing.T) {
	a, b := oneSeed("a", 10, 20, 30, 40), oneSeed("b", 5, 0)
	b.Cases[1].Outcome = results.Crashed
	a.Cases[2].Optimal = true
	copyOfA := *a
	best := BestKnown([]*results.Run{a, b, &copyOfA})
	for i, want := range []int{10, 0, 30, 0} {
		if got := best[a.Maps[i].Hash]; got != want {
			t.Errorf("map %d: got %d, want %d", i, got, want)
		}
	}
}
