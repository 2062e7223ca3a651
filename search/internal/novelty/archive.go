package novelty

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lambdalifter/lifter/search/internal/tree"
	"github.com/lambdalifter/lifter/sim"
)

// cost says how far a state seems from a win. Steps only break ties.
type cost struct{ obstacles, steps int }

var noCost = cost{obstacles: math.MaxInt}

// lead is the cheapest known state with one feature.
type lead struct {
	cost  cost
	route sim.Route // shared with other leads
	node  tree.Node // unless it is the root, it stands for the route until the pass ends
	tries int       // passes that left from a route to a state with the feature
}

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
	origin       []sim.Cell
	leads        []lead
	stored, room int   // bytes of routes; a full archive starts afresh
	found        []int // scratch
}

func newArchive(g *sim.Game, room int) *archive {
	a := &archive{origin: slices.Clone(g.Cells()), leads: make([]lead, holdings*len(g.Cells())), room: room}
	a.reset()
	return a
}

func (a *archive) reset() {
	a.stored = 0
	for i := range a.leads {
		a.leads[i] = lead{cost: noCost}
	}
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
		switch l := &a.leads[f]; {
		case c.obstacles < l.cost.obstacles:
			l.cost, l.node, l.tries, gain = c, n, l.tries/2, true
		case c.obstacles == l.cost.obstacles && c.steps < l.cost.steps:
			l.cost, l.node = c, n
		}
	}
	return gain
}

// keep turns the nodes of the pass that has ended into routes.
func (a *archive) keep(routeTo func(tree.Node) sim.Route) {
	routes := make(map[tree.Node]sim.Route)
	for i := range a.leads {
		l := &a.leads[i]
		if l.node == tree.Root {
			continue
		}
		if routes[l.node] == nil {
			routes[l.node] = routeTo(l.node)
			if a.stored += cap(routes[l.node]); a.stored > a.room {
				a.reset()
				return
			}
		}
		l.route, l.node = routes[l.node], tree.Root
	}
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
