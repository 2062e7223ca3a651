package beam

import (
	"math"
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// pass is the purpose and the progress of the pass under way.
type pass struct {
	start, horizon int  // the steps at which it begins, and ends at the latest
	forWin         bool // its tours end at the lift
	needsWin       bool // nothing but a win is of use
	deadline       int  // nor is a win after this step
	scatter        bool // it keeps only a state or two on each cell
	plain          bool // it counts steps, and little else
	errands        errands

	step   int
	lowest struct { // the lowest cost of a layer's leader
		cost int32
		step int
	}
	best struct {
		score, step int
		link        link      // the move that reached it
		tail        sim.Route // the guide's moves that follow
	}
	hope struct {
		step      int // the last with a state that could win by the deadline
		collected int // the most by a state that could win; −1 if none could
		link      link
	}
}

// portalTolls are the costs in steps, one drawn for each pass, of walking over
// a trampoline or target that has yet to vanish.
var portalTolls = [...]int{12, 100, 100}

// beginPass sets up the first layer of the next pass.
func (b *searcher) beginPass() {
	g := b.g
	shuffle := b.choosePass()
	b.drawCaps()
	b.drawRanking()
	b.replay(b.guide.route[:b.start])
	b.step, b.lowest.step, b.lowest.cost = b.start, b.start, math.MaxInt32
	b.hope.step, b.hope.collected = b.start, -1
	b.record(noLink, g.Score())
	b.layer = slices.Grow(b.layer[:0], 1)[:1]
	root := &b.layer[0]
	root.features, root.plan = features{}, b.plans.get()
	g.Save(&root.game)

	goals, left := b.chooseGoals(root, &shuffle)
	toll := int(b.around(heuristic.RockToll))
	if b.plain {
		toll = b.rng.IntN(2)
	}
	b.distances.Reset(g, heuristic.Tolls{Rock: toll, Beard: toll, Portal: portalTolls[b.rng.IntN(len(portalTolls))]})
	root.plan.Plan(b.distances, g, goals, b.forWin)
	root.plan.Skip(g.Robot(), left, b.forWin) // the survey fits them in
	if !b.reach.Hopeful {
		// Where following pushed rocks condemns even the start, it is likely to be wrong.
		s := b.reach.Survey(g, goals)
		b.reach.Hopeful = len(s.Lost) > 0 || s.LiftLost
	}
	b.survey(root)
	weighed := b.orderer.Improve(&root.plan.Tour, g, shuffle, b.rng)
	root.plan.Open(g.Robot())
	root.plan.users++

	b.trail, b.candidates = append(b.trail[:0], noLink), b.candidates[:0]
	if g.Outcome() == sim.Playing {
		b.expand(root)
	}
	b.w.Spend(1 + len(b.guide.route)/stepsPerNode + 4*b.m.Size()/cellsPerNode + weighed/changesPerNode)
}

// replay takes the game to the end of a route.
func (b *searcher) replay(route sim.Route) {
	b.g.Restore(&b.origin)
	for _, move := range route[len(b.prefix):] {
		b.g.Step(move)
		b.g.Forget()
	}
}

// record notes the best end of the pass so far.
func (b *searcher) record(l link, score int) {
	b.best.score, b.best.step, b.best.link, b.best.tail = score, b.step, l, nil
}

// bestRoute spells out the best end of the pass, in b.route.
func (b *searcher) bestRoute() sim.Route {
	b.route = append(b.routeTo(b.best.link), b.best.tail...)
	return b.route
}

// routeTo spells out the route that ends with a link, in b.route.
func (b *searcher) routeTo(l link) sim.Route {
	b.route = append(b.route[:0], b.guide.route[:b.start]...)
	for ; l != noLink; l = b.trail[l.from()] {
		b.route = append(b.route, l.move())
	}
	slices.Reverse(b.route[b.start:])
	return b.route
}

// grace is how many steps a pass that needs a win goes on without hope of one.
const grace = 8

// over offers the pass's best route, and reports whether more layers would be wasted.
func (b *searcher) over() bool {
	if b.best.score > b.w.Best().Score {
		b.w.Offer("beam", b.best.score, b.bestRoute())
	}
	b.w.Spend(b.distances.Work() / cellsPerNode)
	if len(b.candidates) == 0 {
		return true
	}
	if leader := b.candidates[0].cost; leader < b.lowest.cost {
		b.lowest.cost, b.lowest.step = leader, b.step
	}
	return b.step >= b.horizon ||
		b.step > max(b.best.step, b.lowest.step)+b.weights.Of(heuristic.Patience) ||
		b.needsWin && b.step > b.hope.step+grace ||
		sim.WinPoints*b.m.Lambdas()-b.step <= max(b.best.score, b.guide.score) ||
		int64(4*len(b.trail)+b.distances.Bytes()) > b.memory/3
}
