package report

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/results"
)

const (
	weightHeight = 170
	// mostDots keeps a long study's charts light, by leaving out trials evenly.
	mostDots = 1000
)

// study is a tuning study as the page shows it.
type study struct {
	*tune.Study
	Took      time.Duration
	Objective *chart // nil before the first trial
	Weights   []weight
	Finals    []final
}

// weight is one parameter's part in a study.
type weight struct {
	tune.Param
	Chosen float64
	Chart  *chart
}

type final struct {
	Label string
	Gain  results.Interval
	Won   bool
}

func newStudy(s *tune.Study) study {
	view := study{Study: s, Took: s.Elapsed().Round(time.Second)}
	if len(s.Trials) == 0 {
		return view
	}
	var objectives []float64
	var shown []tune.Trial
	for i, trial := range s.Trials {
		objectives = append(objectives, 100*trial.Objective)
		if i%(len(s.Trials)/mostDots+1) == 0 {
			shown = append(shown, trial)
		}
	}
	view.Objective = objectiveChart(s, shown, objectives)
	for i, p := range s.Space {
		view.Weights = append(view.Weights, weight{p, s.Chosen()[i], weightChart(s, i, shown, objectives)})
	}
	if s.Result != nil {
		for i, gain := range s.Result.Gains {
			view.Finals = append(view.Finals, final{s.Finalists[i].Label, gain, i == s.Result.Winner})
		}
	}
	return view
}

func objectiveChart(s *tune.Study, shown []tune.Trial, objectives []float64) *chart {
	end := max(s.Trials[len(s.Trials)-1].At, 0.01)
	c := newChart("The objective of each candidate over time", trendHeight, span{0, end}, objectives, percentTick)
	unit, name := 1.0, " s"
	if end > 3*time.Hour.Seconds() {
		unit, name = time.Hour.Seconds(), " h"
	} else if end > 3*time.Minute.Seconds() {
		unit, name = time.Minute.Seconds(), " min"
	}
	for _, at := range multiples(span{0, end / unit}, roundStep(end/unit/7)) {
		c.tick(at*unit, humanize.Ftoa(at)+name, "")
	}
	best := []point{{s.Trials[0].At, objectives[0]}}
	for i, trial := range s.Trials {
		if record := best[len(best)-1].y; objectives[i] > record {
			best = append(best, point{trial.At, record}, point{trial.At, objectives[i]})
		}
	}
	c.path("start", point{0, objectives[0]}, point{end, objectives[0]})
	c.path("line", append(best, point{end, slices.Max(objectives)})...)
	for _, trial := range shown {
		c.dot("sample", point{trial.At, 100 * trial.Objective}, 2.5, fmt.Sprintf("generation %d: %s", trial.Generation, tune.Percent(trial.Objective)))
	}
	return c
}

func weightChart(s *tune.Study, i int, shown []tune.Trial, objectives []float64) *chart {
	p := s.Space[i]
	// The axis covers what was tried, which may be a small part of the range.
	x := span{min(p.Start, s.Chosen()[i]), max(p.Start, s.Chosen()[i])}
	for _, trial := range s.Trials {
		x = span{min(x.low, trial.Values[i]), max(x.high, trial.Values[i])}
	}
	margin := max((x.high-x.low)/20, (p.Max-p.Min)/100, math.Abs(x.high)/1e9, 1e-15)
	x = span{x.low - margin, x.high + margin}
	c := newChart("The objective against "+p.Name, weightHeight, x, objectives, percentTick)
	step := roundStep((x.high - x.low) / 5)
	if !p.Real {
		step = max(step, 1)
	}
	for _, value := range multiples(x, step) {
		c.tick(value, fmt.Sprintf("%.6g", value), "")
	}
	c.path("start", point{p.Start, c.y.low}, point{p.Start, c.y.high})
	if s.Improved() {
		c.path("line", point{s.Chosen()[i], c.y.low}, point{s.Chosen()[i], c.y.high})
	}
	for _, trial := range shown {
		c.dot("sample", point{trial.Values[i], 100 * trial.Objective}, 2, "")
	}
	return c
}
