package results

import (
	"cmp"
	"slices"

	"github.com/lambdalifter/lifter/maps"
)

// Known gathers the scores that are known on each map: its published record, that
// of the route it was generated with, and those of runs. It keeps no run's routes
// but the first's. Highest and Independent are the two rules for the best of them.
type Known struct {
	maps map[string]knownMap // by hash
	runs []*Run              // without their cases
	// waiting is the first run of one seed, in which every case would need a replay.
	// Independent believes it last, and so can skip the maps that no other run has scored.
	waiting *Run
}

type knownMap struct {
	best     int
	hasBest  bool
	proved   bool
	shared   bool // it has a published record, or scores from two runs
	scoredBy *Run // the first
}

// NewKnown starts from the published records and some runs.
func NewKnown(runs ...*Run) *Known {
	k := &Known{maps: make(map[string]knownMap)}
	for hash, record := range maps.Records() {
		k.maps[hash] = knownMap{best: record, hasBest: true, shared: true}
	}
	k.Add(runs...)
	return k
}

// Add takes in the records of some runs.
func (k *Known) Add(runs ...*Run) {
	for _, run := range runs {
		header := &Run{Header: run.Header}
		k.runs = append(k.runs, header)
		for _, ref := range run.Maps {
			if score, ok := maps.KnownScore(ref.Name, ref.Hash); ok {
				m := k.maps[ref.Hash]
				m.best, m.hasBest, m.shared = max(m.best, score), true, true
				k.maps[ref.Hash] = m
			}
		}
		for _, c := range run.Cases {
			if m := k.maps[c.Hash]; !c.Outcome.Failed() {
				m.scoredBy = cmp.Or(m.scoredBy, header)
				m.shared = m.shared || ByAge(m.scoredBy, header) != 0
				k.maps[c.Hash] = m
			}
		}
		if k.waiting == nil && run.Seeds == 1 {
			k.waiting = &Run{Header: run.Header, Cases: slices.Clone(run.Cases)}
		} else {
			k.believe(run, false)
		}
	}
}

// believe takes in a run's records. Each has to be played again on its map, so it
// passes over the cases that can add nothing. With sharedOnly set, those
// include the ones on a map that no other run has scored, unless they are proved.
func (k *Known) believe(run *Run, sharedOnly bool) {
	claims := &Run{Header: run.Header, Cases: make([]Case, 0, len(run.Cases))}
	for _, c := range run.Cases {
		m := k.maps[c.Hash]
		if isNews := !m.hasBest || c.Score > m.best || c.Optimal && !m.proved; isNews && (!sharedOnly || m.shared || c.Optimal) {
			claims.Cases = append(claims.Cases, c)
		}
	}
	for hash, record := range Records([]*Run{claims}) {
		m := k.maps[hash]
		if !m.hasBest || record.Score >= m.best {
			m.best, m.hasBest, m.proved = record.Score, true, record.Optimal
		}
		k.maps[hash] = m
	}
}

// Highest returns the highest known score of each map: the one to beat.
func (k *Known) Highest() Best {
	if k.waiting != nil {
		k.believe(k.waiting, false)
	}
	best := make(Best)
	for hash, m := range k.maps {
		if m.hasBest {
			best[hash] = m.best
		}
	}
	return best
}

// Independent returns the highest scores that are fit to measure a run by. It
// leaves out a map with no published record whose only scores come from one run:
// that run would get 100% merely for equalling itself. A score that is proved
// optimal stays, but only if every map of its run then has a best known score,
// since the maps that a run proved would by themselves always give it 100%.
func (k *Known) Independent() Best {
	if k.waiting != nil {
		k.believe(k.waiting, true)
	}
	partlyKnown := make(map[*Run]bool)
	for _, run := range k.runs {
		partlyKnown[run] = slices.ContainsFunc(run.Maps, func(ref Map) bool {
			return !k.maps[ref.Hash].shared && !k.maps[ref.Hash].proved
		})
	}
	best := make(Best)
	for hash, m := range k.maps {
		if m.hasBest && (m.shared || m.proved && !partlyKnown[m.scoredBy]) {
			best[hash] = m.best
		}
	}
	return best
}
