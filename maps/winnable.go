package maps

import (
	"errors"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/sim"
)

// A winnable mine is made route first. A digger plays a mine of rocks, earth and
// space, and digs as many as it can of some cells of earth chosen at random, the
// sites. The last site that it dug becomes the lift and the others lambdas. To a
// rock, a lambda differs from earth only in that the rock rolls off it, so a site
// where that would have happened stays earth, and the digger's route wins.

const (
	maxWinnableCells = 1 << 20 // the digger keeps every step for undo
	winnableAttempts = 200
	rocksPerMille    = 205
	rocksPerWall     = 4
	thinning         = 3 // fewer rocks per mille in each new attempt: a narrow mine is soon blocked
)

// sitesPerMille is the share of the earth that becomes sites, by its number of
// closed sides. Cells among rocks are favoured, since a careless step buries them.
var sitesPerMille = [...]int{40, 200, 1000, 1000, 1000}

// closedSides counts the rocks and walls beside, above and below p.
func closedSides(m *sim.Map, p sim.Pos) (closed int) {
	for _, side := range [...]sim.Pos{p - 1, p + 1, p - m.Stride(), p + m.Stride()} {
		if !m.At(side).IsOpen() {
			closed++
		}
	}
	return closed
}

// drawWinnable draws a mine and returns a route that wins it.
func (c *canvas) drawWinnable() (sim.Route, error) {
	blank := slices.Clone(c.cells)
	for attempt := range winnableAttempts {
		copy(c.cells, blank)
		c.put(c.between(1, min(c.width-2, blockSide)), c.between(1, min(c.height-2, blockSide)), 'R')
		rocks := max(rocksPerMille-thinning*attempt, 0)
		c.scatter(mix{{' ', 290}, {'*', rocks}, {'#', rocks / rocksPerWall}})
		bare, err := c.parse()
		if err != nil {
			return nil, err
		}
		sites := make([]bool, bare.Size())
		for p := range sites {
			sites[p] = bare.At(sim.Pos(p)) == sim.Earth && c.below(1000) < sitesPerMille[closedSides(bare, sim.Pos(p))]
		}
		route, dugEnough := dig(bare, sites)
		if !dugEnough || !c.fillSites(bare, sites, route) {
			continue
		}
		mine, err := c.parse()
		if err != nil {
			return nil, err
		}
		if sim.Play(mine, route).Outcome() == sim.Win {
			return route, nil
		}
	}
	return nil, errors.New("found no winnable map of this size; try another seed")
}

func (c *canvas) parse() (*sim.Map, error) {
	m, _, err := sim.Parse("generated map", strings.NewReader(c.String()))
	return m, err
}

// fillSites draws the lambdas on the sites that route digs, and the lift where
// it ends. It reports whether there is a lambda.
func (c *canvas) fillSites(bare *sim.Map, sites []bool, route sim.Route) bool {
	draw := func(p sim.Pos, symbol byte) {
		x, y := bare.XY(p)
		c.put(x-1, c.height-y, symbol)
	}
	game, up := sim.NewGame(bare), bare.Stride()
	// The copy of the grid follows one write at a time, so that it also shows
	// what the rocks see between the robot's move and their own.
	cells := slices.Clone(game.Cells())
	dropIfRockRolls := func(p sim.Pos) {
		if sites[p] && cells[p+up] == sim.Rock && cells[p+1] == sim.Empty && cells[p+up+1] == sim.Empty {
			sites[p] = false
		}
	}
	for p := range sites {
		dropIfRockRolls(sim.Pos(p))
	}
	lambdas := 0
	for _, move := range route[:len(route)-1] {
		game.Step(move)
		if p := game.Robot(); sites[p] {
			sites[p] = false
			draw(p, '\\')
			lambdas++
		}
		for _, change := range game.Changes() {
			cells[change.Pos] = change.New
			for _, p := range [...]sim.Pos{change.Pos - 1, change.Pos - up, change.Pos - up - 1} {
				dropIfRockRolls(p)
			}
		}
		game.Forget()
	}
	game.Step(route[len(route)-1])
	draw(game.Robot(), 'L')
	return lambdas > 0
}
