package report

import (
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/results"
)

// splits are the ways in which the report groups cases, as stats names them.
var splits = []string{"size", "feature", "family", "metric"}

// breakdowns is the newest run by kind of map, beside the run before if there is one.
type breakdowns struct {
	Run, Before string
	Tables      []stats.Breakdown
	Warnings    []string
}

// newBreakdowns returns nil if there are no cases. It needs the rows' features.
func newBreakdowns(columns []*column, rows []*row, best results.Best) *breakdowns {
	if len(columns) == 0 {
		return nil
	}
	found, runs := &breakdowns{Run: columns[0].Name}, []*results.Run{columns[0].Run}
	if before := columns[0].Against; before != nil {
		found.Before, runs = before.Name, []*results.Run{before.Run, columns[0].Run}
	}
	features := make(map[results.Map]mapset.Features)
	for _, r := range rows {
		if r.Features != nil {
			features[r.Map] = *r.Features
		}
	}
	sample, err := stats.NewSample(runs, best, func(ref results.Map) (mapset.Features, bool) {
		f, ok := features[ref]
		return f, ok
	})
	if err != nil {
		return nil
	}
	for _, split := range splits {
		tables, _ := sample.By(split) // It fails if no bot reported a metric.
		found.Tables = append(found.Tables, tables...)
	}
	found.Warnings = sample.Warnings
	return found
}
