package stats

import (
	"maps"

	"github.com/lambdalifter/lifter/results"
)

// BestKnown returns the best known scores that are fit to measure a run by. It
// leaves out a map whose only scores come from one run, unless the map has a
// published record or one of the scores is proved optimal: that run would get
// 100% merely for equalling itself.
func BestKnown(runs []*results.Run) results.Best {
	published := results.BestKnown(nil)
	scoredBy := make(map[string]*results.Run)
	confirmed := make(map[string]bool)
	for _, run := range runs {
		for _, c := range run.Cases {
			if c.Outcome.Failed() {
				continue
			}
			if other := scoredBy[c.Hash]; c.Optimal || other != nil && other != run && byAge(other, run) != 0 {
				confirmed[c.Hash] = true
			}
			scoredBy[c.Hash] = run
		}
	}
	best := results.BestKnown(runs)
	maps.DeleteFunc(best, func(hash string, _ int) bool {
		_, isPublished := published[hash]
		return !isPublished && !confirmed[hash]
	})
	return best
}
