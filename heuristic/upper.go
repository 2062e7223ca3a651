package heuristic

import "github.com/lambdalifter/lifter/sim"

// UpperBound returns a score that no route on m exceeds.
func UpperBound(m *sim.Map) int { return (sim.WinPoints - 1) * m.Lambdas() }
