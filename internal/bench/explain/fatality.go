package explain

import (
	"fmt"

	"github.com/lambdalifter/lifter/sim"
)

// Killer is what ended a robot's life.
type Killer string

// The killers.
const (
	ByRock            Killer = "rock"
	ByHigherOrderRock Killer = "higher-order rock"
	ByWater           Killer = "water"
)

// Fatality says how a robot died.
type Fatality struct {
	// Place is where the robot was.
	Place
	Step   int    `json:"step"`
	Killer Killer `json:"killer"`
	// From is where the rock lay before the first step, and nil after a drowning.
	From *Place `json:"from,omitempty"`
	// Underwater is the steps in a row that a drowned robot spent under water.
	Underwater int `json:"underwater,omitempty"`
}

// FatalityOf plays a route, and returns how the robot died, or nil if it lived.
func FatalityOf(m *sim.Map, route sim.Route) *Fatality {
	end := sim.Play(m, route)
	if !end.Outcome().Dead() {
		return nil
	}
	f := &Fatality{Step: end.Steps(), Killer: ByWater}
	f.X, f.Y = m.XY(end.Robot())
	if end.Outcome() == sim.Drowned {
		f.Underwater = m.Settings().Waterproof + 1
		return f
	}
	origin := originOf(m, route[:f.Step], end.Robot()+m.Stride())
	x, y := m.XY(origin)
	if f.From, f.Killer = (&Place{x, y}), ByRock; m.At(origin) == sim.HigherOrderRock {
		f.Killer = ByHigherOrderRock
	}
	return f
}

// originOf returns where the rock that some moves leave at p lay at the start.
func originOf(m *sim.Map, moves sim.Route, p sim.Pos) sim.Pos {
	g, origins := sim.NewGame(m), make([]sim.Pos, m.Size())
	for q := range origins {
		origins[q] = sim.Pos(q)
	}
	for _, move := range moves {
		g.Step(move)
		for c, from := range transfers(g) {
			if from != sim.NoPos {
				origins[c.Pos] = origins[from]
			}
		}
		g.Forget()
	}
	return origins[p]
}

// String returns words such as "crushed at step 4 by the higher-order rock from 3,5".
func (f *Fatality) String() string {
	if f.From != nil {
		return fmt.Sprintf("crushed at step %s by the %s from %s", comma(f.Step), f.Killer, f.From.Coordinates())
	}
	steps := comma(f.Underwater) + " steps"
	if f.Underwater == 1 {
		steps = "1 step"
	}
	return fmt.Sprintf("drowned at step %s at %s, after %s under water", comma(f.Step), f.Coordinates(), steps)
}

// Sentence is String with "The robot was" before it.
func (f *Fatality) Sentence() string { return fmt.Sprintf("The robot was %s.", f) }

// Sighting is where a rock lay from a step on.
type Sighting struct {
	Place
	Step int
}

// Path follows the rock that crushed the robot through the route, from step 0.
// It returns nil after a drowning.
func (f *Fatality) Path(m *sim.Map, route sim.Route) []Sighting {
	if f.From == nil {
		return nil
	}
	g, at, path := sim.NewGame(m), m.Pos(f.From.X, f.From.Y), []Sighting{{Place: *f.From}}
	for _, move := range route[:f.Step] {
		g.Step(move)
		for c, from := range transfers(g) {
			if from == at {
				at = c.Pos
				x, y := m.XY(at)
				path = append(path, Sighting{Place{x, y}, g.Steps()})
			}
		}
		g.Forget()
	}
	return path
}
