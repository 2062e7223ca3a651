package stats

import (
	"fmt"
	"slices"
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
	broken := oneSeed("dd", 0, 0)
	broken.Cases[0].Outcome, broken.Cases[1].Outcome = results.Crashed, results.Killed
	runs := []*results.Run{again, full, small, slow, larger, broken}
	for run, want := range map[*results.Run]*results.Run{full: nil, small: full, slow: nil, larger: full, again: larger} {
		if got := Before(run, runs); got != want {
			t.Errorf("before %s: got %+v, want %+v", run.Name, got, want)
		}
	}
}

func TestRank(t *testing.T) {
	a := runOf("a", []int{100, 100}, []int{50, 50}, []int{10, 30}, []int{9999, 9999})
	b := runOf("b", []int{100, 100}, []int{100, 0}, []int{40, 40})
	c := runOf("c", []int{50, 50}, []int{100, 100}, []int{0, 0})
	b.Cases[0].Outcome, c.Cases[5].Outcome = results.Win, results.Killed
	runs := []*results.Run{c, a, b}
	ranking := must(Rank(runs, results.NewKnown(runs...).Independent()))
	var got []string
	for _, s := range ranking.Standings {
		got = append(got, fmt.Sprintf("%d %s %d %.2f %.2f %d %d %d", s.Place, s.Run, s.Total, s.MeanShare.Mean, s.MeanRank, s.MapsWon, s.Wins, s.Failures))
	}
	want := []string{"1 b 380 0.83 1.67 1 1 0", "2 a 340 0.67 2.00 0 0 0", "3 c 300 0.50 2.33 1 0 1"}
	if !slices.Equal(got, want) || ranking.Maps != 3 || ranking.Cases != 6 || len(ranking.Warnings) != 1 {
		t.Errorf("got %q in %+v", got, ranking)
	}
	if one := must(Rank([]*results.Run{oneSeed("a", 50)}, results.NewKnown(runs...).Independent())); one.Standings[0].MeanShare.Interval != nil {
		t.Errorf("one case has the interval %+v", one.Standings[0].MeanShare.Interval)
	}
}

func TestAMetricIsCutIntoQuarters(t *testing.T) {
	run := oneSeed("a", make([]int, 13)...)
	for i := range 12 {
		run.Cases[i].Metrics = must(results.NewMetrics(map[string]float64{"depth": float64(max(12-i, 2))}))
	}
	sample := must(NewSample([]*results.Run{run}, nil, nil))
	var got []string
	for _, g := range must(sample.By("depth"))[0].Groups {
		got = append(got, fmt.Sprint(g.Name, ": ", g.Cases))
	}
	if want := []string{"2 to 3: 3", "4 to 6: 3", "7 to 9: 3", "10 to 12: 3", "not reported: 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
