package stats

import (
	"maps"
	"math"
	"slices"
	"strconv"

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

// Reported returns the names of the numbers that the bots reported, in order.
func (s *Sample) Reported() []string { return slices.Sorted(maps.Keys(s.reported())) }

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
	names := slices.AppendSeq(s.Reported(), maps.Keys(measured))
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
	for _, top := range tops {
		name := FormatMetric(top)
		if levels[0] != top {
			name = FormatMetric(levels[0]) + " to " + name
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

// FormatMetric spells whole numbers out, and gives others four significant digits.
func FormatMetric(value float64) string {
	const digits, leastRounded, mostSpelled = 4, 1e3, 1e15
	if size := math.Abs(value); size >= leastRounded && size < mostSpelled {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', digits, 64)
}
