package heuristic

import (
	"iter"

	"github.com/lambdalifter/lifter/sim"
)

// maxForestCells is the largest mine whose lambdas are joined. In a larger one each counts as one step.
const maxForestCells = 1_100_000

// forest is a minimum spanning tree of the robot and the plain lambdas that may
// be had, as the number of edges of each length. A walk that collects k lambdas
// gives each an edge from the one before, and those k edges have no cycle, so
// the walk is no shorter than the tree's k shortest edges. Trampolines and
// targets count as the robot's own cell.
type forest struct {
	edges  []int // by length
	toLift int   // the steps to the lift from the robot or the nearest lambda
}

// lengths yields 0, and then the length of each edge from the shortest up.
func (f forest) lengths() iter.Seq[int] {
	return func(yield func(int) bool) {
		if !yield(0) {
			return
		}
		for length, count := range f.edges {
			for range count {
				if !yield(length) {
					return
				}
			}
		}
	}
}

// forest searches breadth first from all lambdas at once. Two searches meet in
// the order of the distance between their sources, so joining them as they meet
// is Kruskal's algorithm, in time about linear in the cells.
func (o *Outlook) forest() forest {
	if o.m.Size() > maxForestCells {
		return forest{edges: []int{1: o.lambdas.count()}, toLift: 1}
	}
	sets, layer := o.forestSources()
	f, up := forest{edges: []int{0}}, o.m.Stride()
	var next []sim.Pos
	for ; len(layer) > 0; layer, next = next, layer[:0] {
		// Searches meet first between two cells of the layer, and then on a cell of the next.
		for _, advance := range [...]bool{false, true} {
			joined := 0
			for _, p := range layer {
				for _, q := range [...]sim.Pos{p - 1, p + 1, p - up, p + up} {
					switch {
					case sets[q] > 0:
						joined += sets.join(p, q)
					case sets[q] == unvisited && advance:
						sets[q], next = sets[p], append(next, q)
					case q == o.m.Lift() && f.toLift == 0:
						f.toLift = len(f.edges)/2 + 1
					}
				}
			}
			f.edges = append(f.edges, joined)
		}
	}
	return f
}

// forestSources returns the cells from which the search starts, each lambda in a set of its own.
func (o *Outlook) forestSources() (cellSets, []sim.Pos) {
	sets, robot := make(cellSets, o.m.Size()), o.g.Robot()
	for p := range o.positions(o.alive) {
		sets[p] = unvisited
	}
	sources := append([]sim.Pos{robot}, o.portals...)
	for _, p := range sources {
		sets[p] = robot
	}
	for p := range o.positions(o.lambdas) {
		sets[p], sources = p, append(sources, p)
	}
	return sets, sources
}

// cellSets is a union-find structure: each visited cell names another of its set, or itself.
type cellSets []sim.Pos

const unvisited sim.Pos = -1

// join merges the sets of two cells, and returns 1 if they were apart.
func (s cellSets) join(a, b sim.Pos) int {
	if s[a] == s[b] {
		return 0
	}
	if a, b = s.root(a), s.root(b); a == b {
		return 0
	}
	s[max(a, b)] = min(a, b)
	return 1
}

func (s cellSets) root(p sim.Pos) sim.Pos {
	for s[p] != p {
		s[p] = s[s[p]]
		p = s[p]
	}
	return p
}
