// Package harvest plays by beam search, with no tour, the mines where most lambdas cannot be had.
//
// Where water, beards or rocks that shut the way leave only a few of the lambdas, the task
// is to find the densest path that stays ahead of them. The beam ranks a state by its lambdas, by the
// distance to the next ones, and by the time that it has in hand. It limits the states
// on any one cell, so that a wide beam tries many parts of the mine at once.
//
// Runs start from the opening or from a point of the best route, each with its own
// weights, and grow wider as time goes by. With time enough for most of the lambdas it
// does badly, since it leaves some behind wherever it has been.
package harvest

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/treebeam"
	"github.com/lambdalifter/lifter/sim"
)

const (
	bytesPerCell = grid.BytesPerCell + 3 // and a snapshot and a forecast
	firstWidth   = 30
	firstStates  = 300_000 // a first run is narrower if it would have more than these
	variants     = 4       // see treebeam.Limits

	historyChanges = 1 << 19 // after so many changed cells, played steps are no longer kept for undoing
	nearCells      = 24      // what moves further from the robot than this is held still
	manyLoose      = 16      // unless it is a rock, and there are no more than these
)

// lastStep returns how long the water lets a game on m last.
func lastStep(m *sim.Map) int {
	s := m.Settings()
	if s.Flooding == 0 {
		return m.StepLimit()
	}
	return int(min(int64(max(m.Height()-s.Water, 0))*int64(s.Flooding)+int64(s.Waterproof), int64(m.StepLimit())))
}

// Fits reports whether the harvest may be of use on m, and its copies of the mine are worth their memory.
func Fits(m *sim.Map) bool {
	const maxCells = 1_500_000
	return m.Size() <= maxCells || Chased(m)
}

// Chased reports whether the water leaves so little time that most of the lambdas above it cannot be had.
func Chased(m *sim.Map) bool {
	const stepsPerLambda = 2
	if m.Settings().Flooding == 0 {
		return false
	}
	lambdas := 0
	for p := m.Pos(0, min(m.Settings().Water, m.Height())+1); int(p) < m.Size(); p++ {
		if m.At(p) == sim.Lambda {
			lambdas++
		}
	}
	return lastStep(m) <= stepsPerLambda*lambdas
}

// New returns the strategy for j, which stays within this many bytes if even one worker can.
func New(j *job.Job, memory int64) job.Strategy {
	start := j.Start()
	terrain := grid.NewTerrain(start, j.Done)
	deadlines := newDeadlines(terrain, start, j.Done)
	cells := bytesPerCell * int64(j.Map.Size())
	workers := j.Fit(memory, 2*cells+firstWidth*treebeam.BytesPerState)
	widest := int(max(min((memory/int64(workers)-cells)/treebeam.BytesPerState, treebeam.MaxWidth), 1))
	return j.Tasks(workers, func(meter *job.Meter) {
		g := j.Start()
		r := &runner{job: j, game: g, meter: meter, patience: j.Weights.Of(heuristic.HarvestPatience)}
		g.Save(&r.opening)
		r.standard = newWeights(&j.Weights)
		r.elite = r.standard
		r.ranker = ranker{ground: grid.NewGround(terrain, g, meter), deadlines: deadlines}
		for meter.Going() {
			r.run(widest)
		}
	})
}

// runner makes one run after another. One goroutine owns it.
type runner struct {
	job     *job.Job
	game    *sim.Game
	meter   *job.Meter
	opening sim.Snapshot
	ranker  ranker
	beam    treebeam.Beam[notes]

	patience        int
	standard, elite weights // elite are those of the best run from the opening
	eliteScore      int
	own             job.Solution // the best of the routes that owe nothing to others
	borrowed        bool         // this run goes on from the job's best route

	route   sim.Route // that has led to the game's state
	floor   int       // it cannot be undone to fewer moves than these
	changes int       // cells that the moves since then have changed
	best    job.Solution
	path    sim.Route
}

// run searches on from the opening, or from some point of the best route.
func (r *runner) run(widest int) {
	const nearElite, widely = 2, 4 // the most that a weight is multiplied or divided by
	const anyWeights = 3           // one run in so many draws widely around the standard
	rng, g := r.meter.Worker.Rand, r.game
	g.Restore(&r.opening)
	r.meter.Tick(len(g.Cells()) / 64)
	r.route, r.best.Score = append(r.route[:0], r.job.Prefix...), g.Score()
	r.forget()
	base, kept, fresh := r.chooseStart()
	r.play(base[len(r.route):kept])
	if r.ranker.weights = r.elite.varied(rng, nearElite); rng.IntN(anyWeights) == 0 {
		r.ranker.weights = r.standard.varied(rng, widely)
	}

	// Runs cost about the same, so one that has less to play is wider.
	whole := min(lastStep(g.Map()), len(base)+r.patience)
	steps := int64(1 + max(whole-len(r.route), whole>>halvings))
	width := int(min(min(firstWidth, 1+firstStates/steps)+r.meter.Nodes()/(int64(r.job.Weights.Of(heuristic.HarvestWidening))*steps), int64(widest)))
	for len(g.Loose()) > manyLoose && r.searchOpening(width) {
		r.offer()
	}
	r.searchToTheEnd(width)
	if fresh && r.best.Score >= r.eliteScore {
		r.elite, r.eliteScore = r.ranker.weights, r.best.Score
	}
}

// halvings is how often, at most, the part of a route that a run gives up is halved.
const halvings = 4

// chooseStart returns the route that a run leaves, and how many of its moves it keeps: only the job's prefix, if it is fresh.
func (r *runner) chooseStart() (base sim.Route, kept int, fresh bool) {
	const freshOneIn, sharedOneIn = 3, 2
	const freshInAFloodOneIn = 2
	rng, fixed := r.meter.Worker.Rand, len(r.job.Prefix)
	base = r.meter.Worker.Best().Route
	if r.ranker.ground.Floods() { // the water allows no second visit, so an early choice is as likely to be wrong as a late one
		if r.borrowed = rng.IntN(freshInAFloodOneIn) != 0; !r.borrowed {
			return base, fixed, true
		}
		return base, fixed + rng.IntN(len(base)-fixed+1), false
	}
	// Another strategy's route may be better and yet lead nowhere, so the runner keeps to its own too.
	fresh = rng.IntN(freshOneIn) == 0
	if r.borrowed = !fresh && (rng.IntN(sharedOneIn) == 0 || r.own.Route == nil); !r.borrowed && r.own.Route != nil {
		base = r.own.Route
	}
	if fresh {
		return base, fixed, true
	}
	return base, len(base) - rng.IntN((len(base)-fixed)>>rng.IntN(halvings)+1), false
}

// searchToTheEnd finds and plays the rest of the game. What was held still may spoil the
// path that it finds. It then searches again from shortly before that place.
func (r *runner) searchToTheEnd(width int) {
	const mostRepairs, backOff = 3, 16
	for range 1 + mostRepairs {
		r.forget()
		r.search(width, lastStep(r.game.Map())+backOff)
		r.path = r.beam.AppendRoute(r.path[:0], r.beam.Record)
		whole := r.play(r.path)
		if r.offer(); whole || !r.meter.Going() {
			return
		}
		for range min(backOff, len(r.route)-r.floor) {
			r.game.Undo()
			r.route = r.route[:len(r.route)-1]
		}
		width = max(width/2, 1)
	}
}

// searchOpening plays a few steps while rocks fall all over the mine, and reports whether it could.
func (r *runner) searchOpening(width int) bool {
	const depth, played, widest = nearCells, 8, 200
	r.search(min(width, widest), depth)
	r.path = r.beam.AppendRoute(r.path[:0], r.beam.Leader().Node)
	return len(r.path) > played && r.play(r.path[:played]) && r.meter.Going()
}

// search runs the beam for at most so many layers, and leaves the game as it was.
func (r *runner) search(width, depth int) {
	gr, g := r.ranker.ground, r.game
	robot := g.Robot()
	near := func(p sim.Pos) bool { return gr.Apart(p, robot) <= nearCells }
	r.ranker.forecast.Make(gr, near)
	busy := len(g.Loose()) > manyLoose
	g.Confine(func(p sim.Pos) bool { return near(p) || !busy && g.At(p).IsRock() })
	r.beam.Begin(g, r.meter, &r.ranker, treebeam.Limits{
		Width: width, PerCell: 2 + width/int(1+r.ranker.cellPart), Variants: variants, LateVariants: 1,
		Twins: 1, Revisits: 1, Lateness: int(r.ranker.lateness),
	}, state{})
	for n, gained, record := 0, 0, r.beam.Record; n < min(depth, gained+r.patience) && r.beam.Advance(); n++ {
		if r.beam.Record != record {
			gained, record = n, r.beam.Record
		}
	}
	r.beam.End()
	g.Undo()
}

// play adds moves to the route for as long as each does something, the robot lives and the work goes on.
// It reports whether all were added.
func (r *runner) play(moves sim.Route) bool {
	g := r.game
	for _, move := range moves {
		if g.Outcome() != sim.Playing || move != sim.Wait && !g.Useful(move) {
			return false
		}
		if r.changes > historyChanges {
			r.forget()
		}
		if len(g.Loose()) > manyLoose && !r.meter.Going() {
			return false
		}
		g.Step(move)
		r.changes += len(g.Changes())
		r.meter.Tick(1 + job.TicksPerChange*len(g.Changes()))
		if g.Outcome().Dead() {
			g.Undo()
			return false
		}
		if r.route = append(r.route, move); g.Score() > r.best.Score {
			r.best.Score, r.best.Route = g.Score(), r.route
		}
	}
	return true
}

// forget drops the game's history.
func (r *runner) forget() {
	r.game.Forget()
	r.floor, r.changes = len(r.route), 0
}

// offer hands the job the best place to stop that the route has passed since the last offer.
func (r *runner) offer() {
	if r.best.Route != nil {
		r.meter.Worker.Offer("harvest", r.best.Score, r.best.Route)
		if !r.borrowed && r.best.Score > r.own.Score {
			r.own.Score, r.own.Route = r.best.Score, slices.Clone(r.best.Route)
		}
	}
	r.best.Route = nil
}
