package stats

import (
	"cmp"
	"slices"

	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/results"
)

// BestKnown returns the best known scores that are fit to measure a run by. It
// leaves out a map with no published record whose only scores come from one run:
// that run would get 100% merely for equalling itself. A score that is proved
// optimal stays, but only if every map of its run then has a best known score,
// since the maps that a run proved would by themselves always give it 100%.
func BestKnown(runs []*results.Run) results.Best {
	known := NewKnown()
	known.Add(runs...)
	return known.Best()
}

// Known finds what BestKnown does from one run at a time, for callers that cannot
// hold all the runs with their routes.
type Known struct {
	maps map[string]knownMap // by hash
	runs []*results.Run      // without their cases
	// waiting is the first run of one seed, in which every case would need a replay.
	// Best believes it last, and so can skip the maps that no other run has scored.
	waiting *results.Run
}

type knownMap struct {
	best     int
	hasBest  bool
	proved   bool
	shared   bool         // it has a published record, or scores from two runs
	scoredBy *results.Run // the first
}

// NewKnown starts from the published records.
func NewKnown() *Known {
	k := &Known{maps: make(map[string]knownMap)}
	for hash, record := range results.BestKnown(nil) {
		k.maps[hash] = knownMap{best: record, hasBest: true, shared: true}
	}
	return k
}

// Add takes in the records of some runs.
func (k *Known) Add(runs ...*results.Run) {
	for _, run := range runs {
		header := &results.Run{Header: run.Header}
		k.runs = append(k.runs, header)
		for _, ref := range run.Maps {
			if score, ok := maps.KnownScore(ref.Name, ref.Hash); ok && !k.maps[ref.Hash].hasBest {
				k.maps[ref.Hash] = knownMap{best: score, hasBest: true, shared: true}
			}
		}
		for _, c := range run.Cases {
			if m := k.maps[c.Hash]; !c.Outcome.Failed() {
				m.scoredBy = cmp.Or(m.scoredBy, header)
				m.shared = m.shared || results.ByAge(m.scoredBy, header) != 0
				k.maps[c.Hash] = m
			}
		}
		if k.waiting == nil && run.Seeds == 1 {
			k.waiting = &results.Run{Header: run.Header, Cases: slices.Clone(run.Cases)}
		} else {
			k.believe(run, false)
		}
	}
}

// believe takes in a run's records. Each has to be played again on its map, so it
// passes over the cases that can add nothing. With last set, no more runs will come.
func (k *Known) believe(run *results.Run, last bool) {
	claims := &results.Run{Header: run.Header, Cases: make([]results.Case, 0, len(run.Cases))}
	for _, c := range run.Cases {
		m := k.maps[c.Hash]
		if isNews := !m.hasBest || c.Score > m.best || c.Optimal && !m.proved; isNews && (!last || m.shared || c.Optimal) {
			claims.Cases = append(claims.Cases, c)
		}
	}
	for hash, record := range results.Records([]*results.Run{claims}) {
		m := k.maps[hash]
		if !m.hasBest || record.Score >= m.best {
			m.best, m.hasBest, m.proved = record.Score, true, record.Optimal
		}
		k.maps[hash] = m
	}
}

// Best returns the best known scores. No run may be added afterwards.
func (k *Known) Best() results.Best {
	if k.waiting != nil {
		k.believe(k.waiting, true)
		k.waiting = nil
	}
	partlyKnown := make(map[*results.Run]bool)
	for _, run := range k.runs {
		partlyKnown[run] = slices.ContainsFunc(run.Maps, func(ref results.Map) bool {
			return !k.maps[ref.Hash].shared && !k.maps[ref.Hash].proved
		})
	}
	best := make(results.Best)
	for hash, m := range k.maps {
		if m.hasBest && (m.shared || m.proved && !partlyKnown[m.scoredBy]) {
			best[hash] = m.best
		}
	}
	return best
}
