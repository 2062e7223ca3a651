package planner

import (
	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/grid"
)

// Building.
const (
	openingNodes  = 500_000   // a worker starts further builds until it has spent this
	openingBuilds = 20        // or made this many
	hugeMine      = 100_000   // lambdas from which a build may take all the time there is
	vastMine      = 1_200_000 // cells from which a tour may too
	quickMine     = 5000      // lambdas up to which even the first tour gets more kicks
	moreKicks     = 4         // times as many
	maxSites      = 1 << 14   // in one tour
	bandBlock     = 300       // sites in one tour where water or beards press
	fencedBlock   = 2000      // inside a fence
	roughBlock    = 256       // and in a rough build, or on a mine that is dense with lambdas
	overrunNodes  = 500_000   // spent without a gain, at least, before a way of clearing is given up
	settlingSteps = 8         // that rocks are let fall before a tour is planned
	lossLead      = 16        // steps within which the place of a loss is sought
	getawayNodes  = 200_000   // spent on getting clear of the beards
)

// Stages and rooms.
const (
	exitRetreat     = 127    // the most legs given up to get to a trampoline
	diveBlock       = 5000   // sites shared out among dives at a time
	manyTasks       = 32     // rooms to solve, from which a first route does not wait for them
	effortGrowth    = 3      // from one try at a crossing to the next
	firstRoomEffort = 20_000 // nodes for a crossing; each later try gets more
	mostRoomEffort  = 5_000_000
	roomPolish      = 1000   // nodes spent on shortening a crossing, for each room that it is used in
	mostRoomPolish  = 60_000 // and in all
	roomSlice       = 2000   // nodes between two looks at how a room's search is doing
	roomMemory      = 16 << 20
	setUpTicks      = 40 // for each cell of a room that is searched
)

// Legs.
const (
	robotRoom = 24 // a robot with fewer open cells around it counts as trapped
	legDetour = 60 // steps beyond a straight line that one goal is worth
	hastyPart = 40 // a hasty leg gets one part in so many of the states
)

// Polishing.
const (
	plainTries   = 4 // changes tried in each window
	strayTries   = 6 // and more for each of the first two strays near it
	huntTries    = 10
	stepsPerTry  = 150 // a hunt gets one more try for so many steps between strays
	razorWorth   = 6   // points
	retourDetour = 300 // steps
	raceRounds   = 20  // per site
	raceDelay    = 6   // the most steps by which a race may make the rest of the plan later
	plainTours   = 8   // in a fast flood, one new tour in so many is no race
	earlyWorth   = 1   // points for a lambda that the plan would have taken later

	retourKicks     = 15 // per ten sites
	retourDoublings = 5  // a window for a new tour is doubled in length up to so many times
	beamDoublings   = 3  // and one for the beam
	beamOverlap     = 6  // legs that the next such window shares with it
	sameOrder       = 10 // the beam keeps the order of one window in so many
	mostWidth       = 300

	leastPart    = 1500    // steps that make a part of its own for a worker
	roundNodes   = 100_000 // the work of each worker between two joinings
	roundPerStep = 8       // and more for each step of the plan
	progressPart = 1000    // a plan is alive while it gains one part in this many
	missingPart  = 200     // a win is in sight when about one lambda in this many is missing
	fewLambdas   = 4       // or so many
	huntTurns    = 4       // once the hunt for a win has stalled, it goes on in one turn of so many
)

// tuning holds what the table of weights decides.
type tuning struct {
	weights *heuristic.Weights
	width   int // of the first beams
	burial  int // cost of burying a lambda, in sixteenths of a step
	band    int // rows
	kicks   int // per ten sites
	premium int // see plan.worth

	tourTolls              grid.Tolls
	hasty, quick, thorough effort
}

func (t *tuning) of(id heuristic.Weight) int { return t.weights.Of(id) }

// newTuning reads the weights for a mine of which the robot can reach at most space cells.
func newTuning(w *heuristic.Weights, space int) *tuning {
	states := w.Of(heuristic.PlannerStates)
	quick := effort{states: states, crowd: 2 + states/40, room: min(robotRoom, 1+space/8), detour: legDetour}
	hasty, thorough := quick, quick
	hasty.states, hasty.crowd = states/hastyPart, 2
	thorough.states, thorough.crowd = 4*quick.states, 4*quick.crowd
	return &tuning{
		weights: w, width: w.Of(heuristic.GuideWidth),
		burial:    w.Of(heuristic.PlannerBurial) * unit / 10,
		tourTolls: grid.Tolls{Push: w.Of(heuristic.PlannerPush), Overhead: 1, Gate: w.Of(heuristic.PlannerGate)},
		band:      w.Of(heuristic.PlannerBand), kicks: w.Of(heuristic.PlannerKicks), premium: w.Of(heuristic.PlannerPremium),
		hasty: hasty, quick: quick, thorough: thorough,
	}
}
