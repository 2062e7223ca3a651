package tune

import (
	"fmt"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lambdalifter/lifter/results"
)

// judge picks the finalist with the highest gain among those whose interval is
// above zero. differences holds, for each finalist, its gain on each mine.
func judge(start float64, differences [][]float64) *Result {
	result := &Result{Start: start, Winner: -1}
	for i, sample := range differences {
		gain := widen(results.Paired(sample), len(differences))
		result.Gains = append(result.Gains, gain)
		if gain.Verdict() == results.Better && (result.Winner < 0 || gain.Mean > result.Gains[result.Winner].Mean) {
			result.Winner = i
		}
	}
	return result
}

// widen applies Bonferroni's correction: each further finalist is a further
// chance of a fluke.
func widen(gain results.Interval, finalists int) results.Interval {
	if gain.N < 2 {
		return gain
	}
	t := distuv.StudentsT{Sigma: 1, Nu: float64(gain.N - 1)}
	tail := (1 - results.Confidence) / 2
	margin := (gain.High - gain.Mean) * t.Quantile(1-tail/float64(finalists)) / t.Quantile(1-tail)
	gain.Low, gain.High = gain.Mean-margin, gain.Mean+margin
	return gain
}

// Percent writes a share of best known.
func Percent(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }

// Points writes a gain, in percent.
func Points(difference float64) string { return fmt.Sprintf("%+.2f", 100*difference) }

// Range writes the ends of a gain's interval, in percent.
func Range(gain results.Interval) string {
	if gain.N < 2 {
		return "too few mines"
	}
	return Points(gain.Low) + " to " + Points(gain.High)
}

// Verdict says in a sentence what the study found.
func (s *Study) Verdict() string {
	switch {
	case s.Result == nil:
		return "The study is unfinished, so the start stands."
	case s.ChangedNoGame():
		return "The parameters changed no game, so the start is kept."
	case !s.Improved():
		return "Nothing beat the start on the held-out maps, so the start is kept."
	}
	gain := s.Result.Gains[s.Result.Winner]
	return fmt.Sprintf("The start is beaten on the held-out maps: a relative gain of %s%% (%s) for %s.",
		Points(gain.Mean), Range(gain), s.Finalists[s.Result.Winner].Label)
}

// Stops says in a sentence how many candidates were stopped early, if any were.
func (s *Study) Stops() string {
	var stopped, unplayed int
	for _, trial := range s.Trials {
		if trial.Stopped() {
			stopped++
			unplayed += len(s.Split.Training)*s.Seeds - trial.StoppedAfter
		}
	}
	if stopped == 0 {
		return ""
	}
	return fmt.Sprintf("Stopped %d of %d candidates for being clearly behind, which saved %s.", stopped, len(s.Trials)-1, english.Plural(unplayed, "game", ""))
}
