package planner

const (
	maxSites    = 1 << 14 // in one tour
	hastyBlock  = 1 << 8  // likewise, in a hasty build
	hugeMine    = 100_000 // lambdas
	lambdaRoom  = 10      // a lambda with fewer open cells around it counts as buried
	spareRazors = 40      // razors are fetched until the robot has this many
)

// tuning holds every number that trades one aim against another.
type tuning struct {
	burial   int // cost of burying a lambda, in sixteenths of a step
	rockfall int // cost of each move of a rock, likewise
	gate     int // steps that a tour pays to avoid a cell where a rock would block a corridor
	blocking int // points for a rock left where the route passes later

	quick, thorough effort
}

func newTuning() *tuning {
	return &tuning{
		burial: 10 * unit, rockfall: 1, gate: 25, blocking: 8,
		quick:    effort{states: 400, crowd: 12, room: 24, detour: 60},
		thorough: effort{states: 1500, crowd: 40, room: 24, detour: 60},
	}
}
