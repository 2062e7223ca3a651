package maps

import (
	"cmp"
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// vault is a walled room whose door is a beard.
type vault struct{ door, lambdas int }

// drawVaults draws rows of vaults, some rich and most poor, with razors for about as
// many as are rich. The beards do not grow within the step limit. The route opens the richest.
func (c *canvas) drawVaults() sim.Route {
	const rich, poor = 800, 50 // lambdas for a thousand cells
	width, height, street := c.between(5, 10), c.between(5, 9), c.between(2, 4)
	richPercent := c.between(20, 45)
	var vaults []vault
	for top := 1 + street; top+height+1 < c.height; top += height + street {
		for left := 1 + street; left+width+1 < c.width; left += width + street {
			lambdas := poor
			if c.below(100) < richPercent {
				lambdas = c.between(rich/2, rich)
			}
			vaults = append(vaults, c.drawVault(left, top, width, height, mix{{'\\', lambdas}}))
		}
	}
	lift, start := c.width, c.width+1
	c.cells[lift], c.cells[start], c.cells[start+1] = 'L', 'R', '\\'
	razors := min(max(len(vaults)*richPercent/c.between(100, 150), 1), len(vaults))
	c.set("Growth %d", len(c.cells)+1)
	c.set("Razors %d", razors)

	w := newWalker(c, start)
	slices.SortStableFunc(vaults, func(a, b vault) int { return cmp.Compare(b.lambdas, a.lambdas) })
	for _, v := range vaults[:razors] {
		w.cells[v.door] = 'W'
	}
	if w.collect(); !slices.Contains(w.cells, '\\') {
		w.leaveBy(lift)
	}
	return w.route
}

func (c *canvas) drawVault(left, top, width, height int, floor mix) (v vault) {
	for y := range height {
		for x := range width {
			symbol := byte('#')
			if x > 0 && y > 0 && x < width-1 && y < height-1 {
				symbol = c.pick(floor)
			}
			if c.put(left+x, top+y, symbol); symbol == '\\' {
				v.lambdas++
			}
		}
	}
	v.door = (top+c.between(1, height-2))*c.width + left + c.below(2)*(width-1)
	c.cells[v.door] = 'W'
	return v
}
