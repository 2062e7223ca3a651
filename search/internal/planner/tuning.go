package planner

import "github.com/lambdalifter/lifter/heuristic"

// Building.
const (
	openingNodes  = 500_000 // a worker starts further builds until it has spent this
	openingBuilds = 20      // or made this many
	hugeMine      = 100_000 // lambdas from which a build may take all the time there is
	maxSites      = 1 << 14 // in one tour
	bandBlock     = 300     // sites in one tour where water or beards press
	hastyBlock    = 256     // and in a hasty build, or on a mine that is dense with lambdas
	spareRazors   = 40      // razors are fetched until the robot has this many
)

// Legs.
const (
	robotRoom  = 24 // a robot with fewer open cells around it counts as trapped
	lambdaRoom = 10 // and a lambda as buried
	legDetour  = 60 // steps beyond a straight line that one goal is worth
	rockfall   = 1  // cost of each move of a rock, in sixteenths of a step
)

// Polishing.
const (
	windowLegs   = 8 // a window has from once to twice as many
	plainTries   = 4 // changes tried in each window
	strayTries   = 6 // and more for each of the first two strays near it
	huntTries    = 10
	stepsPerTry  = 150 // a hunt gets one more try for so many steps between strays
	razorWorth   = 6   // points
	retourKicks  = 10  // per ten sites
	retourDetour = 300 // steps
	raceRounds   = 20  // per site

	roundNodes   = 100_000 // the work of each worker between two joinings
	roundPerStep = 8       // and more for each step of the plan
	lifePerStep  = 1000    // nodes of polishing that a plan gets at least
	progressPart = 1000    // a plan is alive while it gains one part in this many
	hopePart     = 200     // a win is in sight when about one lambda in this many is missing
)

// tuning holds what the table of weights decides.
type tuning struct {
	burial  int // cost of burying a lambda, in sixteenths of a step
	gate    int // steps that a tour pays at each side of a cell where a rock would block a corridor
	band    int // rows
	kicks   int // per ten sites
	premium int // see plan.worth

	quick, thorough effort
}

// newTuning reads the weights for a mine of which the robot can reach at most space cells.
func newTuning(w *heuristic.Weights, space int) *tuning {
	states := w.Of(heuristic.PlannerStates)
	quick := effort{states: states, crowd: 2 + states/40, room: min(robotRoom, 1+space/8), detour: legDetour}
	thorough := quick
	thorough.states, thorough.crowd = 4*quick.states, 4*quick.crowd
	return &tuning{
		burial: w.Of(heuristic.PlannerBurial) * unit / 10, gate: w.Of(heuristic.PlannerGate),
		band: w.Of(heuristic.PlannerBand), kicks: w.Of(heuristic.PlannerKicks), premium: w.Of(heuristic.PlannerPremium),
		quick: quick, thorough: thorough,
	}
}
