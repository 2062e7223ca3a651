package grid

import (
	"math"

	"github.com/lambdalifter/lifter/sim"
)

// longDive is the air from which a dive can take in more than what lies just under the surface.
const longDive = 20

// Divable reports whether the robot has long dives in water that rises by at most a row during one.
func (t *Terrain) Divable() bool { return t.detours != nil }

// findDetours measures by how many steps the way up from each wet cell of g is longer than its depth.
func (t *Terrain) findDetours(g *sim.Game) {
	s, level := t.Settings(), g.WaterLevel()
	if level == 0 || level >= t.Height() || s.Waterproof < longDive || s.Flooding > 0 && s.Flooding < s.Waterproof {
		return
	}
	dry := t.Pos(0, level+1)
	t.detours = make([]uint16, dry)
	passable := func(p sim.Pos) bool { return g.At(p).IsOpen() || p == g.Robot() }
	seen := NewCellSet(t.Map)
	var front, next []sim.Pos
	for p := dry; p < dry+t.Stride(); p++ {
		if passable(p) {
			front = append(front, p)
		}
	}
	for steps := 1; len(front) > 0; steps, front, next = steps+1, next, front[:0] {
		for _, p := range front {
			for _, offset := range t.Offsets {
				if q := p + offset; q < dry && !seen.Has(q) {
					seen.Add(q)
					t.detours[q] = uint16(min(steps-(level+1-t.Row(q)), math.MaxUint16))
					if passable(q) {
						next = append(next, q)
					}
				}
			}
		}
	}
}

// Ascent returns about how many steps it takes from p to get out of the water.
func (gr *Ground) Ascent(p sim.Pos) int {
	depth := max(gr.Game.WaterLevel()+1-gr.Row(p), 0)
	if int(p) < len(gr.detours) {
		return depth + int(gr.detours[p])
	}
	return depth
}

// Surface returns where a shortest ascent from p ends, as near to toward as such an ascent can.
func (gr *Ground) Surface(p, toward sim.Pos) sim.Pos {
	for left := gr.Ascent(p); left > 0; left = gr.Ascent(p) {
		best := sim.NoPos
		for _, offset := range gr.Offsets {
			q := p + offset
			if c := gr.Cells[q]; (c.IsOpen() || c == sim.Robot) && gr.Ascent(q) < left &&
				(best == sim.NoPos || gr.Apart(q, toward) < gr.Apart(best, toward)) {
				best = q
			}
		}
		if gr.Meter.Tick(2); best == sim.NoPos { // a rock has fallen into the way
			return gr.surfaceNear(p)
		}
		p = best
	}
	return p
}

// surfaceNear returns the open cell just above the water that is nearest to straight above p, or NoPos.
func (gr *Ground) surfaceNear(p sim.Pos) sim.Pos {
	column, _ := gr.XY(p)
	row := min(gr.Game.WaterLevel()+1, gr.Height())
	for aside := range gr.Width() {
		for _, x := range [...]int{max(column-aside, 0), min(column+aside, gr.Width())} {
			if q := gr.Pos(x, row); gr.Cells[q].IsOpen() {
				return q
			}
		}
	}
	return sim.NoPos
}

// AirMargin returns the air that an ascent should leave. Where it has been measured, it may use the last.
func (t *Terrain) AirMargin() int {
	const guessed = 2
	if t.Divable() && !t.Floods() {
		return -1 // the last step of an ascent ends in the air
	}
	return guessed
}
