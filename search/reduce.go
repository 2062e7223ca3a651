package search

import "github.com/lambdalifter/lifter/sim"

const (
	// Simplifying pays on small mines, where states are compared whole. It pays on large ones
	// only by dropping beards that walls shut off, and on the largest it takes too long.
	alwaysSimplified = 25_000 // cells
	beardsSimplified = 400_000

	bytesPerMover = 1500 // what the steps of a search hold for each rock or beard that acts in them
	openingSteps  = 64   // searched beyond the given moves on a mine that is too busy to play whole
)

// reduce returns the mine to search in place of m, and whether it is the whole of it.
// It is not if so much moves at once that the steps would not fit in memory.
func (o Options) reduce(m *sim.Map) (reduced *sim.Map, whole bool) {
	if m.Size() <= alwaysSimplified || m.Growing() && (m.Size() <= beardsSimplified || o.tooBusy(m)) {
		m = m.Simplified()
	}
	reduced, given := m, max(len(o.Prefix), len(o.Improve))
	for steps := openingSteps; steps > 0 && o.tooBusy(reduced); steps /= 2 {
		reduced = m.Opening(given + steps)
	}
	return reduced, reduced == m
}

// tooBusy reports whether a search of m would not fit in memory. That holds even for
// a reduced mine if the given moves are so many that most of a busy one can affect them.
func (o Options) tooBusy(m *sim.Map) bool {
	return int64(countMovers(m))*bytesPerMover > max(o.memory(), defaultMemory/4)
}

// countMovers returns about how many rocks fall and how many beards grow at the start.
func countMovers(m *sim.Map) (movers int) {
	stride := m.Stride()
	for p := stride; int(p+stride) < m.Size(); p++ {
		switch c := m.At(p); {
		case c.IsRock() && m.At(p-stride) == sim.Empty:
			movers++
		case c == sim.Beard && m.Growing():
			for _, q := range [...]sim.Pos{p - 1, p + 1, p - stride, p + stride} {
				if m.At(q) == sim.Empty {
					movers++
				}
			}
		}
	}
	return movers
}
