package replay

import "slices"

// Until returns the show without the steps after last, and without the events
// and missed lambdas of those steps. Each tape still knows how its game ended.
func (s Show) Until(last int) Show {
	s.Tapes = slices.Clone(s.Tapes)
	for i, t := range s.Tapes {
		if last < t.Steps() {
			s.Tapes[i] = t.cut(last)
		}
	}
	return s
}

func (t *Tape) cut(last int) *Tape {
	part := *t
	part.moves, part.gauges = t.moves[:last], t.gauges[:last+1]
	part.changes, part.ends = t.changes[:t.ends[last]], t.ends[:last+1]
	part.Events = slices.DeleteFunc(slices.Clone(t.Events), func(e Event) bool { return e.Step > last })
	part.missed = slices.DeleteFunc(slices.Clone(t.missed), func(m missedLambda) bool { return m.since > last })
	return &part
}

// isCut reports whether the game goes on after the tape's last step.
func (t *Tape) isCut() bool { return t.Steps() < t.end.steps }
