package replay

import (
	"cmp"
	"slices"

	"github.com/lambdalifter/lifter/internal/bench/replay/tiles"
	"github.com/lambdalifter/lifter/sim"
)

// missedLambda is a lambda that the robot never collects.
type missedLambda struct {
	cell int
	// since is the step at which it came to rest in the cell, or was destroyed there.
	since     int
	destroyed bool
}

func holdsLambda(c sim.Cell) bool { return c == sim.Lambda || c == sim.HigherOrderRock }

// noteDestroyed records the lambdas that the last step destroyed. That happens
// when a higher-order rock enters a cell in the same update as something else.
func (t *Tape) noteDestroyed(game *sim.Game) {
	changes := game.Changes()
	for i, change := range changes {
		at := change.Pos
		switch {
		case !holdsLambda(change.Old) || change.New == sim.Robot:
			continue
		case change.New != sim.Empty:
			// Something was written over it.
		case i+1 < len(changes) && holdsLambda(changes[i+1].New):
			continue // It has only moved.
		default:
			// It left its cell and changed no other, so it slid to the left into
			// its like, which had just slid to the right.
			at -= t.mine.Stride() + 1
		}
		t.missed = append(t.missed, missedLambda{t.cell(at), game.Steps(), true})
	}
}

// noteLeft records the lambdas on the final board, given the step at which each
// cell last changed.
func (t *Tape) noteLeft(board []tile, changedAt []int) {
	for cell, now := range board {
		if symbol := tiles.Symbols[now]; symbol == '\\' || symbol == '@' {
			t.missed = append(t.missed, missedLambda{cell: cell, since: changedAt[cell]})
		}
	}
	slices.SortStableFunc(t.missed, func(a, b missedLambda) int { return cmp.Compare(a.cell, b.cell) })
}

// isMissed reports whether a cell holds a lambda that will never be collected,
// or is where one was destroyed.
func (c *cursor) isMissed(cell int) bool {
	at, found := slices.BinarySearchFunc(c.missed, cell, func(m missedLambda, cell int) int { return cmp.Compare(m.cell, cell) })
	return found && c.missed[at].since <= c.step
}
