package beam

import (
	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// costs are the prices of one pass. A state's cost is the length of its tour, the
// penalty from its survey and the content of its grid, less the razors that it holds.
type costs struct {
	cell                                [cellKinds]int32 // by kind of cell
	dig, rock                           []int32          // by position; digging counts next to rocks only
	lost, noWin, exit, razor, beardRoom int32
}

// draw picks the costs that do not depend on position.
func (c *costs) draw(d dice, m *sim.Map, s *spec) {
	reward := d.around(heuristic.Reward)
	c.cell[sim.Lambda] = reward
	c.cell[sim.HigherOrderRock] = reward + d.around(heuristic.Unbroken)
	c.cell[sim.Beard] = d.aroundOrZero(heuristic.Beard)
	c.lost = int32(d.weights.Of(heuristic.Lost))
	c.noWin = int32(d.weights.Of(heuristic.NoWin) * m.Lambdas())
	c.exit, c.razor = d.aroundOrZero(heuristic.Exit), d.around(heuristic.Razor)
	if c.beardRoom = 0; m.Growing() && !s.needsWin {
		c.beardRoom = d.aroundOrZero(heuristic.BeardRoom)
	}
	if s.countsSteps {
		const damping = 4
		for kind := range c.cell {
			c.cell[kind] /= damping
		}
		c.exit, c.razor = 0, c.razor/damping
	}
}

// drawByPosition prices digging next to rocks, and rocks by where they lie. The
// game is at the end of the base. A pass that pays for each difference from that
// grid repeats the base's work on rocks in another order of lambdas.
func (c *costs) drawByPosition(d dice, end *sim.Game, s *spec) {
	const (
		noExitCostOneIn              = 4 // passes that keep the exit clear
		minExitRadius, maxExitRadius = 2, 5
	)
	var difference int32
	if s.baseWins {
		difference = d.aroundOrZero(heuristic.Imitation)
	}
	for p, cell := range end.Cells() {
		c.dig[p], c.rock[p] = -difference, difference
		if cell == sim.Earth {
			c.dig[p] = difference
		} else if cell.IsRock() {
			c.rock[p] = 0
		}
	}
	if s.keepsExitClear && !d.oneIn(noExitCostOneIn) {
		c.chargeNearLift(end.Map(), d.around(heuristic.Threat), d.between(minExitRadius, maxExitRadius))
	}
}

// chargeNearLift makes rocks costly where they could yet come to rest in front of
// the lift: within a radius to its sides, and not far below it.
func (c *costs) chargeNearLift(m *sim.Map, charge int32, radius int) {
	liftX, liftY := m.XY(m.Lift())
	for y := max(1, liftY-1); y <= min(liftY+2*radius, m.Height()); y++ {
		for x := max(1, liftX-radius); x <= min(liftX+radius, m.Width()); x++ {
			cost := charge * int32(radius+1-max(x-liftX, liftX-x)) / int32(radius)
			if y < liftY {
				cost /= 2
			}
			c.rock[m.Pos(x, y)] += cost
		}
	}
}

// chargeForBeards raises the cost of beard, for a pass that sets out to shave.
func (c *costs) chargeForBeards(d dice) {
	const factor = 3
	c.cell[sim.Beard] += factor * d.around(heuristic.Beard)
}
