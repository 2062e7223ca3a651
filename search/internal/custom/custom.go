// Package custom runs the tree beam with an evaluation that the library's user supplies.
//
// Each worker plays whole games, every one with a beam twice as wide as its last. A
// game ends when no state is left, or when none has scored better for a long while.
package custom

import (
	"math"
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/treebeam"
	"github.com/lambdalifter/lifter/sim"
)

const (
	firstWidth    = 16
	bytesPerCell  = 2
	cellPart      = 8 // a layer may have one state in so many on the same cell
	twins         = 2
	revisits      = 3
	leastPatience = 200 // steps without a better score
	ticksPerCall  = 8
)

type state = treebeam.State[struct{}]

// New returns the strategy for j, which stays within this many bytes. Higher evaluations are better.
func New(j *job.Job, memory int64, newEvaluator func(*sim.Map) func(*sim.Game) int) job.Strategy {
	cells := bytesPerCell * int64(j.Map.Size())
	workers := j.Fit(memory, cells+firstWidth*treebeam.BytesPerState)
	widest := int(min(max((memory/int64(workers)-cells)/treebeam.BytesPerState, firstWidth), treebeam.MaxWidth))
	return j.Tasks(workers, func(meter *job.Meter) {
		r := &runner{prefix: j.Prefix, game: j.Start(), meter: meter, evaluate: newEvaluator(j.Map)}
		for width := firstWidth; meter.Going(); width = min(2*width, widest) {
			r.run(width)
		}
	})
}

// runner is one worker's search. It is also the beam's ranker.
type runner struct {
	prefix   sim.Route
	game     *sim.Game
	meter    *job.Meter
	evaluate func(*sim.Game) int
	beam     treebeam.Beam[struct{}]
}

func (r *runner) run(width int) {
	b, m := &r.beam, r.game.Map()
	b.Begin(r.game, r.meter, r, treebeam.Limits{
		Width: width, PerCell: 2 + width/cellPart, Variants: width, LateVariants: width,
		Twins: twins, Revisits: revisits, Lateness: math.MaxInt,
	}, state{})
	score, offerAt := b.RecordScore, 1
	for depth, idle := 1, 0; idle < leastPatience+m.Width()+m.Height() && b.Advance(); depth, idle = depth+1, idle+1 {
		if b.RecordScore > score {
			score, idle = b.RecordScore, 0
		}
		if depth == offerAt { // an offer copies the route, so offers thin out as it grows
			r.offer()
			offerAt += 1 + depth/4
		}
	}
	r.offer()
	b.End()
	r.meter.Tick(m.Size()/64 + width)
}

func (r *runner) offer() {
	if w, b := r.meter.Worker, &r.beam; b.RecordScore > w.Best().Score {
		w.Offer("your evaluation", b.RecordScore, b.AppendRoute(slices.Clip(r.prefix), b.Record))
	}
}

func (r *runner) Guess(*state, sim.Pos) int32 { return math.MinInt32 }

func (r *runner) Rank(s *state) bool {
	if r.game.Outcome() != sim.Playing {
		return false
	}
	for _, c := range r.game.Changes() {
		if c.New == sim.Robot && (c.Old == sim.Lambda || c.Old == sim.Razor) {
			s.Taken ^= grid.Scramble(uint32(c.Pos))
		}
	}
	r.meter.Tick(ticksPerCall)
	s.Rank = -int32(min(max(r.evaluate(r.game), -math.MaxInt32), math.MaxInt32))
	return true
}
