package bridges

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/lambdalifter/lifter/search/bridges/internal/cdcl"
	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

const (
	minSide, maxSide = 3, 200

	cellsPerIsland = 4
	triesPerCell   = 30 // attempts to add an island
	longestSpan    = 6
	loopChance     = 0.3 // that a link which is not needed for connectivity is used
	doubleChance   = 0.4
	repairRounds   = 200 // before starting again with other islands
	linksPerRepair = 3   // one in this many of the links on which two solutions differ is changed
)

// Generate returns a puzzle with exactly one solution and no adjacent islands.
// Each side must be from 3 to 200 cells. The same seed gives the same puzzle.
//
// It grows a connected network of bridges and numbers the islands to match.
// While the solver finds another solution, it changes the network where they differ.
func Generate(ctx context.Context, rows, cols int, seed uint64) (*Puzzle, error) {
	if min(rows, cols) < minSide || max(rows, cols) > maxSide {
		return nil, fmt.Errorf("cannot generate a %dx%d puzzle: each side must be from %d to %d", cols, rows, minSide, maxSide)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for {
		n := newNetwork(growTree(rows, cols, random), random)
		for range repairRounds {
			rival, err := n.rival(ctx)
			if err != nil {
				return nil, err
			}
			if rival == nil {
				return n.puzzle, nil
			}
			n.repair(rival)
		}
	}
}

// growTree scatters islands by running bridges out from those that it has. The
// result has the bridges drawn, and 1 for every number.
func growTree(rows, cols int, random *rand.Rand) *Puzzle {
	p := &Puzzle{rows: rows, cols: cols, cells: make([]uint8, rows*cols)}
	taken := make([]bool, len(p.cells))
	// Starting from a corner leaves room for a bridge in the smallest grid.
	islands := []cell{{0, 0}}
	p.cells[0], taken[0] = 1, true
	ways := []cell{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}
	for try := 0; try < triesPerCell*len(p.cells) && len(islands) <= len(p.cells)/cellsPerIsland || len(islands) < 2; try++ {
		from, way, span := islands[random.IntN(len(islands))], ways[random.IntN(len(ways))], 2+random.IntN(longestSpan-1)
		to := cell{from.row + span*way.row, from.col + span*way.col}
		if to.row < 0 || to.row >= rows || to.col < 0 || to.col >= cols {
			continue
		}
		var path []int
		for k := 1; k <= span; k++ {
			path = append(path, (from.row+k*way.row)*cols+from.col+k*way.col)
		}
		if slices.ContainsFunc(path, func(at int) bool { return taken[at] }) ||
			slices.ContainsFunc(ways, func(w cell) bool { return p.number(to.row+w.row, to.col+w.col) != 0 }) {
			continue
		}
		for _, at := range path {
			taken[at] = true
		}
		p.cells[path[span-1]], islands = 1, append(islands, to)
		p.drawn = append(p.drawn, Bridge{from.row, from.col, to.row, to.col, 1}.ordered())
	}
	return p
}

// A network is the intended solution of a puzzle in the making.
type network struct {
	puzzle *Puzzle
	g      *graph.Graph
	counts []int8
	random *rand.Rand
}

// newNetwork adds loops and double bridges to a tree.
func newNetwork(tree *Puzzle, random *rand.Rand) *network {
	n := &network{puzzle: tree.Bare(), g: tree.graph(), random: random}
	n.counts, _ = tree.place(n.g)
	for link := range n.counts {
		if n.counts[link] == 0 && !n.crossed(link) && random.Float64() < loopChance {
			n.counts[link] = 1
		}
		if n.counts[link] == 1 && random.Float64() < doubleChance {
			n.counts[link] = 2
		}
	}
	return n
}

func (n *network) crossed(link int) bool {
	return slices.ContainsFunc(n.g.Links[link].Crosses, func(other int32) bool { return n.counts[other] > 0 })
}

// rival numbers the islands to match the network, and returns another solution if there is one.
func (n *network) rival(ctx context.Context) ([]int8, error) {
	for i, lacking := range n.g.Lacking(n.counts) {
		is := &n.g.Islands[i]
		n.puzzle.cells[is.Row*n.puzzle.cols+is.Col] = uint8(is.Need - int(lacking))
	}
	n.g = n.puzzle.graph()
	solver := cdcl.New(n.g, n.g.Ranges(nil))
	found, err := solver.Next(ctx)
	if slices.Equal(found, n.counts) {
		return solver.Next(ctx)
	}
	return found, err
}

// repair changes some of the links on which a rival differs, emptying none, so
// that the network stays connected. A double bridge leaves its islands fewer
// options, so it makes one where it can, and undoes one only when it cannot.
func (n *network) repair(rival []int8) {
	var raisable, doubles []int
	for link, count := range n.counts {
		switch {
		case rival[link] == count:
		case count == graph.Most:
			doubles = append(doubles, link)
		case !n.crossed(link):
			raisable = append(raisable, link)
		}
	}
	links, count := raisable, int8(graph.Most)
	if len(raisable) == 0 {
		links, count = doubles, 1
	}
	for range 1 + len(links)/linksPerRepair {
		if link := links[n.random.IntN(len(links))]; !n.crossed(link) {
			n.counts[link] = count
		}
	}
}
