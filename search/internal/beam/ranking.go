package beam

import (
	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// ranking holds the costs of one pass. A state's cost is its tour, its outlook's
// penalty and the content of its grid, less the razors that it holds.
type ranking struct {
	cellCost                 [32]int32 // by kind of cell
	digCost, rockCost        []int32   // by position; digging counts next to rocks only
	lost, noWin, exit, razor int32
}

// drawRanking picks the costs of a pass, and how hopeful its surveys are.
func (b *searcher) drawRanking() {
	reward := b.around(heuristic.Reward)
	b.cellCost[sim.Lambda] = reward
	b.cellCost[sim.HigherOrderRock] = reward + b.around(heuristic.Unbroken)
	b.cellCost[sim.Beard] = b.sometimes(heuristic.Beard)
	b.lost = int32(b.weights.Of(heuristic.Lost))
	b.noWin = int32(b.weights.Of(heuristic.NoWin) * b.m.Lambdas())
	b.exit, b.razor = b.sometimes(heuristic.Exit), b.around(heuristic.Razor)
	if b.plain {
		const damping = 4
		for c := range b.cellCost {
			b.cellCost[c] /= damping
		}
		b.exit, b.razor = 0, b.razor/damping
	}

	b.reach.Hopeful = b.oneIn(3)
	b.reach.Dive = min(b.m.Settings().Waterproof/2, b.m.Height())
	if b.m.Settings().Flooding > 0 {
		b.reach.Dive -= b.rng.IntN(b.reach.Dive + 3)
	}
}

// imitate prices digging next to rocks, and rocks by where they lie. The game is
// at the end of the guide. A pass drawn towards that board carries the guide's
// tricks over to another order of lambdas.
func (b *searcher) imitate() {
	var likeness int32
	if b.wins(b.guide.solution) {
		likeness = b.sometimes(heuristic.Imitation)
	}
	for p, c := range b.g.Cells() {
		b.digCost[p], b.rockCost[p] = -likeness, likeness
		if c == sim.Earth {
			b.digCost[p] = likeness
		} else if c.IsRock() {
			b.rockCost[p] = 0
		}
	}
	if b.strict && !b.oneIn(4) {
		b.clearExit(b.around(heuristic.Threat), 2+b.rng.IntN(4))
	}
}

// clearExit makes rocks costly where they could yet come to rest in front of
// the lift: within a radius to its sides, and not far below it.
func (b *searcher) clearExit(threat int32, radius int) {
	liftX, liftY := b.m.XY(b.m.Lift())
	for y := max(1, liftY-1); y <= min(liftY+2*radius, b.m.Height()); y++ {
		for x := max(1, liftX-radius); x <= min(liftX+radius, b.m.Width()); x++ {
			cost := threat * int32(radius+1-max(x-liftX, liftX-x)) / int32(radius)
			if y < liftY {
				cost /= 2
			}
			b.rockCost[b.m.Pos(x, y)] += cost
		}
	}
}
