package tune

import (
	"bytes"
	"cmp"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/sim"
)

const (
	// alike is the agreement above which two grids are versions of one mine.
	// The contest's reworked maps are above it, and two maps of one generated
	// family below.
	alike = 0.7

	// sortings, keyCells and neighbours are the sizes in likelyPairs.
	sortings   = 48
	keyCells   = 32
	neighbours = 2
)

// Grid is a map's rows of symbols, without its settings.
type Grid []string

// GridOf returns the grid of a map.
func GridOf(m *sim.Map) Grid { return strings.Split(m.String(), "\n")[:m.Height()] }

// GroupMines gives each grid the index of the first one that it resembles,
// directly or through others. The contest reused mines under other names, with
// water added or a few cells changed.
func GroupMines(grids []Grid) []int {
	mine := make([]int, len(grids))
	for i := range mine {
		mine[i] = i
	}
	first := func(i int) int {
		for ; mine[i] != i; i = mine[i] {
			mine[i] = mine[mine[i]]
		}
		return i
	}
	for i, j := range likelyPairs(grids) {
		if a, b := first(i), first(j); a != b && agreement(grids[i], grids[j]) >= alike {
			mine[max(a, b)] = min(a, b)
		}
	}
	for i := range mine {
		mine[i] = first(i)
	}
	return mine
}

// likelyPairs yields the pairs of grids that are worth comparing: all of them
// if they are few, and otherwise a fixed number for each grid. The grids are
// sorted by their symbols at some random cells, which tends to put versions of
// one mine side by side, and that is repeated with other cells. A pair that only
// just counts as alike can be missed, among many grids that are nearly so.
func likelyPairs(grids []Grid) iter.Seq2[int, int] {
	rounds, reach := sortings, neighbours
	if len(grids) <= 2*sortings*neighbours {
		rounds, reach = 1, len(grids)
	}
	return func(yield func(int, int) bool) {
		for round := range rounds {
			order := sortByCells(grids, uint64(round))
			for place, i := range order {
				for _, j := range order[max(place-reach, 0):place] {
					if !yield(i, j) {
						return
					}
				}
			}
		}
	}
}

// sortByCells returns the grids' indices, ordered by the cells that seed picks.
func sortByCells(grids []Grid, seed uint64) []int {
	order, keys := make([]int, len(grids)), make([][keyCells]byte, len(grids))
	for i, grid := range grids {
		order[i] = i
		for cell := range uint64(keyCells) {
			row := grid.row(pick(seed, 2*cell, len(grid)))
			keys[i][cell] = symbolAt(row, pick(seed, 2*cell+1, len(row)))
		}
	}
	slices.SortFunc(order, func(i, j int) int {
		if c := bytes.Compare(keys[i][:], keys[j][:]); c != 0 {
			return c
		}
		return cmp.Or(slices.Compare(grids[i], grids[j]), i-j)
	})
	return order
}

// pick returns a random number below n that seldom changes when n changes a
// little, so that grids of nearly one size are read at the same cells. It is
// Lamping and Veach's jump consistent hash.
func pick(seed, stream uint64, n int) (picked int) {
	rng := rand.New(rand.NewPCG(seed, stream))
	for next := 0.0; next < float64(n); next = float64(picked+1) / rng.Float64() {
		picked = int(next)
	}
	return picked
}

// agreement is Cohen's kappa between two grids laid over each other at the top
// left: 1 if they are the same, and near 0 if they share no more cells than
// their mix of symbols would by chance.
func agreement(a, b Grid) float64 {
	var inA, inB [256]int32
	var cells, same, products int
	for y := range max(len(a), len(b)) {
		rowA, rowB := a.row(y), b.row(y)
		for x := range max(len(rowA), len(rowB)) {
			p, q := symbolAt(rowA, x), symbolAt(rowB, x)
			inA[p]++
			inB[q]++
			cells++
			if p == q {
				same++
			}
		}
	}
	if same == cells {
		return 1
	}
	for symbol := range inA {
		products += int(inA[symbol]) * int(inB[symbol])
	}
	chance := float64(products) / float64(cells)
	return (float64(same) - chance) / (float64(cells) - chance)
}

func (g Grid) row(y int) string {
	if y < len(g) {
		return g[y]
	}
	return ""
}

func symbolAt(row string, x int) byte {
	if x < len(row) {
		return row[x]
	}
	return ' '
}
