package waffle

import "slices"

// A Swap exchanges the tiles on two cells. The lower cell comes first.
type Swap [2]int

// shortestSwaps returns a shortest list of swaps that turns tiles into
// solution, a rearrangement of it.
//
// Each misplaced tile is an edge from the letter that it shows to the letter
// that its cell wants. Any way to sort the tiles splits these edges into
// cycles, and a cycle of n takes n-1 swaps, so the fewest swaps come from the
// most cycles. With repeated letters that problem is NP-hard; it is solved
// here by exhaustive search, which 40 edges allow.
func shortestSwaps(tiles, solution Grid) []Swap {
	g := &swapGraph{tooMany: map[cellSet]int{}}
	var edges cellSet
	for cell := range tiles.shape().tiles.all() {
		if shown, wanted := tiles.letter(cell), solution.letter(cell); shown != wanted {
			g.shown[cell], g.wanted[cell] = shown, wanted
			g.showing[shown] |= only(cell)
			g.wanting[wanted] |= only(cell)
			edges |= only(cell)
		}
	}

	// Some best split has any given cycle of two: if its edges lie in two
	// other cycles, what is left of those joins into one.
	for cell := range edges.all() {
		if back := edges & g.showing[g.wanted[cell]] & g.wanting[g.shown[cell]]; edges.has(cell) && back != 0 {
			pair := only(cell) | only(back.first())
			g.cycles = append(g.cycles, pair)
			edges &^= pair
		}
	}
	for want := edges.count() / shortestCycle; !g.split(edges, want); {
		want--
	}

	swaps := []Swap{}
	slices.SortFunc(g.cycles, func(a, b cellSet) int { return a.first() - b.first() })
	for _, cycle := range g.cycles {
		// Each swap brings cell its letter, and passes the first tile along.
		cell := cycle.first()
		for range cycle.count() - 1 {
			next := (cycle & g.showing[g.wanted[cell]]).first()
			swaps = append(swaps, Swap{min(cell, next), max(cell, next)})
			cell = next
		}
	}
	return swaps
}

// shortestCycle is the least length of a cycle once those of two are gone.
const shortestCycle = 3

// A swapGraph has the letters as nodes and the misplaced cells as edges.
type swapGraph struct {
	shown, wanted    [maxCells]letter
	showing, wanting [alphabet]cellSet
	cycles           []cellSet
	// tooMany has the least number of cycles that each set of edges is known not to give.
	tooMany map[cellSet]int
}

// split reports whether edges can be split into at least want cycles, and if
// so adds them to g.cycles.
func (g *swapGraph) split(edges cellSet, want int) bool {
	if edges == 0 {
		return want <= 0
	}
	if limit, seen := g.tooMany[edges]; seen && want >= limit {
		return false
	}
	// Every edge is in some cycle. Start where there is the least choice.
	start, fewest := 0, maxCells
	for cell := range edges.all() {
		if n := (edges & g.showing[g.wanted[cell]]).count() + (edges & g.wanting[g.shown[cell]]).count(); n < fewest {
			start, fewest = cell, n
		}
	}
	if g.extend(edges&^only(start), only(start), start, g.shown[start], want) {
		return true
	}
	g.tooMany[edges] = want
	return false
}

// extend tries each way to continue path from its last edge back to the letter
// home without visiting a letter twice, and to split the edges then left.
func (g *swapGraph) extend(edges, path cellSet, last int, home letter, want int) bool {
	if edges.count() < shortestCycle*(want-1) {
		return false
	}
	at := g.wanted[last]
	if at == home {
		if !g.split(edges, want-1) {
			return false
		}
		g.cycles = append(g.cycles, path)
		return true
	}
	if path&g.showing[at] != 0 {
		return false
	}
	for choices := edges & g.showing[at]; choices != 0; {
		next := choices.first()
		if g.extend(edges&^only(next), path|only(next), next, home, want) {
			return true
		}
		choices &^= g.wanting[g.wanted[next]] // parallel edges are alike
	}
	return false
}
