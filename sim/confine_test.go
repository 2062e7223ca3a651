package sim_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

func TestConfineHoldsFarThingsStillUntilItIsUndone(t *testing.T) {
	m := minetest.Parse(t, "R#*#*#W ", ".# # #  ", "", "Growth 1")
	g := sim.NewGame(m)
	g.Confine(func(p sim.Pos) bool { x, _ := m.XY(p); return x < 4 })
	g.Step(sim.Wait)
	if got, want := g.Board(), "R# #*#W \n.#*# #  \n"; got != want {
		t.Errorf("confined:\n%swant\n%s", got, want)
	}
	g.Undo()
	g.Undo()
	g.Step(sim.Wait)
	if got, want := g.Board(), "R# # #WW\n.#*#*#WW\n"; got != want {
		t.Errorf("afterwards:\n%swant\n%s", got, want)
	}
}

func TestAnUndoneConfineLeavesNoTrace(t *testing.T) {
	forRandomGames(t, func(rt *rapid.T, m *sim.Map, route sim.Route) {
		g, plain := sim.NewGame(m), sim.NewGame(m)
		for i, move := range route {
			g.Confine(func(p sim.Pos) bool { return int(p)%3 == i%3 })
			g.Step(route[len(route)-1-i])
			g.Undo()
			g.Undo()
			g.Step(move)
			if plain.Step(move); describe(g) != describe(plain) {
				rt.Fatalf("after %d moves:\n%s\nwant\n%s", i+1, describe(g), describe(plain))
			}
		}
	})
}
