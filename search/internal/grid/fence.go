package grid

import "github.com/lambdalifter/lifter/sim"

// Fence keeps the beards in. It is every cell that a beard could grow into if nothing
// moved, and the rim of cells around those. As long as none of them is emptied, no
// beard gets out. It never changes, so workers may share it.
type Fence struct {
	cells []bool
	since int // the step at which it was drawn
}

// NewFence draws the fence of g, in which no rock should be moving.
func NewFence(g *sim.Game) *Fence {
	f := &Fence{cells: make([]bool, g.Map().Size()), since: g.Steps()}
	var todo []sim.Pos
	for p, c := range g.Cells() {
		if c == sim.Beard && !f.cells[p] {
			f.cells[p] = true
			todo = spreadThroughSpace(g, append(todo[:0], sim.Pos(p)), f.cells, Far)
		}
	}
	return f
}

// spreadThroughSpace adds to cells all that a beard could grow into from them, or could have
// grown from, until there are more than limit. It marks those and their neighbours.
func spreadThroughSpace(g *sim.Game, cells []sim.Pos, marks []bool, limit int) []sim.Pos {
	for head := 0; head < len(cells) && len(cells) <= limit; head++ {
		for _, offset := range around(g.Map().Stride()) {
			q := cells[head] + offset
			if c := g.At(q); !marks[q] && (c == sim.Empty || c == sim.Beard) {
				cells = append(cells, q)
			}
			marks[q] = true
		}
	}
	return cells
}

// around returns the offsets of a cell's eight neighbours, going round from the left.
func around(stride sim.Pos) [8]sim.Pos {
	return [...]sim.Pos{-1, stride - 1, stride, stride + 1, 1, 1 - stride, -stride, -1 - stride}
}

// ClearOfBeards reports whether the robot would be outside a fence that was drawn now.
func (gr *Ground) ClearOfBeards() bool {
	const mostCells = 2000
	robot := gr.Game.Robot()
	gr.filled[robot] = true
	gr.fill = spreadThroughSpace(gr.Game, append(gr.fill[:0], robot), gr.filled, mostCells)
	clear := len(gr.fill) <= mostCells
	for _, p := range gr.fill {
		clear = clear && gr.Cells[p] != sim.Beard
		gr.filled[p] = false
		for _, offset := range around(gr.stride) {
			gr.filled[p+offset] = false
		}
	}
	gr.Meter.Tick(2 * len(gr.fill))
	return clear
}

// Fenced reports whether the fence is up and p is part of it.
func (gr *Ground) Fenced(p sim.Pos) bool { return gr.Fence != nil && gr.Fence.cells[p] }

// Breached reports whether the game's last step has opened the fence.
func (gr *Ground) Breached() bool {
	if gr.Fence == nil || gr.Game.Steps() <= gr.Fence.since {
		return false
	}
	for _, c := range gr.Game.Changes() {
		if gr.Fence.cells[c.Pos] && (c.New == sim.Empty || c.New == sim.Robot) {
			return true
		}
	}
	return false
}

// AboutToBreach reports whether the rocks that are now moving would open the fence if the robot waited.
func (gr *Ground) AboutToBreach() (breached bool) {
	const longestFall = 12 // steps
	g, waits := gr.Game, 0
	for ; gr.Fence != nil && waits < longestFall && len(g.Loose()) > 0 && !breached; waits++ {
		g.Step(sim.Wait)
		gr.Meter.Tick(2 + len(g.Changes()))
		breached = gr.Breached()
	}
	for range waits {
		g.Undo()
	}
	return breached
}
