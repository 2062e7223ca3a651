package report

import (
	"fmt"
	"slices"
	"time"

	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/results"
)

// column is a run in the table.
type column struct {
	*results.Run
	// BotName tells its bot from those of the other runs.
	BotName string
	// Against is the run before this one, if any.
	Against    *column
	Comparison *results.Comparison
	// Sum adds up each map's mean over its seeds.
	Sum float64
	// Share is the mean share of best known over the SharedCases that have one.
	Share       float64
	SharedCases int
	Wins        int
	Failures    int
	Routeless   int // cases that did not fail, and have no route
	Bounded     int // maps whose shares are of a bound
	Planned     int // cases
	Lacking     int // cases not yet run
	place       int // among the columns
}

// newColumns returns the runs newest first, each compared with the run before.
func newColumns(runs []*results.Run, best results.Best) []*column {
	runs = withDistinctNames(runs)
	var columns []*column
	columnOf, bots := make(map[*results.Run]*column), stats.BotNames(runs)
	for _, run := range slices.Backward(runs) {
		c := &column{Run: run, BotName: bots[run], Planned: len(run.Plan()), Lacking: len(run.Missing()), place: len(columns)}
		c.Share, c.SharedCases = best.MeanShare(run.Cases)
		columns, columnOf[run] = append(columns, c), c
	}
	for _, c := range columns {
		if before := stats.Before(c.Run, runs); before != nil {
			// Before returns only a run with cases in common, which is all that Compare needs.
			c.Comparison, _ = results.Compare(before, c.Run)
			c.Against = columnOf[before]
		}
	}
	return columns
}

// runsOf returns the runs of columns, oldest first.
func runsOf(columns []*column) (runs []*results.Run) {
	for _, c := range slices.Backward(columns) {
		runs = append(runs, c.Run)
	}
	return runs
}

// withDistinctNames adds the time to the names of runs that share one, as runs
// from different folders may.
func withDistinctNames(runs []*results.Run) []*results.Run {
	uses := make(map[string]int)
	for _, run := range runs {
		uses[run.Name]++
	}
	runs = slices.Clone(runs)
	for i, run := range runs {
		if uses[run.Name] > 1 {
			runs[i] = new(*run)
			runs[i].Name = fmt.Sprintf("%s (%s)", run.Name, run.Started.UTC().Format(time.DateTime))
		}
	}
	return runs
}
