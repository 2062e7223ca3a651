package search_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/sim"
)

// scoreLessDistance prefers states that have scored more, and then those nearer to a lambda or the open lift.
func scoreLessDistance(g *sim.Game) int {
	m := g.Map()
	x, y := m.XY(g.Robot())
	nearest := m.Width() + m.Height()
	for p, cell := range g.Cells() {
		if cell == sim.Lambda || cell == sim.OpenLift {
			px, py := m.XY(sim.Pos(p))
			nearest = min(nearest, max(px-x, x-px)+max(py-y, y-py))
		}
	}
	return g.Score() - nearest
}

// An evaluation of your own, run in Lifter's beam search.
func ExampleOptions_evaluate() {
	const mine = `
#########
#R..*..\#
#.#...#.#
#\..\...L
#########`
	m, _, err := sim.Parse("example", strings.NewReader(mine[1:]))
	if err != nil {
		log.Fatal(err)
	}
	result, err := search.Solve(context.Background(), m, search.Options{Evaluate: scoreLessDistance, Nodes: 10_000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sim.Play(m, result.Route).Outcome(), result.Score)
	// Output: win 212
}
