package cdcl

import "github.com/lambdalifter/lifter/search/bridges/internal/graph"

const (
	beliefRounds = 16
	// linkBias is the odds in favour of using a link. The number of bridges is
	// fixed, so this prefers singles to doubles, and stands in for connectivity.
	linkBias = 12
	// A message keeps this share of its old value, which damps oscillation.
	islandDamping   = 0.3
	crossingDamping = 0.5
	// No message rules anything out altogether.
	islandFloor   = 1e-5
	crossingFloor = 1e-3
	tiny          = 1e-30
)

// odds are the relative chances that a link has 0, 1 and 2 bridges.
type odds [graph.Most + 1]float32

// A sum holds the odds of each total of two links, from index sumPadding. The
// zeros on both sides let any island's number index it without a test.
type sum [16]float32

const sumPadding = 2 * graph.Most

func (s *sum) set(a, b *odds) {
	*(*[5]float32)(s[sumPadding:]) = [...]float32{
		a[0] * b[0], a[0]*b[1] + a[1]*b[0], a[0]*b[2] + a[1]*b[1] + a[2]*b[0], a[1]*b[2] + a[2]*b[1], a[2] * b[2],
	}
}

// beliefs estimates each link's count by loopy belief propagation over the
// islands' numbers and the crossings. It only guides guesses, so it need not converge.
type beliefs struct {
	links     []linkBelief
	islands   []*island // those with a slot still open
	crossings []crossing
}

type linkBelief struct {
	prior odds
	from  [2]odds // the messages of the islands at its ends
	clear float32 // the product of its crossings' messages
}

// A crossing tells each of two links the chance that the other leaves it room.
type crossing struct {
	links [2]int32
	clear [2]float32
}

func newBeliefs(s *Solver) *beliefs {
	b := &beliefs{links: make([]linkBelief, len(s.ends))}
	even := odds{1. / 3, 1. / 3, 1. / 3}
	for link := range int32(len(b.links)) {
		one, two := s.value[atLeast(link, 1)], s.value[atLeast(link, 2)]
		l := linkBelief{from: [2]odds{even, even}, clear: 1}
		if one != yes {
			l.prior[0] = 1
		}
		if one != no && two != yes {
			l.prior[1] = linkBias
		}
		if two != no {
			l.prior[2] = linkBias
		}
		b.links[link] = l
		for _, other := range s.g.Links[link].Crosses {
			if other > link && one == unknown && s.value[atLeast(other, 1)] == unknown {
				b.crossings = append(b.crossings, crossing{[2]int32{link, other}, [2]float32{1, 1}})
			}
		}
	}
	for i := range s.islands {
		if s.islands[i].open() != 0 {
			b.islands = append(b.islands, &s.islands[i])
		}
	}
	return b
}

// given returns a link's odds in the light of its crossings and one island's message.
func (l *linkBelief) given(m *odds) (none, one, two float32) {
	return l.prior[0] * m[0], l.prior[1] * m[1] * l.clear, l.prior[2] * m[2] * l.clear
}

func (b *beliefs) of(link int32) (none, one, two float32) {
	l := &b.links[link]
	none, one, two = l.given(&l.from[0])
	return none * l.from[1][0], one * l.from[1][1], two * l.from[1][2]
}

func (b *beliefs) round() {
	for _, is := range b.islands {
		b.updateIsland(is)
	}
	for i := range b.crossings {
		b.updateCrossing(&b.crossings[i])
	}
}

// updateIsland tells each link how likely the other three are to make up the number.
func (b *beliefs) updateIsland(is *island) {
	var in [graph.Directions]odds
	for dir, link := range is.links {
		if link == graph.None {
			in[dir][0] = 1
			continue
		}
		l := &b.links[link]
		in[dir][0], in[dir][1], in[dir][2] = l.given(&l.from[1-dir/2])
	}
	var pairs [2]sum
	pairs[0].set(&in[0], &in[1])
	pairs[1].set(&in[2], &in[3])
	for dir, link := range is.links {
		if link == graph.None {
			continue
		}
		// rest[4-k] is the odds that the opposite pair leaves k bridges to this link and its partner.
		partner, rest := &in[dir^1], (*[5]float32)(pairs[1-dir/2][is.need:])
		none := partner[0]*rest[4] + partner[1]*rest[3] + partner[2]*rest[2]
		one := partner[0]*rest[3] + partner[1]*rest[2] + partner[2]*rest[1]
		two := partner[0]*rest[2] + partner[1]*rest[1] + partner[2]*rest[0]
		scale := (1 - islandDamping) / (none + one + two + tiny)
		m := &b.links[link].from[dir/2]
		m[0] = islandDamping*m[0] + scale*none + islandFloor
		m[1] = islandDamping*m[1] + scale*one + islandFloor
		m[2] = islandDamping*m[2] + scale*two + islandFloor
	}
}

func (b *beliefs) updateCrossing(c *crossing) {
	var empty [2]float32
	for side, link := range c.links {
		none, one, two := b.of(link)
		empty[side] = none / (none + (one+two)/c.clear[side] + tiny)
	}
	for side, link := range c.links {
		message := crossingDamping*c.clear[side] + (1-crossingDamping)*empty[1-side] + crossingFloor
		b.links[link].clear *= message / c.clear[side]
		c.clear[side] = message
	}
}
