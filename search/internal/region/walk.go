package region

import (
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

// catchToll is the steps that a branch goes round rather than through a cell that a rock will fall into.
const catchToll = 10

// BestWalk returns the cells of the walk on a tree of the lambdas that scores the most. It goes in and out
// of the branches that pay, along one trunk from which it does not come back. Only the trunk may lead
// under a rock, which would block the way back. If a win scores more, the walk takes every branch
// and ends at finish, which is beside the lift or NoPos.
func BestWalk(gr *grid.Ground, lambda func(sim.Pos) bool, finish sim.Pos) []sim.Pos {
	w := walk{ground: gr, lambda: lambda}
	w.tree = growBranches(gr, func(p, q sim.Pos) int {
		switch {
		case !gr.Cells[q].IsOpen() || gr.Fenced(q) || q == p-gr.Stride() && gr.Catches(p):
			return grid.Blocked
		case gr.Closes(p, q):
			return 1 + catchToll
		}
		return 1
	}, func(p sim.Pos) bool { return lambda(p) || p == finish })
	cells := w.best(sim.AbortPoints, sim.NoPos)
	if all := w.best(grid.Far, finish); finish != sim.NoPos && w.score(all, finish) > w.score(cells, finish) {
		return all
	}
	return cells
}

type walk struct {
	ground *grid.Ground
	lambda func(sim.Pos) bool
	tree   branches
}

// score returns what walking the cells adds.
func (w *walk) score(cells []sim.Pos, finish sim.Pos) int {
	gr, seen, lambdas := w.ground, grid.NewCellSet(w.ground.Map), 0
	for _, p := range cells {
		if w.lambda(p) && !seen.Has(p) {
			seen.Add(p)
			lambdas++
		}
	}
	score := sim.AbortPoints*lambdas - len(cells)
	if gr.Game.Collected()+lambdas == gr.Lambdas() && len(cells) > 0 && cells[len(cells)-1] == finish {
		score += (sim.WinPoints - sim.AbortPoints) * gr.Lambdas()
	}
	return score
}

// best returns the best walk if a lambda is worth price, and ending at finish as much.
func (w *walk) best(price int64, finish sim.Pos) []sim.Pos {
	tree := w.tree
	// By fork: what its branches bring if the robot comes back from them, and what it adds
	// not to come back from the best of them, which is its heir.
	returning, staying, heirs := make([]int64, len(tree)), make([]int64, len(tree)), make([]int32, len(tree))
	for i := int32(len(tree) - 1); i > 0; i-- {
		f := tree[i]
		if w.lambda(f.at) {
			returning[i] += price
		}
		if f.at == finish && staying[i] < price {
			staying[i], heirs[i] = price, 0
		}
		oneWay := returning[i] + staying[i] - 1
		if returning[i] -= 2; w.ground.Closes(tree[f.parent].at, f.at) {
			returning[i] = 0
		}
		returning[f.parent] += max(returning[i], 0)
		if added := oneWay - max(returning[i], 0); added > staying[f.parent] {
			staying[f.parent], heirs[f.parent] = added, i
		}
	}
	if tree[0].at == finish {
		heirs[0] = 0
	}
	w.ground.Meter.Tick(3 * len(tree))
	return tree.trace(returning, heirs)
}

// trace lists the cells of the trunk, which follows the heirs, and of the branches of positive worth, there and back.
func (b branches) trace(worths []int64, heirs []int32) (cells []sim.Pos) {
	children, siblings := make([]int32, len(b)), make([]int32, len(b))
	for i, trunk := int32(1), int32(0); int(i) < len(b); i++ {
		if i == heirs[trunk] {
			trunk = i
		} else if parent := b[i].parent; worths[i] > 0 {
			children[parent], siblings[i] = i, children[parent]
		}
	}
	for at, trunk := int32(0), int32(0); ; cells = append(cells, b[at].at) {
		switch child := children[at]; {
		case child != 0:
			children[at], at = siblings[child], child
		case at != trunk:
			at = b[at].parent
		case heirs[at] == 0:
			return cells
		default:
			at, trunk = heirs[at], heirs[at]
		}
	}
}
