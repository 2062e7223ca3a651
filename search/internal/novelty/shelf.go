package novelty

import (
	"math"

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

// offer makes the state at node n the lead if it is cheaper. It reports whether it had fewer obstacles.
func (l *lead) offer(n tree.Node, c cost) (gain bool) {
	if gain = c.obstacles < l.cost.obstacles; gain || c.obstacles == l.cost.obstacles && c.steps < l.cost.steps {
		l.cost, l.node = c, n
	}
	return gain
}

// shelf holds leads from pass to pass.
type shelf struct {
	leads        []lead
	stored, room int // bytes of routes, replaced ones too; a full shelf starts afresh
}

func newShelf(leads, room int) shelf {
	s := shelf{leads: make([]lead, leads), room: room}
	s.reset()
	return s
}

func (s *shelf) reset() {
	s.stored = 0
	for i := range s.leads {
		s.leads[i] = lead{cost: noCost}
	}
}

// keep turns the nodes of the pass that has ended into routes.
func (s *shelf) keep(routeTo func(tree.Node) sim.Route) {
	routes := make(map[tree.Node]sim.Route)
	for i := range s.leads {
		l := &s.leads[i]
		if l.node == tree.Root {
			continue
		}
		if routes[l.node] == nil {
			routes[l.node] = routeTo(l.node)
			if s.stored += cap(routes[l.node]); s.stored > s.room {
				s.reset()
				return
			}
		}
		l.route, l.node = routes[l.node], tree.Root
	}
}
