package region

import (
	"bytes"
	"fmt"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

// Crossing is the task of taking all that is in some cells, from one of them to a cell beside them.
type Crossing struct {
	Cells    []sim.Pos
	From, To sim.Pos
}

// Crossings returns the ways to clear the room that begin at one of its doors: through it if it has another, and back out.
func (r *Room) Crossings(door int) []Crossing {
	in := r.Doors[door]
	back := Crossing{r.Cells, in.Cell, in.Outside}
	if len(r.Doors) == 1 {
		return []Crossing{back}
	}
	return []Crossing{{r.Cells, in.Cell, r.Doors[1-door].Outside}, back}
}

// CutOut returns the text of a small mine that is the crossing as it stands in gr, with the lift at its
// end. Rooms that are alike give the same text. It cannot say when the water next rises or the beards grow.
func (c Crossing) CutOut(gr *grid.Ground) string {
	left, bottom := gr.XY(c.To)
	right, top := left, bottom
	for _, p := range c.Cells {
		x, y := gr.XY(p)
		left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
	}
	// The margin of wall lengthens the game, which lasts as many steps as the mine has cells.
	const margin = 2
	width := right - left + 1 + margin
	text := bytes.Repeat(append(bytes.Repeat([]byte{sim.Wall.Symbol()}, width), '\n'), top-bottom+1+margin)
	draw := func(p sim.Pos, cell sim.Cell) {
		x, y := gr.XY(p)
		text[(top+margin-y)*(width+1)+x-left] = cell.Symbol()
	}
	bearded := false
	for _, p := range c.Cells {
		cell := gr.Cells[p]
		if bearded = bearded || cell == sim.Beard; cell == sim.Robot {
			cell = sim.Empty
		}
		draw(p, cell)
	}
	draw(c.From, sim.Robot)
	draw(c.To, sim.ClosedLift)
	gr.Meter.Tick(len(c.Cells))

	s, water := gr.Settings(), gr.Game.WaterLevel()+1-bottom
	text = append(text, '\n')
	if water > 0 || gr.Floods() && -water <= len(c.Cells)/s.Flooding {
		text = fmt.Appendf(text, "Water %d\nFlooding %d\nWaterproof %d\n", max(water, 0), s.Flooding, s.Waterproof)
	}
	if bearded {
		text = fmt.Appendf(text, "Growth %d\nRazors %d\n", s.Growth, gr.Game.Razors())
	}
	return string(text)
}
