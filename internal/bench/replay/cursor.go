package replay

import (
	"fmt"
	"slices"

	"github.com/lambdalifter/lifter/internal/bench/replay/tiles"
)

// cursor is a place on a tape, with the board as it stood there.
type cursor struct {
	*Tape
	step    int
	board   []tile
	visited []int // the step at which the robot first stood on each cell
}

func (s Show) cursors() []*cursor {
	var cursors []*cursor
	for _, t := range s.Tapes {
		c := &cursor{Tape: t, board: slices.Clone(t.start), visited: slices.Repeat([]int{t.Steps() + 1}, len(t.start))}
		for step, g := range slices.Backward(t.gauges) {
			c.visited[g.robot] = step
		}
		cursors = append(cursors, c)
	}
	return cursors
}

// seek winds the tape to a step, or to its end if that comes first.
func (c *cursor) seek(step int) {
	for c.step < min(step, c.Steps()) {
		c.step++
		c.flip()
	}
	for c.step > step {
		c.flip()
		c.step--
	}
}

// flip makes or unmakes the current step's changes.
func (c *cursor) flip() {
	for f := range c.flips(c.step) {
		c.board[f.cell()] ^= f.mask()
	}
}

func (c *cursor) now() gauges { return c.gauges[c.step] }

func (c *cursor) over() bool { return c.step == c.Steps() && !c.isCut() }

// symbol returns a cell as a map file would have it.
func (c *cursor) symbol(cell int) byte { return tiles.Symbols[c.board[cell]] }

// picture returns the tile to draw in a cell.
func (c *cursor) picture(cell int) byte {
	if c.over() && cell == c.now().robot {
		return c.lastRobot()
	}
	return c.symbol(cell)
}

func (c *cursor) isTrail(cell int) bool { return c.symbol(cell) == ' ' && c.visited[cell] <= c.step }

// flooded reports whether a row, counted from 0 at the top, is under water.
func (c *cursor) flooded(row int) bool { return c.mine.Height()-row <= c.now().water }

// progress and supplies are the two halves of a status line.
func (c *cursor) progress() string {
	move := ""
	if c.step > 0 {
		move = " " + c.moves[c.step-1:c.step]
	}
	return fmt.Sprintf("step %d/%d%s  score %d", c.step, c.Steps(), move, c.now().score)
}

func (c *cursor) supplies() string {
	g := c.now()
	return fmt.Sprintf("lambdas %d/%d  razors %d  air %d", g.collected, c.mine.Lambdas(), g.razors, g.air)
}
