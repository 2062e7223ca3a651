package planner

import (
	"math/rand/v2"

	"github.com/lambdalifter/lifter/heuristic"
)

// way is how a build clears a stage.
type way uint8

const (
	touring   way = iota // by tours of bands
	roaming              // the nearest lambda or room next
	branching            // along a tree
	ways                 // how many there are
)

// style is the choices that make one build differ from another.
type style struct {
	way    way
	band   int  // rows toured at a time; 0 is as many as make blocks square
	lead   int  // rows left to the water, in eighths of what it should gain during a band
	dive   int  // how deep the water may be over a band when its tour ends
	width  int  // of a band, in eighths of what can be cleared as fast as the water rises
	block  int  // sites of a band toured at a time
	kicks  int  // per ten sites
	upward bool // sweep from the bottom even if the mine is dry
	rough  bool // take the nearest site next, and plan no further
	hasty  bool // give up a leg that is not found at once
	dry    bool // do not dive ahead of rising water
	fenced bool // keep the beards in for as long as that pays

	diveRounds int // changes tried on the dives, per site
}

// draft returns the style of a quick first route, and whether a careful one may take too long to do without.
func (m *mine) draft(rng *rand.Rand) (s style, needed bool) {
	s = m.style(0, true, rng)
	switch {
	case m.Growing():
		s.way, s.hasty, needed = roaming, true, !m.Floods() && m.lambdas > bandBlock && m.lambdas < hugeMine
	case len(m.tasks) > 0:
		s.way, needed = roaming, len(m.tasks) > manyTasks
	case m.Cramped && !m.Floods():
		s.way, needed = branching, true
	case m.Cramped || m.lambdas > hugeMine:
		needed = true
	case (m.Space > vastMine || m.lambdas > bandBlock) && !m.Floods():
		s.way, s.hasty, needed = roaming, m.Space <= vastMine, true // in a vast mine no tour may follow in time
	}
	s.dry = m.Divable() && m.Floods() // those dives come first, and take long to plan
	return s, needed || s.dry
}

// style chooses the nth way to build a route.
func (m *mine) style(n int, rough bool, rng *rand.Rand) style {
	// Letting the beards out seldom pays on a large mine, and is slow to try there.
	const smallMine = 2000 // lambdas
	unfenced := n%2 == 1 && (m.lambdas < smallMine || m.Floods() || n%4 == 3)
	s := style{block: maxSites, rough: rough, diveRounds: m.tune.of(heuristic.PlannerDives) << min(2*n, 4), fenced: m.fence != nil && !unfenced}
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
