package maps

import (
	"bytes"
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// drawSparse draws a maze without loops or rocks, in which many branches cost more than
// they pay. Its route is the best there is: the better of the best abort and the win.
func (c *canvas) drawSparse() sim.Route {
	lambdas := c.between(24, 44)
	c.carveTree(mix{{'\\', lambdas}, {' ', 1000 - lambdas}})
	lift, start := c.width, c.width+1
	c.cells[lift], c.cells[start] = 'L', 'R'
	if bytes.IndexByte(c.cells, '\\') < 0 {
		c.cells[start+bytes.IndexByte(c.cells[start:], ' ')] = '\\'
	}
	t := newTree(c, start)
	abort, abortScore := t.bestWalk(sim.AbortPoints, true)
	win, _ := t.bestWalk(len(c.cells), false) // at that price every lambda pays
	win = append(win, c.moveBetween(start, lift))
	if sim.WinPoints*bytes.Count(c.cells, []byte{'\\'})-len(win) > abortScore {
		return win
	}
	return abort
}

// tree is the corridors of a maze without loops.
type tree struct {
	c       *canvas
	order   []int32 // from the root outwards
	parents []int32 // by cell; 0 at the root and in walls
}

func newTree(c *canvas, root int) tree {
	t := tree{c: c, order: []int32{int32(root)}, parents: make([]int32, len(c.cells))}
	for i := 0; i < len(t.order); i++ {
		p := t.order[i]
		for _, offset := range c.offsets() {
			if q := p + int32(offset); q != t.parents[p] && (c.cells[q] == ' ' || c.cells[q] == '\\') {
				t.order, t.parents[q] = append(t.order, q), p
			}
		}
	}
	return t
}

// bestWalk returns the walk from the root that gains most, at so many points for a lambda and
// one less for each step, and that gain. Unless it may end anywhere, it returns to the root.
func (t tree) bestWalk(points int, endsAnywhere bool) (sim.Route, int) {
	const thereAndBack = 2
	// By cell: the gain of the best round trip into its branches, how much more a walk gains
	// by ending in one of them, and which branch that is.
	trips, extras, last := make([]int64, len(t.parents)), make([]int64, len(t.parents)), make([]int32, len(t.parents))
	for _, p := range slices.Backward(t.order[1:]) {
		if t.c.cells[p] == '\\' {
			trips[p] += int64(points)
		}
		parent, visit := t.parents[p], max(trips[p]-thereAndBack, 0)
		trips[parent] += visit
		if extra := trips[p] + extras[p] - 1 - visit; endsAnywhere && extra > extras[parent] {
			extras[parent], last[parent] = extra, p
		}
	}
	root := t.order[0]
	gain := int(trips[root] + extras[root])

	var route sim.Route
	for at, onLastWay := root, root; ; {
		next := t.parents[at]
		if at == onLastWay {
			next = last[at]
		}
		for _, offset := range t.c.offsets() {
			if q := at + int32(offset); t.parents[q] == at && trips[q] > thereAndBack && (at != onLastWay || q != last[at]) {
				next = q
			}
		}
		if next == 0 {
			return route, gain
		}
		if at == onLastWay && next == last[at] {
			onLastWay = next
		}
		route, at, trips[next] = append(route, t.c.moveBetween(int(at), int(next))), next, 0
	}
}
