package report

import (
	"maps"

	"github.com/lambdalifter/lifter/results"
)

// basis is what kind of score a map's shares are of.
type basis string

const (
	bestKnown basis = "best known"
	proved    basis = "proved" // optimal
	bound     basis = "bound"  // which no route exceeds, and maybe none reaches
)

// measures is the score that each map's shares are of, by hash.
type measures struct {
	scores results.Best
	bases  map[string]basis
}

// newMeasures takes a map's best known score or, if it has none, the least bound
// that any of its cases recorded.
func newMeasures(runs []*results.Run, best results.Best) measures {
	highest, bounds := make(map[string]int), make(map[string]int)
	for _, run := range runs {
		for _, c := range run.Cases {
			highest[c.Hash] = max(highest[c.Hash], c.Score)
			limit := c.Bound
			if c.Optimal {
				limit = c.Score
			}
			// A case that recorded no bound has 0.
			if least, known := bounds[c.Hash]; (limit > 0 || c.Optimal) && (!known || limit < least) {
				bounds[c.Hash] = limit
			}
		}
	}
	m := measures{make(results.Best), make(map[string]basis)}
	maps.Copy(m.scores, best)
	for hash, reached := range highest {
		score, known := best[hash]
		switch limit, bounded := bounds[hash]; {
		case bounded && limit == max(score, reached):
			m.scores[hash], m.bases[hash] = limit, proved
		case known:
			m.bases[hash] = bestKnown
		case bounded && limit > reached:
			m.scores[hash], m.bases[hash] = limit, bound
		}
	}
	return m
}
