package explain

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

var allMoves = [...]sim.Move{sim.Left, sim.Right, sim.Up, sim.Down, sim.Wait, sim.Shave}

// exhaust settles whether any win begins with prefix, by a breadth-first search of
// at most so many states. It drops those that heuristic.Outlook rules out, so it
// ends soon when every way leads to the same loss, as under a falling rock. It
// seldom ends while the robot has earth to dig, since each dug cell doubles the states.
func exhaust(m *sim.Map, prefix sim.Route, states int) (win sim.Route, none bool) {
	type node struct {
		game   *sim.Snapshot // nil once expanded
		parent int
		move   sim.Move
	}
	g := sim.NewGame(m)
	for _, move := range prefix {
		g.Step(move)
	}
	var nodes []node
	seen := map[uint64]bool{}
	visit := func(parent int, move sim.Move) {
		if g.Outcome() != sim.Playing || seen[g.Hash()] {
			return
		}
		if seen[g.Hash()] = true; heuristic.NewOutlook(g).MayWin() {
			nodes = append(nodes, node{new(sim.Snapshot), parent, move})
			g.Save(nodes[len(nodes)-1].game)
		}
	}

	visit(0, sim.Wait)
	for i := 0; i < len(nodes); i++ {
		if len(seen) > states {
			return nil, false
		}
		g.Restore(nodes[i].game)
		nodes[i].game = nil
		for _, move := range allMoves {
			if g.Step(move); g.Outcome() == sim.Win {
				for win = (sim.Route{move}); i > 0; i = nodes[i].parent {
					win = append(win, nodes[i].move)
				}
				slices.Reverse(win)
				return slices.Concat(prefix, win), false
			}
			visit(i, move)
			g.Undo()
		}
	}
	return nil, true
}
