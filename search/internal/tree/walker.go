package tree

import "github.com/lambdalifter/lifter/sim"

// Walker takes one game from node to node of a tree. One goroutine owns it.
type Walker struct {
	tree  *Tree
	game  *sim.Game
	path  []Node // by depth: the nodes from the root to the game's state
	climb []Node // scratch
	work  int
}

// Begin puts the walker at the root of t, whose state g must be in.
func (w *Walker) Begin(t *Tree, g *sim.Game) {
	w.tree, w.game, w.path = t, g, append(w.path[:0], Root)
}

// GoTo takes the game to a node, by way of its last ancestor on the current path.
func (w *Walker) GoTo(n Node) {
	climb := w.climb[:0]
	l := *w.tree.at(n)
	for l.depth() >= len(w.path) || w.path[l.depth()] != n {
		climb = append(climb, n)
		n = l.parent
		l = *w.tree.at(n)
	}
	for range len(w.path) - 1 - l.depth() {
		w.game.Undo()
	}
	w.path = w.path[:l.depth()+1]
	for i := len(climb) - 1; i >= 0; i-- {
		w.game.Step(w.tree.at(climb[i]).move())
		w.work += len(w.game.Changes())
		w.path = append(w.path, climb[i])
	}
	w.climb = climb
}

// Work returns how many cells the walker's steps have changed since the last call.
func (w *Walker) Work() int {
	work := w.work
	w.work = 0
	return work
}
