package grid

import (
	"math"

	"github.com/lambdalifter/lifter/sim"
)

// Forecast says when beards that a search holds still would have grown into each cell,
// if nothing else moved. The zero value is ready for Make.
type Forecast struct {
	generation []uint8 // by cell: the growth after which it is beard, counted from 1; 0 is never
	period     int
	past       int // growths before the forecast was made
}

// Make forecasts the growth of the beards at the positions that near rejects.
func (f *Forecast) Make(gr *Ground, near func(sim.Pos) bool) {
	if !gr.Growing() {
		return
	}
	f.generation = append(f.generation[:0], make([]uint8, gr.Size())...)
	f.period = gr.Settings().Growth
	f.past = gr.Game.Steps() / f.period
	todo := gr.fill[:0]
	for p, c := range gr.Cells {
		if c == sim.Beard && !near(sim.Pos(p)) {
			todo = append(todo, sim.Pos(p))
		}
	}
	for head := 0; head < len(todo) && f.generation[todo[head]] < math.MaxUint8; head++ {
		for _, offset := range around(gr.stride) {
			if q := todo[head] + offset; gr.Cells[q] == sim.Empty && f.generation[q] == 0 {
				f.generation[q], todo = f.generation[todo[head]]+1, append(todo, q)
			}
		}
	}
	gr.fill = todo
	gr.Meter.Tick(gr.Size()/16 + len(todo))
}

// Overgrown reports whether p should be beard by a step.
func (f *Forecast) Overgrown(p sim.Pos, step int) bool {
	return f.generation != nil && f.generation[p] != 0 && int(f.generation[p]) <= step/f.period-f.past
}
