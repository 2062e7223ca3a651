package stats

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/results"
)

// metricParts is how many ranges a metric is cut into, unless it has no more
// than mostLevels values, which get a part each.
const metricParts, mostLevels = 4, 8

// measured are the metrics that the bench stores for any bot. One of the same name
// that the bot reports takes its place.
var measured = map[string]func(*results.Case) (value float64, known bool){
	"seconds": func(c *results.Case) (float64, bool) { return c.Seconds, true },
	"memory":  func(c *results.Case) (float64, bool) { return float64(c.Memory), c.Memory > 0 },
	"nodes":   func(c *results.Case) (float64, bool) { return float64(c.Nodes), c.Nodes > 0 },
	"moves":   func(c *results.Case) (float64, bool) { return float64(c.Moves), true },
	"lambdas": func(c *results.Case) (float64, bool) { return float64(c.Lambdas), true },
}

// MostMetrics is how many of the bots' names get a breakdown or a column each.
// Without a limit, names that differ from case to case would cost quadratic time.
const MostMetrics = referee.MaxMetrics

// Commonest returns up to MostMetrics names in alphabetical order, and a warning
// if it left some out. cases says how many cases reported each.
func Commonest(cases map[string]int) (names []string, warning string) {
	names = slices.SortedFunc(maps.Keys(cases), func(a, b string) int { return cmp.Or(cases[b]-cases[a], cmp.Compare(a, b)) })
	if len(names) > MostMetrics {
		warning = fmt.Sprintf("the bot reported %d names of metrics, and only the %d commonest are shown; 'bench export --json' has all", len(names), MostMetrics)
		names = names[:MostMetrics]
	}
	slices.Sort(names)
	return names, warning
}

// Reported returns the commonest names of the numbers that the bots reported.
func (s *Sample) Reported() (names []string, warning string) {
	cases := make(map[string]int)
	for name, values := range s.reported() {
		cases[name] = len(values)
	}
	return Commonest(cases)
}

// decodeReported returns the bots' numbers by name and case.
func (s *Sample) decodeReported() map[string]map[*results.Case]float64 {
	reported := make(map[string]map[*results.Case]float64)
	for _, r := range s.rows {
		for _, c := range r {
			for name, value := range c.Metrics.Values() {
				if reported[name] == nil {
					reported[name] = make(map[*results.Case]float64)
				}
				reported[name][c] = value
			}
		}
	}
	return reported
}

func (s *Sample) metricNames() []string {
	names, _ := s.Reported()
	names = slices.AppendSeq(names, maps.Keys(measured))
	slices.Sort(names)
	return slices.Compact(names)
}

func (s *Sample) valueOf(c *results.Case, metric string) (value float64, known bool) {
	if value, known = s.reported()[metric][c]; !known && measured[metric] != nil {
		return measured[metric](c)
	}
	return value, known
}

// values returns a metric of the run at a place, for the rows that have it.
func (s *Sample) values(rows []row, place int, metric string) (all []float64) {
	for _, r := range rows {
		if value, known := s.valueOf(r[place], metric); known {
			all = append(all, value)
		}
	}
	return all
}

// sharedRows returns the rows on which the runs' means of a metric can be set side
// by side: those in which each run that has the metric anywhere has it.
func (s *Sample) sharedRows(rows []row, metric string) []row {
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool {
		return slices.ContainsFunc(s.reporters[metric], func(place int) bool {
			_, known := s.valueOf(r[place], metric)
			return !known
		})
	})
}

// meanOf does not overflow, as a sum of large values would.
func meanOf(values []float64) (mean float64) {
	if mean = stat.Mean(values, nil); !math.IsInf(mean, 0) && !math.IsNaN(mean) {
		return mean
	}
	mean = 0
	for _, value := range values {
		mean += value / float64(len(values))
	}
	return min(max(mean, slices.Min(values)), slices.Max(values))
}

// byMetric cuts the rows into ranges of a metric, with about as many rows in each.
// Of two runs it reads A's values if there are any, so that the change under study
// does not choose its own groups.
func (s *Sample) byMetric(metric string) []part {
	place, sorted := 0, s.values(s.rows, 0, metric)
	if len(sorted) == 0 {
		place = len(s.runs) - 1
		sorted = s.values(s.rows, place, metric)
	}
	slices.Sort(sorted)
	levels := slices.Compact(slices.Clone(sorted))
	tops := levels // the highest value of each part
	if len(levels) > mostLevels {
		tops = nil
		for i := 1; i <= metricParts; i++ {
			tops = append(tops, sorted[i*len(sorted)/metricParts-1])
		}
		tops = slices.Compact(tops)
	}
	var parts []part
	label := labeller(levels)
	for _, top := range tops {
		name := label(top)
		if levels[0] != top {
			name = label(levels[0]) + " to " + name
		}
		parts, levels = append(parts, part{name: name}), levels[slices.Index(levels, top)+1:]
	}
	parts = append(parts, part{name: "not reported"})
	for _, r := range s.rows {
		at := len(tops)
		if value, known := s.valueOf(r[place], metric); known {
			at, _ = slices.BinarySearch(tops, value)
		}
		parts[at].rows = append(parts[at].rows, r)
	}
	return parts
}

// labeller returns FormatMetric, unless that would make two of the sorted levels look alike.
func labeller(levels []float64) func(float64) string {
	for i := 1; i < len(levels); i++ {
		if FormatMetric(levels[i-1]) == FormatMetric(levels[i]) {
			return ExactMetric
		}
	}
	return FormatMetric
}

// ExactMetric writes a finite number in full, as JSON does.
func ExactMetric(value float64) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// FormatMetric spells whole numbers out, and gives others four significant digits.
func FormatMetric(value float64) string {
	const digits, leastRounded, mostSpelled = 4, 1e3, 1e15
	if size := math.Abs(value); size >= leastRounded && size < mostSpelled {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', digits, 64)
}
