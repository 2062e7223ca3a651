package report

import (
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/results"
)

// splits are the ways in which the report groups cases, as stats names them.
var splits = []string{"size", "feature", "family"}

// breakdowns is the newest run by kind of map, beside the run before if there is one.
type breakdowns struct {
	Run, Before string
	Tables      []stats.Breakdown
	Warnings    []string
	// Metrics is whether the bot reported any. Most only count its work, and to group
	// by them shows nothing, so the page leaves the choice to "bench stats".
	Metrics bool
}

// newBreakdowns returns nil if there are no cases.
func newBreakdowns(columns []*column, features stats.FeatureFinder, best results.Best) *breakdowns {
	if len(columns) == 0 {
		return nil
	}
	found, runs := &breakdowns{Run: columns[0].Name}, []*results.Run{columns[0].Run}
	if before := columns[0].Against; before != nil {
		found.Before, runs = before.Name, []*results.Run{before.Run, columns[0].Run}
	}
	sample, err := stats.NewSample(runs, best, features)
	if err != nil {
		return nil
	}
	for _, split := range splits {
		tables, _ := sample.By(split) // It fails only for an unknown split.
		found.Tables = append(found.Tables, tables...)
	}
	reported, _ := sample.Reported()
	found.Warnings, found.Metrics = sample.Warnings, len(reported) > 0
	return found
}
