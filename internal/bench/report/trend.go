package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/gonum/stat"

	"github.com/lambdalifter/lifter/internal/bench/stats"
)

const (
	trendHeight = 250
	// mostRunLabels is how many names fit under a chart.
	mostRunLabels = 5
)

// trend is the charts of some runs with one budget, over the maps that they all played.
type trend struct {
	Runs, Maps   int
	Budget       string
	Total, Share *chart // Share is nil if no map has a positive best
}

// newTrends never totals different maps or budgets in one chart. Starting from the
// newest run, it takes in each earlier one that keeps over half of the maps of
// both, and then does the same with the runs that are left. A run that is alone
// gets a chart only if no other does.
func newTrends(columns []*column, rows []*row) (trends []trend) {
	var lone []trend
	for left := slices.Clone(columns); len(left) > 0; {
		own := playedBy(left[0], rows)
		shared, members, others := own, []*column{left[0]}, []*column(nil)
		for _, c := range left[1:] {
			if kept := playedBy(c, shared); 2*len(kept) > max(len(own), len(playedBy(c, rows))) && budgetOf(c) == budgetOf(left[0]) {
				shared, members = kept, append(members, c)
			} else {
				others = append(others, c)
			}
		}
		if slices.Reverse(members); len(members) > 1 {
			trends = append(trends, newTrend(members, shared))
		} else if len(shared) > 0 && lone == nil {
			lone = []trend{newTrend(members, shared)}
		}
		left = others
	}
	if trends == nil {
		return lone
	}
	return trends
}

func budgetOf(c *column) string {
	unit, amount := stats.Measure(c.Budget)
	return unit.Format(amount)
}

// playedBy returns the rows that a run has played with all of its seeds.
func playedBy(c *column, rows []*row) []*row {
	return slices.DeleteFunc(slices.Clone(rows), func(r *row) bool {
		return r.Cells[c.place] == nil || len(r.Cells[c.place].Cases) < c.Seeds
	})
}

func newTrend(members []*column, rows []*row) trend {
	t := trend{Runs: len(members), Maps: len(rows), Budget: budgetOf(members[0])}
	t.Total = spreadChart("Total score of each run", members, rows, func(*row) float64 { return 1 }, scoreTick)
	scored := slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return r.Best <= 0 })
	if len(scored) > 0 {
		t.Share = spreadChart("Mean share of best known in each run", members, scored,
			func(r *row) float64 { return 100 / r.Best / float64(len(scored)) }, percentTick)
	}
	return t
}

func scoreTick(score float64) string { return humanize.Commaf(math.Round(score*100) / 100) }

func percentTick(percent float64) string { return humanize.Ftoa(math.Round(percent*1000)/1000+0) + "%" }

// spreadChart draws, for each run and seed, a weighted sum of the scores.
func spreadChart(label string, members []*column, rows []*row, weight func(*row) float64, format func(float64) string) *chart {
	sums := make([][]float64, len(members))
	for i, member := range members {
		sums[i] = make([]float64, member.Seeds)
		first, _ := member.SeedRange()
		for _, r := range rows {
			for _, played := range r.Cells[member.place].Cases {
				sums[i][played.Seed-first] += weight(r) * float64(played.Score)
			}
		}
	}
	c := newChart(label, trendHeight, span{-0.5, float64(len(members)) - 0.5}, slices.Concat(sums...), format)
	c.Height += 14 // for the second line of the labels
	var means, lows, highs []point
	every := (len(members) + mostRunLabels - 1) / mostRunLabels
	for i, member := range members {
		x, mean, low, high := float64(i), stat.Mean(sums[i], nil), slices.Min(sums[i]), slices.Max(sums[i])
		means, lows, highs = append(means, point{x, mean}), append(lows, point{x, low}), append(highs, point{x, high})
		title := member.Name + ": " + format(mean)
		if member.Seeds > 1 {
			title += fmt.Sprintf(", from %s to %s over %d seeds", format(low), format(high), member.Seeds)
			for _, sum := range slices.Compact(slices.Sorted(slices.Values(sums[i]))) {
				c.dot("sample", point{x, sum}, 2.5, "")
			}
		}
		c.dot("mean", means[i], 4.5, title)
		if (len(members)-1-i)%every == 0 {
			c.tick(x, shorten(member.Name, 14), member.Started.UTC().Format("Jan 2 15:04"))
		}
	}
	for i := range members {
		c.path("whisker", lows[i], highs[i])
	}
	slices.Reverse(lows)
	c.path("band", slices.Concat(highs, lows)...)
	c.path("line", means...)
	return c
}
