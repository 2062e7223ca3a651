package beam

import (
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// solution is a route with its score, and its waypoint to dig, if any.
type solution struct {
	route sim.Route
	score int
	dug   sim.Pos
}

func (s solution) wins(m *sim.Map) bool { return job.BeatsAborts(m, s.route, s.score) }

// spec says what one pass is to do. It does not change while the pass runs.
type spec struct {
	base      solution // the route to improve; only the fixed moves, for a pass from nothing
	baseWins  bool
	inEpisode bool // the result counts for the episode

	fixed          int // how many moves no pass may change: the job's prefix, or the episode's opening
	start, horizon int // the steps at which it begins, and ends at the latest
	width          int
	shuffle        shuffle // how it changes the order of the base's goals

	endsAtLift     bool // its tours do
	needsWin       bool // nothing but a win is of use
	deadline       int  // nor is a win after this step
	sparse         bool // it keeps only a state or two on each cell
	countsSteps    bool // and little else
	keepsExitClear bool // it charges for whatever is, or may fall, in front of the lift
}

// opening returns the moves of the base that the pass keeps.
func (s *spec) opening() sim.Route { return s.base.route[:s.start] }

// reordering is how a pass treats the order of its base's goals.
type reordering int

const (
	keepOrder     reordering = iota // for a short and wide pass
	swapStretches                   // swap two stretches and improve the order where they join
	improveOnce                     // keep it, or go to the nearest local optimum
	searchOrders                    // search for the shortest order
	moveToFront                     // go first to one group of goals, or to a waypoint
	reorderings
)

// drawStart picks how many of the base's moves are kept. From a winnable base it is mostly many.
func (s *spec) drawStart(d dice, fromWinnable bool) {
	const (
		maxHalvings  = 3 // of the moves taken back from a winnable base
		earlyOneIn   = 4
		earlyDivisor = 4 // an early start keeps at most this part of the moves drawn
	)
	free := len(s.base.route) - s.fixed
	kept := d.upTo(free)
	if fromWinnable && d.half() {
		kept = free - kept>>d.upTo(maxHalvings)
	} else if d.oneIn(earlyOneIn) {
		kept = d.upTo(kept / earlyDivisor)
	}
	s.start = s.fixed + kept
}

// drawReordering picks a reordering, and fits the pass to it.
func (s *spec) drawReordering(d dice, fromWinnable bool) {
	const (
		minShortPass, maxShortPass = 30, 89 // in steps
		maxGroupRadius             = 16
	)
	how := reordering(d.rng.IntN(int(reorderings)))
	if fromWinnable && (how == keepOrder || how == swapStretches) {
		how = moveToFront
	}
	switch how {
	case keepOrder:
		s.shuffle.Rounds = 0
		s.horizon, s.width = s.start+d.between(minShortPass, maxShortPass), 2*s.width
	case swapStretches:
		s.shuffle.Kicks, s.shuffle.Rounds, s.shuffle.Repair = 1, 1, true
	case improveOnce:
		s.shuffle.Rounds = d.upTo(1)
	case moveToFront:
		s.shuffle.Rounds *= d.upTo(1)
		s.shuffle.Radius = d.between(1, maxGroupRadius)
		if d.half() {
			s.start = d.between(s.fixed, s.start)
		}
	}
}
