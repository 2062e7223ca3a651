package stats

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/results"
)

// sized returns a run of some maps and seeds, in which every score is 1.
func sized(name string, maps, seeds int) *results.Run {
	return runOf(name, slices.Repeat([][]int{slices.Repeat([]int{1}, seeds)}, maps)...)
}

func TestRivals(t *testing.T) {
	full := []*results.Run{sized("a", 50, 1), sized("b", 50, 1), sized("c", 50, 1)}
	interrupted, elsewhere := sized("z", 50, 1), sized("z", 60, 1)
	interrupted.Cases, elsewhere.Cases = interrupted.Cases[:20], elsewhere.Cases[50:]
	for name, test := range map[string]struct {
		later []*results.Run
		want  string
	}{
		"a run of one map":       {[]*results.Run{sized("z", 1, 1)}, "abc on 50, without [{z 1}]"},
		"an interrupted run":     {[]*results.Run{interrupted}, "abc on 50, without [{z 20}]"},
		"a run of other maps":    {[]*results.Run{elsewhere}, "abc on 50, without [{z 0}]"},
		"a run with no case":     {[]*results.Run{{Header: interrupted.Header}}, "abc on 50, without [{z 0}]"},
		"nearly every map":       {[]*results.Run{sized("z", 48, 1)}, "abcz on 48, without []"},
		"twice the seeds":        {[]*results.Run{sized("z", 50, 2)}, "abcz on 50, without []"},
		"a pair with more seeds": {[]*results.Run{sized("y", 50, 4), sized("z", 50, 4)}, "abcyz on 50, without []"},
		"many small trials":      {slices.Repeat([]*results.Run{sized("z", 4, 2)}, 40), "abc on 50, without [{z 4} "},
	} {
		field, got := Rivals(slices.Concat(test.later, full)), ""
		for _, run := range field.Runs {
			got += run.Name
		}
		if got += fmt.Sprintf(" on %d, without %v", field.Cases, field.LeftOut); !strings.HasPrefix(got, test.want) {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
	if field := Rivals([]*results.Run{full[0], elsewhere}); len(field.Runs) != 1 || field.Runs[0] != elsewhere {
		t.Errorf("of two runs with nothing in common, got %+v", field)
	}
}

func TestARankingWarnsOnceOfEachKind(t *testing.T) {
	var runs []*results.Run
	for i := range 14 {
		run := sized(string(rune('a'+i)), 5+i, 1)
		run.Cases, run.Budget.Seconds = run.Cases[:4+i], float64(1+i%3)
		runs = append(runs, run)
	}
	warnings := must(Rank(runs, nil)).Warnings
	for i, want := range []string{"c is unfinished: it lacks 1 of its cases; 11 more runs", "3 of the cases of d and 10 more runs", "c, f, i and l had 3s"} {
		if len(warnings) != 3 || !strings.Contains(warnings[i], want) {
			t.Fatalf("the warnings lack %q: %q", want, warnings)
		}
	}
}
