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
	// the promised 5%, to leave room for the approximations.
	greatestP = 0.04
	// leastChanges is the fewest differences whose signs can reach greatestP: five
	// agree by chance once in 16 times.
	leastChanges = 6
	// leastSample keeps two equal differences, which have no variance, from
	// passing for a certainty.
	leastSample = 3
	// studentPenalty multiplies the p-value of Student's test, which is too low
	// for scores that take only a few values, such as a win or nothing.
	studentPenalty = 1.3
	// mostExact is the most differences for which all choices of sign are counted.
	mostExact = 200
	// weightLevels is the whole number that the largest weight is scaled to.
	weightLevels = 100
)

// significance returns the two-sided p-value of paired differences, and a number
// with the sign of the side that they favour.
//
// The method is a permutation test. If two bots are equal, each difference is as
// likely to have one sign as the other, so p is the share of all choices of sign
// whose weighted sum is as far from zero as the observed one. A difference weighs
// by its rank and by its size in equal parts. Ranks alone would overlook a few
// collapses amid noise, and sizes alone many small losses beside one large one.
//
// Signs say too little when few differences are not zero. Student's t test then
// stands in, and its error rate is only approximate.
func significance(differences []float64) (p, side float64) {
	changes := slices.DeleteFunc(slices.Clone(differences), func(d float64) bool { return d == 0 })
	switch {
	case len(changes) == 0 || len(differences) < leastSample:
		return 1, 0
	case len(changes) < leastChanges:
		mean, deviation := stat.MeanStdDev(differences, nil)
		n := float64(len(differences))
		tail := distuv.StudentsT{Sigma: 1, Nu: n - 1}.CDF(-math.Abs(mean) / stat.StdErr(deviation, n))
		return min(2*tail*studentPenalty, 1), mean
	}
	slices.SortFunc(changes, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
	weights := weigh(changes)
	sum := 0
	for i, change := range changes {
		sum += weights[i] * int(math.Copysign(1, change))
	}
	return min(2*chanceOfSum(weights, max(sum, -sum)), 1), float64(sum)
}

// weigh returns a positive weight for each difference, whatever its sign. The
// differences must be in order of size.
func weigh(differences []float64) []int {
	sizes, ranks := make([]float64, len(differences)), make([]float64, len(differences))
	for i, d := range differences {
		sizes[i] = math.Abs(d)
	}
	for first, end := 0, 0; first < len(sizes); first = end {
		for end < len(sizes) && sizes[end] == sizes[first] {
			end++
		}
		for i := first; i < end; i++ {
			ranks[i] = float64(first+1+end) / 2 // equal sizes share their ranks
		}
	}
	floats.AddScaled(ranks, floats.Norm(ranks, 2)/floats.Norm(sizes, 2), sizes)
	weights := make([]int, len(ranks))
	for i, blend := range ranks {
		weights[i] = int(math.Ceil(blend / ranks[len(ranks)-1] * weightLevels))
	}
	return weights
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
