package report

import (
	"fmt"
	"math"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/lambdalifter/lifter/internal/bench/stats"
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
	BotName   string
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
	view := study{Study: s, BotName: stats.BotName(s.Bot), Took: s.Elapsed().Round(time.Second)}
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
		if record := best[len(best)-1].y; objectives[i] > record && !trial.Stopped() {
			best = append(best, point{trial.At, record}, point{trial.At, objectives[i]})
		}
	}
	c.path("start", point{0, objectives[0]}, point{end, objectives[0]})
	c.path("line", append(best, point{end, best[len(best)-1].y})...)
	for _, trial := range shown {
		title := fmt.Sprintf("generation %d: %s", trial.Generation, tune.Percent(trial.Objective))
		if trial.Stopped() {
			title += fmt.Sprintf(", estimated from %d games", trial.StoppedAfter)
		}
		c.dot(dotClass(trial), point{trial.At, 100 * trial.Objective}, 2.5, title)
	}
	return c
}

func dotClass(trial tune.Trial) string {
	if trial.Stopped() {
		return "stopped"
	}
	return "sample"
}

func weightChart(s *tune.Study, i int, shown []tune.Trial, objectives []float64) *chart {
	p := s.Space[i]
	start, chosen := across(p, p.Start), across(p, s.Chosen()[i])
	// The axis covers what was tried, which may be a small part of the range.
	x := span{min(start, chosen), max(start, chosen)}
	for _, trial := range s.Trials {
		x = span{min(x.low, across(p, trial.Values[i])), max(x.high, across(p, trial.Values[i]))}
	}
	margin := max((x.high-x.low)/20, (across(p, p.Max)-across(p, p.Min))/100, math.Abs(x.high)/1e9, 1e-15)
	if p.Choices != nil {
		x, margin = span{p.Min, p.Max}, 0.5
	}
	c := newChart("The objective against "+p.Name, weightHeight, span{x.low - margin, x.high + margin}, objectives, percentTick)
	labelValues(c, p)
	c.path("start", point{start, c.y.low}, point{start, c.y.high})
	if s.Improved() {
		c.path("line", point{chosen, c.y.low}, point{chosen, c.y.high})
	}
	for _, trial := range shown {
		c.dot(dotClass(trial), point{across(p, trial.Values[i]), 100 * trial.Objective}, 2, "")
	}
	return c
}

// across returns a value's place on its parameter's axis. A start of 0 or less,
// which a log scale lacks, is drawn at half the minimum.
func across(p tune.Param, value float64) float64 {
	switch {
	case !p.Log:
		return value
	case value <= 0:
		return math.Log10(p.Min / 2)
	}
	return math.Log10(value)
}

// labelValues puts the ticks on a parameter's axis.
func labelValues(c *chart, p tune.Param) {
	const mostTicks = 5
	if p.Choices != nil {
		c.Named = len(p.Choices) <= mostTicks
		for i, choice := range p.Choices {
			c.tick(float64(i), choice, "")
		}
		return
	}
	values := c.x
	if p.Log {
		values = span{math.Pow(10, c.x.low), math.Pow(10, c.x.high)}
	}
	step := roundStep((values.high - values.low) / mostTicks)
	if !p.Real {
		step = max(step, 1)
	}
	ticks := multiples(values, step)
	if decades := c.x.high - c.x.low; p.Log && decades >= 2 {
		ticks = nil
		for _, power := range multiples(c.x, math.Ceil(decades/mostTicks)) {
			ticks = append(ticks, math.Pow(10, power))
		}
	}
	for _, value := range ticks {
		c.tick(across(p, value), fmt.Sprintf("%.6g", value), "")
	}
}
