package novelty

import (
	"math"
	"math/rand/v2"

	"github.com/lambdalifter/lifter/search/internal/tree"
	"github.com/lambdalifter/lifter/sim"
)

// passesPerDig is the number of passes after which the digs start afresh, so that
// a dig that leads nowhere is soon given up.
const passesPerDig = 8

// site is a cell that can be cleared: earth, a rock, a lambda, a razor or a trampoline.
type site struct {
	pos      sim.Pos
	held     sim.Cell
	passes   int  // in which some state had it cleared
	thisPass bool // whether the current pass is among them
}

// The leads of a site.
const (
	nearest  = iota // to a win
	soundest        // with the least spent, in steps and in room for rocks
	leadsPerSite
)

// digs keeps two routes that clear each site, and sends passes to the site that
// the fewest have cleared. The state nearest to a win has often used up what the
// dig was good for. The soundest has not, and so the work that looks like
// progress can be done again after the dig.
type digs struct {
	shelf
	sites []site
	age   int // passes since it last started afresh
}

func newDigs(g *sim.Game, room int) *digs {
	var sites []site
	for p, c := range g.Cells() {
		if c != sim.Empty && c.IsOpen() || c.IsTrampoline() || c.IsRock() {
			sites = append(sites, site{pos: sim.Pos(p), held: c})
		}
	}
	return &digs{shelf: newShelf(leadsPerSite*len(sites), room), sites: sites}
}

// add offers the game's state, which is at node n, to every site that it has cleared.
func (d *digs) add(g *sim.Game, n tree.Node, costs [leadsPerSite]cost) {
	for i := range d.sites {
		if s := &d.sites[i]; g.At(s.pos) != s.held {
			s.thisPass = true
			for kind, c := range costs {
				d.leads[leadsPerSite*i+kind].offer(n, c)
			}
		}
	}
}

// endPass counts the pass that has ended, and turns its nodes into routes,
// unless it is time to start afresh.
func (d *digs) endPass(routeTo func(tree.Node) sim.Route) {
	if d.age++; d.age == passesPerDig {
		d.age = 0
		d.reset()
		for i := range d.sites {
			d.sites[i].passes, d.sites[i].thisPass = 0, false
		}
		return
	}
	for i := range d.sites {
		if s := &d.sites[i]; s.thisPass {
			s.passes, s.thisPass = s.passes+1, false
		}
	}
	d.keep(routeTo)
}

// choose returns a route of this kind to a site that few passes have cleared, or
// nil if there is none. Chance may as much as double a site's count.
func (d *digs) choose(rng *rand.Rand, kind int) (route sim.Route) {
	least := math.Inf(1)
	for i, s := range d.sites {
		l := &d.leads[leadsPerSite*i+kind]
		if rank := float64(s.passes) * (1 + rng.Float64()); l.cost != noCost && rank < least {
			least, route = rank, l.route
		}
	}
	return route
}
