package beam

import (
	"cmp"
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/tree"
	"github.com/lambdalifter/lifter/sim"
)

// pass owns the parts of a pass and sets them up for each spec. They share its one game.
type pass struct {
	meter  *job.Meter
	dice   dice
	memory int64
	game   *sim.Game
	origin sim.Snapshot // the game after the job's prefix

	spec      spec
	costs     costs
	tracker   tracker
	surveyor  surveyor
	selector  selector
	trace     baseTrace
	progress  progress
	layers    layers
	distances *heuristic.Distances
	orderer   orderer
}

func newPass(j *job.Job, w *job.Worker, d dice, memory int64) *pass {
	g, size := j.Start(), j.Map.Size()
	keys := make([]uint64, size)
	for i := range keys {
		keys[i] = d.rng.Uint64()
	}
	p := &pass{meter: &job.Meter{Worker: w}, dice: d, memory: memory, game: g, distances: heuristic.NewDistances(j.Map)}
	g.Save(&p.origin)
	p.costs = costs{dig: make([]int32, size), rock: make([]int32, size)}
	p.tracker = tracker{game: g, meter: p.meter, costs: &p.costs, keys: keys}
	p.surveyor = surveyor{game: g, reach: heuristic.NewReach(j.Map), costs: &p.costs, spec: &p.spec}
	p.selector = selector{dice: d, onCell: make([]int32, size)}
	p.trace = baseTrace{visits: make([]visit, size)}
	p.progress = progress{spec: &p.spec}
	p.layers = layers{
		game: g, meter: p.meter, tracker: &p.tracker, surveyor: &p.surveyor,
		selector: &p.selector, trace: &p.trace, progress: &p.progress,
	}
	return p
}

// begin sets up the first layer of a pass. It reports false if the worker was stopped first.
func (p *pass) begin(s spec) bool {
	const scansOfGrid = 4 // about how often this reads every cell
	g, d := p.game, p.dice
	p.spec = s
	caps := drawCaps(d, &s)
	p.tracker.digKey = dugKey * uint64(d.upTo(1))
	p.selector.begin(caps)
	p.costs.draw(d, g.Map(), &s)
	p.surveyor.draw(d)

	p.meter.Tick(scansOfGrid * g.Map().Size() / cellsPerTick)
	if !p.replay(s.opening()) {
		return false
	}
	p.progress.begin(g.Score())
	root := p.layers.begin()
	p.trace.record(&s, &p.tracker)
	p.costs.drawByPosition(d, g, &s)
	g.Restore(&root.game)

	if !p.meter.Going() || !p.planTour(root) {
		return false
	}
	if root.tour.use(g.Robot()); g.Outcome() == sim.Playing {
		p.layers.expand(root, 0)
	}
	return true
}

// planTour chooses the goals of the pass and their order, for its first state. It reports whether the work goes on.
func (p *pass) planTour(root *state) bool {
	g, shuffle := p.game, p.spec.shuffle
	chooser := goalChooser{dice: p.dice, game: g, spec: &p.spec, trace: &p.trace, shuffle: &shuffle}
	goals, unplaced := chooser.choose()
	p.tracker.waypoints = chooser.waypoints
	if chooser.waypoints[shave] != sim.NoPos {
		p.costs.chargeForBeards(p.dice)
	}
	p.distances.Reset(g, drawTolls(p.dice, &p.spec))
	for _, goal := range goals { // on the largest mines this takes too long to go unwatched
		p.distances.To(goal, p.distances.Used(g))
		if p.meter.Tick(p.distances.Work() / cellsPerTick); !p.meter.Going() {
			return false
		}
	}
	root.tour.Plan(p.distances, g, goals, p.spec.endsAtLift)
	root.tour.Skip(g.Robot(), unplaced, p.spec.endsAtLift) // the survey fits them in
	p.surveyor.calibrate(goals)
	p.layers.renewSurvey(root)
	p.orderer.Improve(&root.tour.tour, g, shuffle, p.meter)
	return p.meter.Going()
}

// portalTolls are the costs in steps, one drawn for each pass, of walking over
// a trampoline or target that has yet to vanish.
var portalTolls = [...]int{12, 100, 100}

func drawTolls(d dice, s *spec) heuristic.Tolls {
	toll := int(d.around(heuristic.RockToll))
	if s.countsSteps {
		toll = d.upTo(1)
	}
	return heuristic.Tolls{Rock: toll, Beard: toll, Portal: portalTolls[d.rng.IntN(len(portalTolls))]}
}

// replay takes the game to the end of a route that begins with the job's prefix, and reports whether the work goes on.
func (p *pass) replay(route sim.Route) bool {
	p.game.Restore(&p.origin)
	for _, move := range route[p.game.Steps():] {
		if p.tracker.step(move); !p.meter.Going() {
			return false
		}
		p.game.Forget()
	}
	return true
}

// advance offers the best route so far and adds a layer. It reports whether the pass goes on.
func (p *pass) advance() bool {
	chosen := p.selector.choose()
	if score := p.progress.best.score; score > p.meter.Worker.Best().Score {
		p.meter.Worker.Offer("beam", score, p.progress.bestRoute())
	}
	p.meter.Tick(p.distances.Work() / cellsPerTick)
	if len(chosen) == 0 {
		return false
	}
	if p.progress.noteCost(chosen[0].cost); p.over() {
		return false
	}
	p.layers.advance(chosen)
	return true
}

// over reports whether more layers would be wasted, or take too much memory.
func (p *pass) over() bool {
	step := p.progress.step
	return step >= p.spec.horizon ||
		p.progress.stalled(p.dice.weights.Of(heuristic.Patience)) ||
		sim.WinPoints*p.game.Map().Lambdas()-step <= max(p.progress.best.score, p.spec.base.score) ||
		int64(tree.NodeBytes*p.progress.moves.Len()+p.distances.Bytes()) > p.memory/treeMemoryDivisor
}

// result is what a pass has found.
type result struct {
	best     solution
	winnable solution // to the state with the most lambdas that could still win; scored by them, or noneWinnable
	steps    int      // how many layers it had

	// Only a pass that may go on to the end of the game, from a base that does not win, tests the exit.
	exitTested bool
	exitMissed bool // its best route has every lambda and does not win
}

// finish sums up a pass that is over.
func (p *pass) finish() result {
	g, m, found, dug := p.game, p.game.Map(), &p.progress, p.tracker.waypoints[dig]
	r := result{
		best:       solution{slices.Clone(found.bestRoute()), found.best.score, cmp.Or(dug, p.spec.base.dug)},
		winnable:   solution{found.winnableRoute(), found.winnable.collected, dug},
		steps:      found.step - p.spec.start,
		exitTested: p.spec.horizon == m.StepLimit() && !p.spec.baseWins,
	}
	if r.exitTested {
		r.exitMissed = p.replay(r.best.route) && g.Collected() == m.Lambdas() && g.Outcome() != sim.Win
	}
	return r
}
