package results

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// greatestP is the p-value below which a difference is believed. It is under
	// the promised 5%, to leave room for the approximations and for the mishaps.
	greatestP = 0.032
	// leastChanges is the fewest differences whose signs can reach greatestP: five
	// agree by chance once in 16 times.
	leastChanges = 6
	// leastSample is the fewest differences that get any test.
	leastSample = 3
	// leastDeviation is the spread that a few differences are taken to have, however
	// well they agree. Only a change of a good part of the score then stands out.
	leastDeviation = 0.27
	// studentPenalty multiplies the p-value of Student's test, which is too low
	// for scores that take only a few values, such as a win or nothing.
	studentPenalty = 1.3
	// mostExact is the most differences for which all choices of sign are counted.
	mostExact = 100
	// weightLevels is the whole number that the largest difference is scaled to.
	weightLevels = 100
)

// significance returns the two-sided p-value of the mean of relative differences.
//
// The method is a permutation test. If two bots are equal, each difference is as
// likely to have one sign as the other, so p is the share of all choices of sign
// whose sum is as far from zero as the observed one. Bots with equal means and
// unlike scores give skewed differences: many small ones one way, and a few large
// ones the other. A sample that happens to be short of the large ones looks
// lopsided, so the largest difference against the mean is counted twice.
//
// Signs say too little when few differences are not zero. Student's t test then
// stands in, and its error rate is only approximate.
func significance(differences []float64) float64 {
	changes := changesIn(differences)
	if len(changes) == 0 || len(differences) < leastSample {
		return 1
	}
	mean, deviation := stat.MeanStdDev(differences, nil)
	largest := slices.MaxFunc(changes, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
	if against := slices.MinFunc(changes, func(a, b float64) int { return cmp.Compare(a*mean, b*mean) }); against*mean < 0 {
		changes = append(changes, against)
	}
	weights, sum := make([]int, len(changes)), 0
	for i, change := range changes {
		weights[i] = max(int(math.Round(math.Abs(change/largest)*weightLevels)), 1)
		sum += weights[i] * int(math.Copysign(1, change*mean))
	}
	p := min(2*chanceOfSum(weights, max(sum, 0)), 1)
	if n := float64(len(differences)); len(changes) < leastChanges {
		t := math.Abs(mean) / stat.StdErr(max(deviation, leastDeviation), n)
		p = min(p, 2*studentPenalty*distuv.StudentsT{Sigma: 1, Nu: n - 1}.CDF(-t))
	}
	return p
}

func changesIn(differences []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(differences), func(d float64) bool { return d == 0 })
}

// chanceOfSum returns the chance that weights with random signs add up to at
// least the given sum.
func chanceOfSum(weights []int, least int) float64 {
	total, variance := 0, 0.0
	for _, w := range weights {
		total, variance = total+w, variance+float64(w*w)
	}
	if len(weights) > mostExact {
		return distuv.Normal{Sigma: math.Sqrt(variance)}.Survival(float64(least))
	}
	// chance[s] is the chance that the weights which got a minus add up to s.
	chance := make([]float64, (total-least)/2+1)
	chance[0] = 1
	for _, w := range weights {
		for s := len(chance) - 1; s >= w; s-- {
			chance[s] += chance[s-w]
		}
		floats.Scale(0.5, chance)
	}
	return floats.Sum(chance)
}
