package beam

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/getaway"
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// findOpenings returns routes of the job that get away from the beards and leave a win in reach, or
// none if waiting is enough. A pass does not keep to such an opening by itself, since it costs steps now,
// and the beard that it shuts in would do its harm only much later.
func findOpenings(j *job.Job, meter *job.Meter) (openings []sim.Route) {
	const nodes = 30_000
	if !j.Map.Growing() {
		return nil
	}
	g, reach := j.Start(), heuristic.NewReach(j.Map)
	for moves := range getaway.All(grid.NewGround(grid.NewTerrain(g, j.Done), g, meter), nodes) {
		if !slices.ContainsFunc(moves, func(m sim.Move) bool { return m != sim.Wait }) {
			return nil
		}
		found := reach.Survey(g, lambdasOf(g))
		if meter.Tick(j.Map.Size()/cellsPerTick + reach.Work()/wordsPerTick); len(found.Lost) == 0 && !found.LiftLost {
			openings = append(openings, slices.Concat(j.Prefix, moves))
		}
	}
	return openings
}

// lambdasOf lists the lambdas and the higher-order rocks.
func lambdasOf(g *sim.Game) (lambdas []sim.Pos) {
	for p, c := range g.Cells() {
		if c == sim.Lambda || c == sim.HigherOrderRock {
			lambdas = append(lambdas, sim.Pos(p))
		}
	}
	return lambdas
}
