package sim

import (
	"math/bits"
	"slices"
)

// An update never scans the mine. A rock at rest can start to move only when a
// cell beside, below or diagonally below it becomes empty, or when it is pushed;
// a beard can grow only when it is new or a neighbour became empty. So each
// emptied cell wakes its neighbours, and an update asks just those.

// write is one effect of an update, held back until every rule has read the old grid.
type write struct {
	from Pos // the rock's old place, or NoPos for a beard
	to   Pos
	cell Cell
}

// vacate empties p during the robot's action and wakes what depended on it.
func (g *Game) vacate(p Pos) {
	g.set(p, Empty)
	g.wake(p)
}

// wake adds to g.actors the rocks that may use the empty cell p, and to
// g.sprouts the beards that may.
func (g *Game) wake(p Pos) {
	up := p + g.stride
	beside, above := g.cells[p-1:p+2], g.cells[up-1:up+2]
	if beside[0].IsRock() {
		g.actors = append(g.actors, p-1)
	}
	if beside[2].IsRock() {
		g.actors = append(g.actors, p+1)
	}
	for i, c := range above {
		if c.IsRock() {
			g.actors = append(g.actors, up-1+Pos(i))
		}
	}
	if g.growIn > 0 {
		for _, d := range g.m.around() {
			if g.cells[p+d] == Beard {
				g.sprouts = append(g.sprouts, p+d)
			}
		}
	}
}

// tickBeards counts down to the next growth, and then hands the beards to the update.
func (g *Game) tickBeards() {
	if g.growIn--; g.growIn > 0 {
		return
	}
	g.growIn = int32(g.m.settings.Growth)
	g.actors = append(g.actors, g.sprouts[g.sproutsFrom:]...)
	g.sproutsFrom = int32(len(g.sprouts))
}

// destination returns where the rock at p falls or slides, or NoPos.
func (g *Game) destination(p Pos) Pos {
	cells, below := g.cells, p-g.stride
	switch under := cells[below]; {
	case under == Empty:
		return below
	case under != Lambda && !under.IsRock():
		return NoPos
	case cells[p+1] == Empty && cells[below+1] == Empty:
		return below + 1
	case under != Lambda && cells[p-1] == Empty && cells[below-1] == Empty:
		return below - 1
	}
	return NoPos
}

// sortActors puts g.actors in the order of their cells. In an avalanche it is
// several times quicker to mark them in a set and read that back.
func (g *Game) sortActors() {
	const wordBits, avalanche, wordsPerActor = 64, 48, 8
	words := len(g.cells)/wordBits + 1
	if len(g.actors) < avalanche || len(g.actors) < words/wordsPerActor {
		slices.Sort(g.actors)
		return
	}
	if len(g.marks) < words {
		g.marks = make([]uint64, words)
	}
	for _, p := range g.actors {
		g.marks[uint32(p)/wordBits] |= 1 << (uint32(p) % wordBits)
	}
	g.actors = g.actors[:0]
	for i, word := range g.marks {
		for ; word != 0; word &= word - 1 {
			g.actors = append(g.actors, Pos(i*wordBits+bits.TrailingZeros64(word)))
		}
	}
	clear(g.marks)
}

// update lets g.actors act in the order of the rules, and finds the rocks that
// are loose afterwards.
func (g *Game) update() {
	if len(g.actors) > 1 {
		g.sortActors()
	}
	g.writes = g.writes[:0]
	previous := NoPos
	for _, p := range g.actors {
		if p != previous {
			g.plan(p)
		}
		previous = p
	}
	if len(g.writes) == 0 {
		return
	}

	crushed, overhead := false, g.robot+g.stride
	for _, w := range g.writes {
		if w.from != NoPos {
			g.set(w.from, Empty)
		}
		if g.cells[w.to] != w.cell {
			g.set(w.to, w.cell)
			if w.cell == Beard {
				g.sprouts = append(g.sprouts, w.to)
			}
		}
		if w.to == overhead {
			crushed = w.from != NoPos
		}
	}
	if crushed {
		g.outcome = Crushed
	}

	g.actors = g.actors[:0]
	for _, w := range g.writes {
		if w.from != NoPos {
			g.wake(w.from)
			g.actors = append(g.actors, w.to)
		}
	}
	for _, p := range g.actors {
		if g.cells[p].IsRock() && g.destination(p) != NoPos {
			g.loose = append(g.loose, p)
		}
	}
}

// plan adds what the cell at p does to g.writes.
func (g *Game) plan(p Pos) {
	switch c := g.cells[p]; {
	case c.IsRock():
		to := g.destination(p)
		if to == NoPos {
			return
		}
		if c == HigherOrderRock && g.cells[to-g.stride] != Empty {
			c = Lambda
		}
		g.writes = append(g.writes, write{p, to, c})
	case c == Beard:
		for _, d := range g.m.around() {
			if g.cells[p+d] == Empty {
				g.writes = append(g.writes, write{NoPos, p + d, Beard})
			}
		}
	}
}
