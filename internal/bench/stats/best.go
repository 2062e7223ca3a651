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
	known := NewKnown()
	known.Add(runs...)
	return known.Best()
}

// Known finds what BestKnown does from one run at a time, for callers that cannot
// hold all the runs with their routes.
type Known struct {
	best      results.Best
	scoredBy  map[string]*results.Run // by hash; only names and times
	confirmed map[string]bool
}

// NewKnown starts from the published records.
func NewKnown() *Known {
	k := &Known{best: results.BestKnown(nil), scoredBy: make(map[string]*results.Run), confirmed: make(map[string]bool)}
	for hash := range k.best {
		k.confirmed[hash] = true
	}
	return k
}

// Add takes in the records of some runs.
func (k *Known) Add(runs ...*results.Run) {
	for hash, record := range results.Records(runs) {
		if best, ok := k.best[hash]; !ok || record.Score > best {
			k.best[hash] = record.Score
		}
		k.confirmed[hash] = k.confirmed[hash] || record.Optimal
	}
	for _, run := range runs {
		identity := &results.Run{Header: results.Header{Name: run.Name, Started: run.Started}}
		for _, c := range run.Cases {
			if c.Outcome.Failed() {
				continue
			}
			if other := k.scoredBy[c.Hash]; other != nil && byAge(other, identity) != 0 {
				k.confirmed[c.Hash] = true
			}
			k.scoredBy[c.Hash] = identity
		}
	}
}

// Best returns the best known scores so far.
func (k *Known) Best() results.Best {
	best := maps.Clone(k.best)
	maps.DeleteFunc(best, func(hash string, _ int) bool { return !k.confirmed[hash] })
	return best
}
