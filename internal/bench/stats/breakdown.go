package stats

import (
	"fmt"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/results"
)

// Sample is the cases of one run, or the common cases of two, ready to be split
// into groups.
type Sample struct {
	// Warnings say what the figures leave out.
	Warnings []string

	runs      []*results.Run
	rows      []row
	reporters map[string][]int // for each metric of AddMean, the places of the runs that have it
	best      results.Best
	features  FeatureFinder
	reported  func() map[string]map[*results.Case]float64 // decoded on first use
}

// FeatureFinder returns the features of a case's map, if the map is at hand.
type FeatureFinder func(results.Map) (features mapset.Features, found bool)

// NewSample takes one run, or runs A and B. It fails if they have no case in common.
func NewSample(runs []*results.Run, best results.Best, features FeatureFinder) (*Sample, error) {
	rows, err := commonRows(runs)
	if err != nil {
		return nil, err
	}
	s := &Sample{Warnings: setupWarnings(runs, len(rows)), runs: runs, rows: rows, best: best, features: features, reporters: make(map[string][]int)}
	s.reported = sync.OnceValue(s.decodeReported)
	return s, nil
}

// Breakdown is a sample split one way. Groups without cases are left out.
type Breakdown struct {
	By     string  `json:"by"`
	Groups []Group `json:"groups"`
}

// Group is some of a sample's cases.
type Group struct {
	Name  string    `json:"name"`
	Maps  int       `json:"maps"`
	Cases int       `json:"cases"`
	Runs  []Summary `json:"runs"` // the one run, or A and B
	// Change is nil for a single run.
	Change *Change `json:"change,omitempty"`
	// Spreads has each run's, in a breakdown by map.
	Spreads []Spread `json:"spreads,omitempty"`
	// Means has each run's mean of a metric, or nil if it never reported it here.
	Means map[string][]*float64 `json:"means,omitempty"`
}

// Change sets B against A in one group. It has no verdict, since among many
// groups some would get one by chance.
type Change struct {
	Points int64 `json:"points"`
	// Relative is the mean relative difference, as in results.Comparison.
	Relative Estimate `json:"relative"`
	Up       int      `json:"up"` // cases
	Down     int      `json:"down"`
}

// All returns the whole sample as one group.
func (s *Sample) All() Group { return s.group(part{"all", s.rows}) }

// By splits the sample by "size", "feature", one feature such as "water", "family",
// "map", "outcome" (the last run's), "seed" or the name of a metric. "metric" gives a breakdown for each of Reported.
func (s *Sample) By(by string) ([]Breakdown, error) {
	splits, err := s.splits(by)
	if err != nil {
		return nil, err
	}
	var breakdowns []Breakdown
	for _, split := range splits {
		b := Breakdown{By: split.by}
		for _, p := range split.parts {
			if len(p.rows) > 0 {
				g := s.group(p)
				if split.by == "map" {
					g.Spreads = spreadsIn(p.rows)
				}
				b.Groups = append(b.Groups, g)
			}
		}
		breakdowns = append(breakdowns, b)
	}
	return breakdowns, nil
}

func (s *Sample) group(p part) Group {
	byMap := groupByMap(p.rows)
	g := Group{Name: p.name, Maps: len(byMap), Cases: len(p.rows)}
	for place, run := range s.runs {
		g.Runs = append(g.Runs, summarize(run.Name, place, byMap, s.best))
	}
	if len(s.runs) == 2 {
		g.Change = changeIn(p.rows)
	}
	if len(s.reporters) > 0 {
		g.Means = make(map[string][]*float64)
	}
	for name := range s.reporters {
		rows := s.sharedRows(p.rows, name)
		g.Means[name] = make([]*float64, len(s.runs))
		for place := range s.runs {
			if all := s.values(rows, place, name); len(all) > 0 {
				g.Means[name][place] = new(meanOf(all))
			}
		}
	}
	return g
}

// Spread is how one map's score varies with the seed.
type Spread struct {
	Worst int     `json:"worst"`
	Mean  float64 `json:"mean"`
	Best  int     `json:"best"`
	// Deviation is the standard deviation, or 0 for one seed.
	Deviation float64 `json:"deviation"`
}

func spreadsIn(rows []row) (spreads []Spread) {
	for place := range rows[0] {
		var scores []float64
		for _, r := range rows {
			scores = append(scores, float64(r[place].Score))
		}
		s := Spread{Worst: int(slices.Min(scores)), Mean: stat.Mean(scores, nil), Best: int(slices.Max(scores))}
		if len(scores) > 1 {
			s.Deviation = stat.StdDev(scores, nil)
		}
		spreads = append(spreads, s)
	}
	return spreads
}

func changeIn(rows []row) *Change {
	a, b := &results.Run{Cases: make([]results.Case, len(rows))}, &results.Run{Cases: make([]results.Case, len(rows))}
	for i, r := range rows {
		a.Cases[i], b.Cases[i] = *r[0], *r[1]
	}
	c, _ := results.Compare(a, b) // fails only if there are no rows
	up, down := UpAndDown(c.Pairs)
	return &Change{Points: c.TotalB - c.TotalA, Relative: estimateOf(c.Relative, -1, 1), Up: up, Down: down}
}

// hasMetric reports whether the bench measures that metric, or a bot reported it.
func (s *Sample) hasMetric(name string) bool {
	return measured[name] != nil || s.reported()[name] != nil
}

// AddMean has each group carry the runs' means of a metric, over the same cases.
func (s *Sample) AddMean(metric string) error {
	if !s.hasMetric(metric) {
		return fmt.Errorf("there is no metric %q; the metrics are %s", metric, list(s.metricNames()))
	}
	most := 0
	s.reporters[metric] = nil
	for place := range s.runs {
		if cases := len(s.values(s.rows, place, metric)); cases > 0 {
			s.reporters[metric], most = append(s.reporters[metric], place), max(most, cases)
		}
	}
	if shared := len(s.sharedRows(s.rows, metric)); shared < most {
		s.Warnings = append(s.Warnings, fmt.Sprintf("the means of %s cover only the %d of %d cases in which both runs have it", metric, shared, len(s.rows)))
	}
	return nil
}
