package results

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

const (
	// leastScale keeps a point or two on a worthless map from counting as a
	// large relative change. It is the worth of one lambda after an abort.
	leastScale = 50
	// mostWeight is how far a map's bound may make it count for more, or for
	// less, than the scores on it would.
	mostWeight = 8
)

// Scores is what two bots scored on one map.
type Scores struct {
	// Bound is a score that no route on the map exceeds.
	Bound int
	A, B  []float64
}

// Scales defines the relative difference: B's score minus A's, divided by the
// scale that it returns for that map. Over several maps it is the mean of theirs.
//
// On a single map the scale is the larger of the two mean scores. Among several,
// the scales are in proportion to the maps' bounds, and of such a size that the
// better bot's scores average 100% of them. Dividing each map by its own scores
// would shrink a lucky game's gain and not an unlucky one's loss, and so punish
// the more variable bot. The bound does not depend on luck, and equal mean scores
// therefore give zero. Only where a bound is far looser or tighter than the
// others do the map's own scores set its scale.
func Scales(maps []Scores) []float64 {
	means, tops, fits := make([][2]float64, len(maps)), make([]float64, len(maps)), make([]float64, len(maps))
	for i, m := range maps {
		means[i] = [2]float64{math.Abs(stat.Mean(m.A, nil)), math.Abs(stat.Mean(m.B, nil))}
		tops[i] = max(means[i][0], means[i][1], leastScale)
		fits[i] = tops[i] / float64(max(m.Bound, leastScale))
	}
	usualFit := slices.Sorted(slices.Values(fits))[len(fits)/2]
	scales := make([]float64, len(maps))
	var levelA, levelB, leastLevel float64
	for i := range maps {
		scales[i] = tops[i] * min(max(usualFit/fits[i], 1.0/mostWeight), mostWeight)
		levelA += means[i][0] / scales[i]
		levelB += means[i][1] / scales[i]
		leastLevel += leastScale / scales[i]
	}
	for i := range scales {
		scales[i] *= max(levelA, levelB, leastLevel) / float64(len(maps))
	}
	return scales
}
