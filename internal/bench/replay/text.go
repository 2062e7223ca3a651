package replay

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/lambdalifter/lifter/internal/cli"
)

// Frames chooses the steps to print or to animate.
type Frames struct {
	From, To int // To beyond the end means the end
	Every    int
}

// steps yields From, every so many steps after it, and To.
func (f Frames) steps(last int) iter.Seq[int] {
	return func(yield func(int) bool) {
		to := min(f.To, last)
		for step := f.From; step < to; step += min(max(f.Every, 1), to) {
			if !yield(step) {
				return
			}
		}
		yield(to)
	}
}

// WriteText prints each frame as a status line and the board in the map
// format's symbols, with a ~ after each row under water, and then the ending.
func (s Show) WriteText(ctx context.Context, w io.Writer, frames Frames) error {
	out, cursors := bufio.NewWriter(w), s.cursors()
	for step := range frames.steps(s.Steps()) {
		var columns [][]string
		for _, c := range cursors {
			c.seek(step)
			columns = append(columns, c.lines(len(cursors) > 1))
		}
		if _, err := out.WriteString(sideBySide(columns) + "\n"); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	fmt.Fprint(out, s.Summary())
	return out.Flush()
}

// TextSize estimates the bytes that WriteText writes.
func (s Show) TextSize(frames Frames) (size uint64) {
	for range frames.steps(s.Steps()) {
		size += uint64(len(s.Tapes) * len(s.Tapes[0].start))
	}
	return size
}

// Summary returns a line for each ending, and one for where two routes part.
func (s Show) Summary() string {
	if len(s.Tapes) == 1 {
		return s.Tapes[0].Ending() + ".\n"
	}
	var summary string
	for _, t := range s.Tapes {
		summary += cli.Printable(t.Label) + ": " + t.Ending() + ".\n"
	}
	if step := s.Difference(); step > 0 {
		return summary + fmt.Sprintf("The routes first differ at step %s.\n", comma(step))
	}
	return summary + "The routes are the same.\n"
}

func (c *cursor) lines(labelled bool) []string {
	lines := []string{c.progress() + "  " + c.supplies()}
	if labelled {
		lines = []string{cli.Printable(c.Label), c.progress(), c.supplies()}
	}
	row := make([]byte, c.mine.Width())
	for y := range c.mine.Height() {
		for x := range row {
			row[x] = c.symbol(y*len(row) + x)
		}
		line := string(row)
		if c.flooded(y) {
			line += " ~"
		}
		lines = append(lines, line)
	}
	return lines
}

func sideBySide(columns [][]string) string {
	// The least width keeps the second board still as the status lines grow.
	const leastWidth, gap = 36, 3
	width := leastWidth
	for _, line := range columns[0] {
		width = max(width, len(line))
	}
	var text strings.Builder
	for y, line := range columns[0] {
		if len(columns) > 1 {
			line = fmt.Sprintf("%-*s%s", width+gap, line, columns[1][y])
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}
