package results

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Confidence is the level of every interval.
const Confidence = 0.95

// Interval is a mean with its confidence interval. With N below 2 there is no
// interval, and Low and High only repeat the mean.
type Interval struct {
	N    int     `json:"n"`
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Paired returns Student's t interval for the mean of independent differences.
func Paired(differences []float64) Interval {
	n := len(differences)
	switch n {
	case 0:
		return Interval{}
	case 1:
		return Interval{N: 1, Mean: differences[0], Low: differences[0], High: differences[0]}
	}
	mean, variance := stat.MeanVariance(differences, nil)
	t := distuv.StudentsT{Sigma: 1, Nu: float64(n - 1)}.Quantile((1 + Confidence) / 2)
	margin := t * math.Sqrt(max(variance, 0)/float64(n))
	return Interval{N: n, Mean: mean, Low: mean - margin, High: mean + margin}
}

// Verdict is what a comparison concludes about the second of two runs.
type Verdict string

// The verdicts.
const (
	Better   Verdict = "better"
	Worse    Verdict = "worse"
	CantTell Verdict = "can't tell"
	// Identical says that every paired case has the same score and outcome.
	Identical Verdict = "identical"
	// Unfinished says that the run lacks cases, and is not worse on the others.
	Unfinished Verdict = "unfinished"
)

// Verdict says on which side of zero the whole interval lies.
func (i Interval) Verdict() Verdict {
	switch {
	case i.N >= 2 && i.Low > 0:
		return Better
	case i.N >= 2 && i.High < 0:
		return Worse
	}
	return CantTell
}
