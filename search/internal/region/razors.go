package region

import (
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

// What growing a tree charges for a cell. A beard is so dear that one is cut only where there is no way round.
const (
	rockSteps  = 4
	beardSteps = 1000
)

// AllotRazors spends the razors where they open the most, and returns the beards that get none with
// the lambdas behind those. It returns nil if beards shut off too few lambdas to plan for, or if the work is stopped.
//
// It puts a price on a razor, and keeps the branches of a tree that pay at that price.
// The price is the lowest at which those use no more razors than the robot holds or finds in them.
func AllotRazors(gr *grid.Ground) grid.CellSet {
	const fewShutOff = 10 // one lambda in so many
	if !gr.Bearded || fewShutOff*shutOffByBeards(gr) < gr.Lambdas() {
		return nil
	}
	cells, leftOut := gr.Cells, grid.NewCellSet(gr.Map)
	tree := growBranches(gr, func(_, q sim.Pos) int {
		switch c := cells[q]; {
		case c == sim.Beard:
			leftOut.Add(q)
			return beardSteps
		case c.IsRock():
			return rockSteps
		case solid(c):
			return grid.Blocked
		}
		return 1
	}, func(p sim.Pos) bool { return scores(cells[p]) || cells[p] == sim.Razor })

	price := least(point*sim.AbortPoints*int64(gr.Lambdas()), func(price int64) bool {
		if !gr.Meter.Going() {
			return true
		}
		razors := gr.Game.Razors()
		for i, reached := range tree.reachedAt(gr, price) {
			if reached {
				razors += razorsFrom(cells[tree[i].at])
			}
		}
		return razors >= 0
	})
	if !gr.Meter.Going() {
		return nil
	}
	for i, reached := range tree.reachedAt(gr, price) {
		if p := tree[i].at; reached {
			leftOut.Remove(p)
		} else {
			leftOut.Add(p)
		}
	}
	return leftOut
}

// point is the unit of prices. What is less than one is drawn by chance, so that no two beards are worth the same.
const point = 1 << 10

// least returns the lowest number up to most for which enough is true. It must be true of all above that.
func least(most int64, enough func(int64) bool) int64 {
	var low int64
	for low < most {
		if middle := low + (most-low)/2; enough(middle) {
			most = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// scores reports whether c is a lambda or holds one.
func scores(c sim.Cell) bool { return c == sim.Lambda || c == sim.HigherOrderRock }

// razorsFrom returns how going through c changes the robot's razors.
func razorsFrom(c sim.Cell) int {
	switch c {
	case sim.Razor:
		return 1
	case sim.Beard:
		return -1
	}
	return 0
}

// reachedAt reports for each fork whether all the beards on the way to it are worth a razor at this price.
func (b branches) reachedAt(gr *grid.Ground, price int64) []bool {
	worths := b.worths(func(f fork) int64 {
		c := gr.Cells[f.at]
		if scores(c) {
			return (sim.AbortPoints - 1) * point
		}
		return int64(razorsFrom(c))*(price+int64(grid.Scramble(uint32(f.at))%point)) - point
	})
	reached := make([]bool, len(b))
	reached[0] = true
	for i := 1; i < len(b); i++ {
		reached[i] = reached[b[i].parent] && (worths[i] > 0 || gr.Cells[b[i].at] != sim.Beard)
	}
	gr.Meter.Tick(len(b))
	return reached
}

// shutOffByBeards counts the lambdas that the robot could walk to if there were no beards, and cannot as it is.
func shutOffByBeards(gr *grid.Ground) (lambdas int) {
	seen := grid.NewCellSet(gr.Map)
	var beards, next []sim.Pos
	front, behind := []sim.Pos{gr.Game.Robot()}, false
	for ; len(front) > 0 && gr.Meter.Going(); front, next = next, front[:0] {
		for _, p := range front {
			for _, offset := range gr.Offsets {
				q := p + offset
				c := gr.Cells[q]
				if solid(c) || seen.Has(q) {
					continue
				}
				if seen.Add(q); c == sim.Beard && !behind {
					beards = append(beards, q)
					continue
				}
				if next = append(next, q); behind && scores(c) {
					lambdas++
				}
			}
		}
		if gr.Meter.Tick(len(front)); len(next) == 0 && !behind {
			next, behind = beards, true
		}
	}
	return lambdas
}
