package beam

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// What counts as one node besides an expanded state.
const (
	stepsPerNode   = 16  // steps replayed
	cellsPerNode   = 48  // cells searched for distances
	changesPerNode = 256 // changes of order weighed
)

// solution is a route with its score.
type solution struct {
	route  sim.Route
	score  int
	errand sim.Pos // see sendOnErrand
}

// pass is the settings and progress of the pass under way.
type pass struct {
	width                int
	cellCap, stageCap    int32
	lowest               int32
	lowestStep, lastHope int
	deadline             int32
	needsWin             bool
	errand               sim.Pos
	lossMask             uint32
	variants, revisits   uint32
	digCost, rockCost    []int32
	digKey, salt, noise  uint64
	forWin               bool

	cellCost                         [32]int32
	lure                             []int32 // by position: half the extra gain for that lambda
	lost, noWin, effort, exit, razor int32

	start, step, horizon int // steps: where the pass began, where it is, where it ends
	best                 struct {
		score, step int
		link        link      // the move that reached it
		tail        sim.Route // the guide's moves that follow
		pending     bool      // not offered yet
	}
	// The furthest state from which the survey still saw a win.
	hope struct {
		collected int
		link      link
	}
}

// record notes the best end of the pass so far.
func (b *searcher) record(l link, score int) {
	b.best.score, b.best.step, b.best.link, b.best.tail, b.best.pending = score, b.step, l, nil, true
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

// over offers the pass's best route, and reports whether more layers would be wasted.
func (b *searcher) over() bool {
	if b.best.pending && b.best.score > b.w.Best().Score {
		b.w.Offer("beam", b.best.score, b.bestRoute())
	}
	b.best.pending = false
	b.w.Spend(b.distances.Work() / cellsPerNode)

	if len(b.candidates) > 0 && b.candidates[0].cost < b.lowest {
		b.lowest, b.lowestStep = b.candidates[0].cost, b.step
	}
	patience := b.weights.Of(heuristic.X7)
	perfect := sim.WinPoints*b.m.Lambdas() - b.step
	return b.step >= b.horizon || b.needsWin && b.step > b.lastHope+8 || b.step > max(b.best.step, b.lowestStep)+patience || perfect <= max(b.best.score, b.guide.score) ||
		int64(4*len(b.trail)+b.distances.Bytes()) > b.memory/4
}

// around draws a value from nothing up to twice a weight, or more rarely up to four times.
func (b *searcher) around(id heuristic.Weight) int32 {
	mean := int32(b.weights.Of(id))
	if b.w.Rand.IntN(4) == 0 {
		mean *= 2
	}
	return b.w.Rand.Int32N(2*mean + 1)
}

// sometimes is around for half of the passes, and nothing for the others.
func (b *searcher) sometimes(id heuristic.Weight) int32 { return b.around(id) * b.w.Rand.Int32N(2) }

// draw picks the weights and caps of a pass.
func (b *searcher) draw() {
	rng := b.w.Rand
	b.cellCap = max(1, int32(b.width)*(1+b.around(heuristic.CellShare))/100>>rng.IntN(3))
	b.stageCap, b.lossMask = 0, 0
	if rng.IntN(100) < b.weights.Of(heuristic.X1) {
		b.stageCap = int32(b.width*2/3 + 1)
		if !b.won(b.w.Best().Score, b.w.Best().Route) && rng.IntN(2) == 0 {
			b.stageCap, b.lossMask = int32(b.width/2+1), ^uint32(0)
		}
	}
	b.reach.Dive = min(b.m.Settings().Waterproof/2, b.m.Height())
	if b.m.Settings().Flooding > 0 {
		b.reach.Dive -= rng.IntN(b.reach.Dive + 3)
	}
	b.reach.Hopeful = rng.IntN(100) < b.weights.Of(heuristic.X2)
	b.variants = uint32(min(1+b.around(heuristic.Variants), countMask))
	b.revisits = uint32(1 + b.around(heuristic.Revisits)/2)
	b.salt, b.noise = rng.Uint64(), uint64(b.sometimes(heuristic.Noise))
	b.digKey = 9 * rng.Uint64N(2)

	reward := b.around(heuristic.Reward)
	b.cellCost[sim.Lambda] = reward
	b.cellCost[sim.HigherOrderRock] = reward + b.around(heuristic.Unbroken)
	b.cellCost[sim.Beard] = b.sometimes(heuristic.Beard)
	b.lost = int32(b.weights.Of(heuristic.Lost))
	b.noWin = int32(b.weights.Of(heuristic.NoWin) * b.m.Lambdas())
	b.effort, b.exit, b.razor = b.sometimes(heuristic.Effort), b.sometimes(heuristic.Exit), b.around(heuristic.Razor)
	blame := b.sometimes(heuristic.Blame)
	for p, share := range b.blame {
		b.lure[p] = blame * share / fullBlame
	}
	b.seen.resize(min(64*b.width, 1<<20))
	b.crowd.resize(8 * b.width)
}

// beginPass sets up the first layer of the next pass.
func (b *searcher) beginPass() {
	g := b.g
	shuffle := b.choosePass()
	b.draw()
	g.Restore(&b.origin)
	for _, move := range b.guide.route[:b.start] {
		g.Step(move)
	}
	b.step, b.lastHope = b.start, b.start
	b.record(noLink, g.Score())
	b.lowest = 1 << 30
	b.hope.collected = -1
	b.layer = slices.Grow(b.layer[:0], 1)[:1]
	root := &b.layer[0]
	root.features, root.plan = features{}, b.plans.get()
	g.Save(&root.game)

	goals, left := b.chooseGoals(root, &shuffle)
	toll := int(b.around(heuristic.RockToll))
	b.distances.Reset(g, heuristic.Tolls{Rock: toll, Beard: toll, Portal: portalTolls[b.w.Rand.IntN(len(portalTolls))]})
	root.plan.Plan(b.distances, g, goals, b.forWin)
	root.plan.Skip(g.Robot(), left, b.forWin) // the survey fits them in
	if !b.reach.Hopeful {
		// Where following pushed rocks condemns even the start, it is likely to be wrong.
		s := b.reach.Survey(g, goals)
		b.reach.Hopeful = len(s.Lost) > 0 || s.LiftLost
	}
	b.survey(root)
	weighed := b.orderer.Improve(&root.plan.Tour, g, shuffle, b.w.Rand)
	root.plan.Open(g.Robot(), b.lure)
	root.plan.users++

	b.trail, b.candidates = append(b.trail[:0], noLink), b.candidates[:0]
	b.expand(root)
	b.w.Spend(1 + len(b.guide.route)/stepsPerNode + b.m.Size()/cellsPerNode + weighed/changesPerNode)
}

// portalTolls are the costs in steps, one drawn for each pass, of walking over
// a trampoline or target that has yet to vanish.
var portalTolls = [...]int{12, 100, 100}
