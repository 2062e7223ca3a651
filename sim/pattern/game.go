package pattern

import (
	"bytes"

	"github.com/lambdalifter/lifter/sim"
)

// Game is a mine in play. A step takes time in proportion to the whole grid.
type Game struct {
	m         *sim.Map
	grid, old grid
	targets   map[byte]point // by trampoline

	steps, collected, razors, underwater int
	outcome                              sim.Outcome

	// The step in progress.
	move         sim.Move
	razorsBefore int
	rockArrived  map[point]bool // cells whose last write was a moving rock
}

// NewGame returns m before its first step.
func NewGame(m *sim.Map) *Game {
	g := &Game{m: m, razors: m.Settings().Razors, targets: map[byte]point{}}
	for y := m.Height(); y >= 1; y-- {
		row := make([]byte, m.Width())
		for i := range row {
			c := m.At(m.Pos(i+1, y))
			row[i] = c.Symbol()
			if c.IsTrampoline() {
				tx, ty := m.XY(m.Target(c))
				g.targets[row[i]] = point{tx - 1, m.Height() - ty}
			}
		}
		g.grid = append(g.grid, row)
	}
	return g
}

// Play plays a whole route on m and returns the ended game.
func Play(m *sim.Map, route sim.Route) *Game {
	g := NewGame(m)
	for _, move := range route {
		g.Step(move)
	}
	g.Step(sim.Stop)
	return g
}

// Step plays one command. Once the game has ended, it changes nothing.
func (g *Game) Step(move sim.Move) {
	if g.outcome != sim.Playing {
		return
	}
	if move == sim.Stop {
		g.outcome = sim.Abort
		return
	}
	g.steps++
	g.move, g.razorsBefore = move, g.razors
	g.scan(robotRules)
	if g.outcome == sim.Win {
		return
	}
	g.scan(mineRules)
	g.outcome = g.fate()
}

// fate is the third part of a step: the robot may die, or run out of steps.
func (g *Game) fate() sim.Outcome {
	var robot point
	for p := range g.grid.points() {
		if g.grid.at(p) == 'R' {
			robot = p
		}
	}
	settings := g.m.Settings()
	water := settings.Water
	if settings.Flooding > 0 {
		water += (g.steps - 1) / settings.Flooding
	}
	if len(g.grid)-robot.row <= water {
		g.underwater++
	} else {
		g.underwater = 0
	}
	switch {
	case g.rockArrived[robot.plus(headings[sim.Up])]:
		return sim.Crushed
	case g.underwater > settings.Waterproof:
		return sim.Drowned
	case g.steps == g.m.StepLimit():
		return sim.Abort
	}
	return sim.Playing
}

// scan applies the rules whose guards hold to every cell.
func (g *Game) scan(groups []group) {
	var active []group
	for _, rules := range groups {
		var held group
		for _, r := range rules {
			if r.guard == nil || r.guard(g) {
				held = append(held, r)
			}
		}
		if held != nil {
			active = append(active, held)
		}
	}
	g.old, g.grid, g.rockArrived = g.grid, g.grid.clone(), map[point]bool{}
	for p := range g.old.points() {
		for _, rules := range active {
			for i := range rules {
				if rules[i].matches(g.old, p) {
					g.apply(&rules[i], p)
					break
				}
			}
		}
	}
}

func (g *Game) apply(r *rule, scanned point) {
	actor := g.old.at(scanned)
	for row, line := range r.after {
		for column, symbol := range []byte(line) {
			if symbol == anything {
				continue
			}
			if symbol == 'o' {
				symbol = actor
			}
			p := r.cell(scanned, column, row)
			g.grid.put(p, symbol)
			g.rockArrived[p] = fits('o', actor) && symbol != ' '
		}
	}
	if r.effect != nil {
		r.effect(g, scanned)
	}
}

// Steps returns the number of steps taken.
func (g *Game) Steps() int { return g.steps }

// Collected returns the number of lambdas collected.
func (g *Game) Collected() int { return g.collected }

// Outcome returns how the game stands.
func (g *Game) Outcome() sim.Outcome { return g.outcome }

// Score returns the final score of an ended game, and otherwise what an abort would score now.
func (g *Game) Score() int {
	score := 25*g.collected - g.steps
	switch g.outcome {
	case sim.Win:
		score += 50 * g.collected
	case sim.Abort, sim.Playing:
		score += 25 * g.collected
	}
	return score
}

// Board returns the grid as full-width rows from the top down, each ending in a newline.
func (g *Game) Board() string { return string(bytes.Join(g.grid, []byte{'\n'})) + "\n" }
