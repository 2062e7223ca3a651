package tune

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/sim"
)

const (
	// alike is the agreement above which two grids are versions of one mine.
	// The contest's reworked maps are above it, and two maps of one generated
	// family below.
	alike = 0.7
	// leastMines is one mine to train on and the two that an interval needs.
	leastMines = 3
)

// Grid is a map's rows of symbols, without its settings.
type Grid []string

// GridOf returns the grid of a map.
func GridOf(m *sim.Map) Grid { return strings.Split(m.String(), "\n")[:m.Height()] }

// agreement is Cohen's kappa between two grids laid over each other at the top
// left: 1 if they are the same, and near 0 if they share no more cells than
// their mix of symbols would by chance.
func agreement(a, b Grid) float64 {
	var inA, inB [256]float64
	var cells, same, chance float64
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
		chance += inA[symbol] * inB[symbol] / cells
	}
	return (same - chance) / (cells - chance)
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

// groupMines gives each grid the index of the first one that it resembles,
// directly or through others. The contest reused mines under other names, with
// water added or a few cells changed.
func groupMines(grids []Grid) []int {
	mine := make([]int, len(grids))
	for i := range grids {
		mine[i] = i
		for j := range i {
			if mine[i] == mine[j] || agreement(grids[i], grids[j]) < alike {
				continue
			}
			kept, merged := min(mine[i], mine[j]), max(mine[i], mine[j])
			for k := range i + 1 {
				if mine[k] == merged {
					mine[k] = kept
				}
			}
		}
	}
	return mine
}

// CheckMaps returns an error if the grids are too few to split.
func CheckMaps(grids []Grid) error {
	mines := groupMines(grids)
	slices.Sort(mines)
	if n := len(slices.Compact(mines)); n < leastMines {
		return fmt.Errorf("tuning needs at least %d different mines, to hold some out, and was given %d; add the set 'generated'", leastMines, n)
	}
	return nil
}

// split deals whole mines to the two parts. The deal depends on the maps'
// content and the plan's seed, and not on their names or order.
func (p Plan) split(grids []Grid, best []int) (*Split, error) {
	split := &Split{Best: best, Mine: groupMines(grids)}
	lots := make(map[int]string) // each mine's least lot
	var mines []int
	for i, m := range p.Maps {
		if best[i] <= 0 {
			continue
		}
		lot := fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, p.Seed, m.Hash)))
		least, seen := lots[split.Mine[i]]
		if !seen {
			mines, least = append(mines, split.Mine[i]), lot
		}
		lots[split.Mine[i]] = min(lot, least)
	}
	if len(mines) < leastMines {
		return nil, fmt.Errorf("tuning needs %d different mines with a best known score above 0, and there are %d; "+
			"add maps, or store better scores for these with 'bench run'", leastMines, len(mines))
	}
	slices.SortFunc(mines, func(a, b int) int { return cmp.Compare(lots[a], lots[b]) })
	held := mines[:min(max(int(math.Round(p.HeldOut*float64(len(mines)))), leastMines-1), len(mines)-1)]
	for i := range p.Maps {
		switch {
		case best[i] <= 0:
		case slices.Contains(held, split.Mine[i]):
			split.HeldOut = append(split.HeldOut, i)
		default:
			split.Training = append(split.Training, i)
		}
	}
	return split, nil
}
