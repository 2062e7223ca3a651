// Package explain says where a route lost its points: which lambdas it missed
// and why, which move threw away the win, and where its steps went.
//
// The route is played once. Each lambda that it missed is then judged in the
// last state of the game, and the moment of its loss is found by bisecting the
// route. There are two judges. The first, heuristic.Outlook, errs one way only, so
// what it gives up is proved lost. The second, heuristic.Reach, gives up more
// and can be wrong, so its findings are estimates. On small mines a search
// settles the fatal move. All work is counted, never timed, so a report repeats.
package explain

import (
	"context"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// Options say what a route is measured against, and how hard to look.
type Options struct {
	// Best, if set, is the best known result on the map.
	Best *Best
	// Quick does about a tenth of the work, and so proves less.
	Quick bool
}

// Best is the best known result on a map. It is taken on trust.
type Best struct {
	Score   int
	Route   sim.Route // nil if only the score is known
	Optimal bool      // no route scores more
}

// Report is the explanation of one route.
type Report struct {
	Score     int    `json:"score"`
	Outcome   string `json:"outcome"`
	Collected int    `json:"collected"`
	Lambdas   int    `json:"lambdas"`

	// Best is nil if no best score is known.
	Best  *Account `json:"best,omitempty"`
	Bound Account  `json:"bound"`

	// Missed lists the lambdas not collected, in the order of their loss.
	Missed []Loss `json:"missed"`
	Win    Win    `json:"win"`
	Steps  Steps  `json:"steps"`
	// Curve is what stopping would have scored along the way, ending with Score.
	Curve []Point `json:"curve"`
	// Death is nil if the robot lived.
	Death *Fatality `json:"death,omitempty"`
}

// Place is a cell. Column 1, row 1 is the bottom left.
type Place struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Cause is a way of losing points.
type Cause string

// The ways of missing a lambda.
const (
	Buried    Cause = "buried"     // rocks close it in, or it is in a rock that cannot fall
	Flooded   Cause = "flooded"    // it lies too deep under water
	OutOfAir  Cause = "out of air" // the robot can no longer come up to breathe
	Overgrown Cause = "overgrown"  // beards are in the way
	Destroyed Cause = "destroyed"  // its rock merged with another, or with a beard
	ShutOff   Cause = "shut off"   // the robot is parted from it in any other way
	Left      Cause = "left"       // it was still in reach at the end
)

// Loss says when and how a lambda, or the lift, went out of reach.
type Loss struct {
	// Place is where it was then.
	Place
	Cause Cause `json:"cause"`
	// Step is the step after which it was out of reach: 0 if it always was, and
	// the last step if it was Left.
	Step int `json:"step"`
	// Proved says that no way of going on after Step gets it alive, though it may
	// have been lost sooner. Of a lambda Left, it says that some way does.
	Proved bool `json:"proved"`
	// ProvedBy, if set, is a later step than Step after which the loss is proved.
	ProvedBy int `json:"proved_by,omitempty"`
	// Loosened, if set, is the step at which the rock to blame began to move.
	Loosened int `json:"loosened,omitempty"`
}

// Point is a score after a step.
type Point struct {
	Step  int `json:"step"`
	Score int `json:"score"`
}

// effort is how much work each part of an explanation may do.
type effort struct {
	surveyCells int   // cells that each judge surveys while it bisects
	searchCells int   // cells of all the states of one exhaustive search
	botNodes    int64 // for one attempt at a win
}

var (
	fullEffort  = effort{surveyCells: 40_000_000, searchCells: 8_000_000, botNodes: 60_000}
	quickEffort = effort{surveyCells: 4_000_000, searchCells: 500_000}
)

// Route explains a route on m. It fails only when ctx ends, or the search for a win does.
func Route(ctx context.Context, m *sim.Map, route sim.Route, o Options) (*Report, error) {
	work := fullEffort
	if o.Quick {
		work = quickEffort
	}
	h := record(m, route)
	r := &Report{
		Score: h.end.Score(), Outcome: h.end.Outcome().String(), Collected: h.end.Collected(), Lambdas: m.Lambdas(),
		Steps: h.steps(), Curve: h.curve(), Death: FatalityOf(m, h.moves),
	}

	goals := h.missedGoals()
	if err := h.date(ctx, goals, provingJudge(m), noStep, work); err != nil {
		return nil, err
	}
	chance, err := h.lastChance(ctx, goals, o.Best, work)
	if err != nil {
		return nil, err
	}
	safe := chance.allInReachUntil(m)
	if err := h.date(ctx, goals, estimatingJudge(m), safe, work); err != nil {
		return nil, err
	}
	h.dateFloods(goals, safe)
	h.diagnose(goals, safe)
	r.Missed, r.Win = missedLambdas(goals), h.verdict(goals, chance)

	if o.Best != nil {
		best := h.account(goals, *o.Best)
		if r.Best = &best; o.Best.Optimal {
			r.Bound = best
			return r, ctx.Err()
		}
	}
	r.Bound = h.account(goals, Best{Score: heuristic.UpperBound(m)})
	return r, ctx.Err()
}
