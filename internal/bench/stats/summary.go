package stats

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lambdalifter/lifter/results"
)

// Summary is how one run did on some cases.
type Summary struct {
	Run   string `json:"run"`
	Total int64  `json:"total"`
	// MeanShare is the mean over maps of score over best known score. It is nil
	// if no map has a positive best known score.
	MeanShare *Estimate `json:"mean_share"`
	// ShareMaps counts the maps in MeanShare.
	ShareMaps int `json:"share_maps"`
	Wins      int `json:"wins"`
	Failures  int `json:"failures"`
}

// Estimate is a mean. It has no interval if it comes from a single value.
type Estimate struct {
	Mean     float64 `json:"mean"`
	Interval *Range  `json:"interval"`
}

// Range is a confidence interval at the level of results.Confidence.
type Range struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// estimateOf cuts an interval off at the usual limits of its quantity, which
// Student's t overshoots widely on a few values.
func estimateOf(i results.Interval, least, most float64) Estimate {
	if i.N < 2 {
		return Estimate{Mean: i.Mean}
	}
	return Estimate{Mean: i.Mean, Interval: &Range{Low: max(i.Low, min(least, i.Mean)), High: min(i.High, max(most, i.Mean))}}
}

// row is one case as each of some runs played it.
type row []*results.Case

// commonRows returns the cases that all the runs have, in the last run's order.
func commonRows(runs []*results.Run) ([]row, error) {
	last := runs[len(runs)-1]
	rows := make([]row, len(last.Cases))
	for _, run := range runs {
		for i, partner := range results.Partners(run, last) {
			rows[i] = append(rows[i], partner)
		}
	}
	if rows = slices.DeleteFunc(rows, func(r row) bool { return slices.Contains(r, nil) }); len(rows) > 0 {
		return rows, nil
	}
	if len(last.Cases) == 0 {
		return nil, fmt.Errorf("%s has no cases", last.Name)
	}
	return nil, errors.New("the runs have no map and seed in common")
}

func (r row) last() *results.Case { return r[len(r)-1] }

// groupRows sorts rows by a key, and keeps the keys in order of first appearance.
func groupRows(rows []row, key func(row) string) (groups [][]row) {
	index := make(map[string]int)
	for _, r := range rows {
		k := key(r)
		if _, ok := index[k]; !ok {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], r)
	}
	return groups
}

func groupByMap(rows []row) [][]row {
	return groupRows(rows, func(r row) string { return r.last().Hash })
}

// totalOf returns the sum of one run's scores in rows.
func totalOf(rows []row, place int) (total int64) {
	for _, r := range rows {
		total += int64(r[place].Score)
	}
	return total
}

// summarize describes the run at a place in rows that are grouped by map.
func summarize(name string, place int, byMap [][]row, best results.Best) Summary {
	s := Summary{Run: name}
	var shares []float64
	for _, rows := range byMap {
		total := totalOf(rows, place)
		s.Total += total
		if known := best[rows[0][place].Hash]; known > 0 {
			shares = append(shares, float64(total)/float64(len(rows))/float64(known))
		}
		for _, r := range rows {
			switch outcome := r[place].Outcome; {
			case outcome == results.Win:
				s.Wins++
			case outcome.Failed():
				s.Failures++
			}
		}
	}
	if len(shares) > 0 {
		s.MeanShare, s.ShareMaps = new(estimateOf(results.Paired(shares), min(0, slices.Min(shares)), 1)), len(shares)
	}
	return s
}
