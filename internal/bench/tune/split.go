package tune

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
)

// leastMines is one mine to train on and the two that an interval needs.
const leastMines = 3

// CheckMines returns an error if the result of GroupMines has too few to split.
func CheckMines(mine []int) error {
	if n := len(slices.Compact(slices.Sorted(slices.Values(mine)))); n < leastMines {
		return fmt.Errorf("tuning needs at least %d different mines, to hold some out, and was given %d; add the set 'generated'", leastMines, n)
	}
	return nil
}

// split deals whole mines to the two parts. The deal depends on the maps'
// content and the plan's seed, and not on their names or order.
func (p Plan) split(mine, best []int) (*Split, error) {
	split := &Split{Best: best, Mine: mine}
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
	held := min(max(int(math.Round(p.HeldOut*float64(len(mines)))), leastMines-1), len(mines)-1)
	for i := range p.Maps {
		switch {
		case best[i] <= 0:
		case lots[split.Mine[i]] < lots[mines[held]]:
			split.HeldOut = append(split.HeldOut, i)
		default:
			split.Training = append(split.Training, i)
		}
	}
	return split, nil
}
