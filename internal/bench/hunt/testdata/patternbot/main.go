// Command patternbot is a beam search on package pattern, which reports the score
// that it expects. The tests build it with one rule broken.
package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/lambdalifter/lifter/sim"
	"github.com/lambdalifter/lifter/sim/pattern"
)

const (
	beamWidth = 8
	// work is the number of cells that it may scan.
	work = 150_000
)

type node struct {
	game  *pattern.Game
	route string
}

func main() {
	m, _, err := sim.Parse("stdin", os.Stdin)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	best := search(m)
	fmt.Fprintf(os.Stderr, "metric score=%d\n", best.game.Score())
	fmt.Println(best.route + "A")
}

func search(m *sim.Map) node {
	best := node{game: pattern.NewGame(m)}
	seen := make(map[string]bool)
	for beam, left := []node{best}, work/m.StepLimit(); len(beam) > 0 && left > 0; {
		var next []node
		for _, parent := range beam {
			for _, move := range "LRUDWS" {
				child := node{new(*parent.game), parent.route + string(move)}
				child.game.Step(sim.Move(move))
				left--
				if child.game.Score() > best.game.Score() && !child.game.Outcome().Dead() {
					best = child
				}
				if board := child.game.Board(); child.game.Outcome() == sim.Playing && !seen[board] {
					seen[board], next = true, append(next, child)
				}
			}
		}
		slices.SortStableFunc(next, func(a, b node) int { return b.game.Score() - a.game.Score() })
		beam = next[:min(len(next), beamWidth)]
	}
	return best
}
