package replay

import (
	"fmt"
	"image"
	"slices"

	"github.com/gdamore/tcell/v2"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/sim"
)

// Live draws a game that is being played, as a replay would look. It keeps the
// game's present state on a tape of no steps.
type Live struct {
	canvas
	view
}

// NewLive prepares to draw games on m on an initialised screen.
func NewLive(screen tcell.Screen, colour bool, title string, m *sim.Map) *Live {
	cells := m.Width() * m.Height()
	still := &cursor{Tape: &Tape{Label: title, mine: m}, board: make([]tile, cells), visited: slices.Repeat([]int{1}, cells)}
	return &Live{canvas{screen, colour}, view{cursor: still}}
}

// Draw shows g under a line of progress, and over a message and some lines of help.
func (l *Live) Draw(g *sim.Game, progress, message string, help ...string) {
	m := l.mine
	for y := 1; y <= m.Height(); y++ {
		first := m.Pos(1, y)
		row := l.board[l.cell(first):]
		for x, c := range g.Cells()[first:][:m.Width()] {
			row[x] = tileOf[c.Symbol()]
		}
	}
	l.gauges, l.end.outcome = l.gauges[:0], g.Outcome()
	l.readGauges(g)

	l.screen.Clear()
	columns, rows := l.screen.Size()
	plain, foot := tcell.StyleDefault, headRows+min(max(rows-headRows-1-len(help), 1), m.Height())
	x, y := m.XY(g.Robot())
	l.put(0, 0, columns, cli.Printable(l.Label), plain.Bold(true))
	l.put(0, 1, columns, fmt.Sprintf("%s  score %d  at %d,%d", progress, g.Score(), x, y), plain)
	l.put(0, 2, columns, l.supplies(), plain)
	l.drawBoard(&l.view, image.Rect(0, headRows, columns, foot))
	l.put(0, foot, columns, cli.Printable(message), plain.Bold(true))
	for i, line := range help {
		l.put(0, foot+1+i, columns, line, plain.Dim(true))
	}
	l.screen.Show()
}
