package planner

import "math/rand/v2"

// style chooses the nth way to build a route.
func (m *mine) style(n int, rough bool, rng *rand.Rand) style {
	// Letting the beards out seldom pays on a large mine, and is slow to try there.
	const smallMine = 2000 // lambdas
	unfenced := n%2 == 1 && (m.lambdas < smallMine || m.Floods() || n%4 == 3)
	s := style{block: maxSites, rough: rough, fenced: m.fence != nil && !unfenced}
	if rough && !m.Cramped {
		s.block = roughBlock
	}
	if m.lambdas < hugeMine {
		s.kicks = m.tune.kicks
	}
	// Among walls kicks are slow, and in a flood it pays more to try other bands.
	if !m.Cramped && !m.Floods() && (m.lambdas < quickMine || n > 0 && m.lambdas < maxSites) {
		s.kicks *= moreKicks
	}
	if m.Floods() || m.Growing() {
		deepest := min(m.Settings().Waterproof/2, 8)
		s.band, s.block, s.lead, s.dive, s.width = m.tune.band, bandBlock, 6, deepest/2, 12
		if n > 0 {
			s.width = 8 + rng.IntN(16)
			s.band, s.lead, s.dive = m.tune.band*(6+rng.IntN(10))/10, 4+rng.IntN(5), rng.IntN(deepest+1)
		}
	}
	if dense := m.lambdas > m.Size()/4; dense && n%2 == 0 && !m.Floods() {
		// Clearing such a mine leaves nothing to hold the rocks, so they had better fall behind the robot.
		s.upward, s.band, s.block, s.kicks = true, 2+n/2%2, roughBlock, 0
	}
	return s
}
