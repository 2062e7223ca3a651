package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/results"
)

// leastTickGap is the part of a budget axis that a label needs on a phone.
const leastTickGap = 0.17

// curves is score against budget, drawn on a logarithmic axis.
type curves struct {
	*stats.Curves
	Total, Share *chart // Share is nil if no map has a positive best
}

func newCurves(columns []*column, best results.Best) (all []curves) {
	for _, found := range stats.FindCurves(runsOf(columns), best) {
		c := curves{Curves: found}
		c.Total = c.draw("Sum of the scores against the budget", func(s *stats.Summary) float64 { return float64(s.Total) }, scoreTick)
		if slices.ContainsFunc(c.Bots[0].Points, func(s *stats.Summary) bool { return s != nil && s.MeanShare != nil }) {
			c.Share = c.draw("Mean share against the budget", func(s *stats.Summary) float64 { return 100 * s.MeanShare.Mean }, percentTick)
		}
		all = append(all, c)
	}
	return all
}

func (c curves) draw(label string, value func(*stats.Summary) float64, format func(float64) string) *chart {
	var ys []float64
	for _, bot := range c.Bots {
		for _, s := range bot.Points {
			if s != nil {
				ys = append(ys, value(s))
			}
		}
	}
	low, high := math.Log10(c.Budgets[0]), math.Log10(c.Budgets[len(c.Budgets)-1])
	margin := (high - low) / 20
	drawn := newChart(label, trendHeight, span{low - margin, high + margin}, ys, format)
	drawn.Named = true
	labelled := math.Inf(1)
	for _, budget := range slices.Backward(c.Budgets) {
		if x := math.Log10(budget); labelled-x >= leastTickGap*(high-low) {
			drawn.tick(x, c.tickText(budget), "")
			labelled = x
		}
	}
	for i, bot := range slices.Backward(c.Bots) {
		class, line := fmt.Sprint("series series", i), []point(nil)
		for at, s := range bot.Points {
			if s != nil {
				p := point{math.Log10(c.Budgets[at]), value(s)}
				line = append(line, p)
				drawn.dot(class, p, 4, fmt.Sprintf("%s, %s: %s", bot.Bot, c.Unit.Format(c.Budgets[at]), format(p.y)))
			}
		}
		drawn.path(class, line...)
	}
	return drawn
}

func (c curves) tickText(budget float64) string {
	if c.Unit == stats.Nodes {
		value, prefix := humanize.ComputeSI(budget)
		return humanize.FtoaWithDigits(value, 1) + prefix
	}
	return c.Unit.Format(budget)
}
