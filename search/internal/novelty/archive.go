package novelty

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lambdalifter/lifter/search/internal/tree"
	"github.com/lambdalifter/lifter/sim"
)

// What a changed cell may hold, as the archive sees it.
const (
	holdsNothing = iota
	holdsRobot
	holdsRock // or the lambda that it broke into
	holdings
)

// archive outlives the passes. For each change to each cell it keeps the
// cheapest state that had it, so a rare deed is built on even if it gained nothing.
type archive struct {
	shelf
	origin []sim.Cell
	found  []int // scratch
}

func newArchive(g *sim.Game, room int) *archive {
	return &archive{shelf: newShelf(holdings*len(g.Cells()), room), origin: slices.Clone(g.Cells())}
}

// features returns the indexes of the leads that the game's state competes for.
func (a *archive) features(g *sim.Game) []int {
	a.found = a.found[:0]
	for p, c := range g.Cells() {
		switch c {
		case a.origin[p], sim.Beard:
		case sim.Empty:
			a.found = append(a.found, holdings*p+holdsNothing)
		case sim.Robot:
			a.found = append(a.found, holdings*p+holdsRobot)
		default:
			a.found = append(a.found, holdings*p+holdsRock)
		}
	}
	return a.found
}

// add makes the game's state, which is at node n, the lead wherever it is
// cheaper. It reports whether it had fewer obstacles than any of those leads.
func (a *archive) add(g *sim.Game, n tree.Node, c cost) (gain bool) {
	for _, f := range a.features(g) {
		if l := &a.leads[f]; l.offer(n, c) {
			l.tries, gain = l.tries/2, true
		}
	}
	return gain
}

// choose returns the route of a lead that is cheap and seldom tried, or nil if
// there is none. Each doubling of its tries counts as so many obstacles.
func (a *archive) choose(rng *rand.Rand, doubling int) (route sim.Route) {
	const grain = 1024 // parts of an obstacle; chance adds up to one whole
	least := math.MaxInt
	for _, l := range a.leads {
		if l.cost == noCost {
			continue
		}
		if rank := l.cost.obstacles*grain + perDoubling(doubling*grain, l.tries+1) + rng.IntN(grain); rank < least {
			least, route = rank, l.route
		}
	}
	return route
}

// markTried counts a try for every feature of the game's state.
func (a *archive) markTried(g *sim.Game) {
	for _, f := range a.features(g) {
		a.leads[f].tries++
	}
}
