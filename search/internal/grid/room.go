package grid

import (
	"github.com/lambdalifter/lifter/sim"
)

// Filled returns the cells that the last call of Roomy came to.
func (gr *Ground) Filled() []sim.Pos { return gr.fill }

// Roomy reports whether a robot at start could walk to enough cells without moving a
// rock, or to a way out: a trampoline, the open lift, or the robot itself.
func (gr *Ground) Roomy(start sim.Pos, enough int) (out bool) {
	const checkEvery = 4096
	cells, filled := gr.Cells, gr.filled
	fill := gr.fill[:0]
	fill = append(fill, start)
	filled[start] = true
	shaves := gr.Game.Razors() > 1 // one razor seldom cuts a way out
	head := 0
	for ; head < len(fill) && len(fill) < enough && !out; head++ {
		if head%checkEvery == checkEvery-1 && !gr.Meter.Going() {
			break
		}
		p := fill[head]
		for d, offset := range gr.Offsets {
			q := p + offset
			if filled[q] || gr.Fenced(q) || Direction(d) == Down && cells[p+gr.stride].IsRock() {
				continue
			}
			if c := cells[q]; c.IsOpen() || c == sim.Beard && shaves {
				filled[q] = true
				fill = append(fill, q)
			} else if c == sim.Robot || c == sim.OpenLift || c.IsTrampoline() {
				out = true
			}
		}
	}
	for _, p := range fill {
		filled[p] = false
	}
	gr.fill = fill
	gr.Meter.Tick(head + 1)
	return out || len(fill) >= enough
}

// Burial is what a rock at rest shuts in.
type Burial struct {
	Lambdas int
	Exit    bool
	Victim  sim.Pos // one of the lambdas
}

// pocketCells is the size from which a pocket is taken to have another way in.
const pocketCells = 16

// BurialBy returns what the rock at p shuts into small pockets.
func (gr *Ground) BurialBy(p sim.Pos) (b Burial) {
	cells, s := gr.Cells, gr.stride
	var open uint8
	for i, offset := range around(s) {
		if c := cells[p+offset]; (c.IsOpen() || c == sim.Robot) && !gr.Fenced(p+offset) {
			open |= 1 << i
		} else if p+offset == gr.Exit {
			b.Exit = !gr.exitClear()
		}
	}
	gr.Meter.Tick(1)
	if !parts[open] && cells[p-s] != sim.Lambda && cells[p-1] != sim.Lambda && cells[p+1] != sim.Lambda {
		return b
	}
	for _, offset := range gr.Offsets {
		if q := p + offset; !cells[q].IsOpen() || gr.Fenced(q) || gr.Roomy(q, pocketCells) {
			continue
		}
		for _, q := range gr.fill {
			if cells[q] == sim.Lambda {
				b.Lambdas, b.Victim = b.Lambdas+1, q
			} else if cells[q+s] == sim.HigherOrderRock {
				b.Lambdas++
			}
			if exit := gr.Exit; q == exit-1 || q == exit+1 || q == exit-s || q == exit+s {
				b.Exit = true
			}
		}
	}
	b.Exit = b.Exit && !gr.exitClear()
	return b
}

// exitClear reports whether the exit can be walked to from some way off.
func (gr *Ground) exitClear() bool {
	if gr.Exit == sim.NoPos {
		return true
	}
	for _, offset := range gr.Offsets {
		p := gr.Exit + offset
		if c := gr.Cells[p]; c == sim.Robot || c.IsOpen() && gr.Roomy(p, pocketCells) {
			return true
		}
	}
	return false
}

// parts tells whether a blocked cell parts its open sides. The index has a bit for
// each open neighbour, going round from a side.
var parts = func() (table [256]bool) {
	for open := range table {
		groups := 0
		for side := 0; side < 8; side += 2 {
			corner, nextSide := side+1, (side+2)%8
			if open>>side&1 != 0 && open>>corner&(open>>nextSide)&1 == 0 {
				groups++
			}
		}
		table[open] = groups > 1
	}
	return table
}()

// Landing returns where the higher-order rock went that changes[n] removes, or NoPos if it was destroyed.
func Landing(changes []sim.Change, n int) sim.Pos {
	if changes[n].New == sim.Robot {
		return changes[0].Pos // pushed
	}
	if n+1 < len(changes) && (changes[n+1].New == sim.Lambda || changes[n+1].New == sim.HigherOrderRock) {
		return changes[n+1].Pos
	}
	return sim.NoPos
}

// NearRock reports whether emptying p can let a rock move.
func (gr *Ground) NearRock(p sim.Pos) bool {
	c, above := gr.Cells, p+gr.stride
	return c[p-1].IsRock() || c[p+1].IsRock() || c[above].IsRock() || c[above-1].IsRock() || c[above+1].IsRock()
}

// Catches reports whether a rock falls into p once that is empty, or slides in if the cell above is too.
func (gr *Ground) Catches(p sim.Pos) bool {
	c, above := gr.Cells, p+gr.stride
	return c[above].IsRock() || c[above].IsOpen() &&
		(c[above-1].IsRock() && (c[p-1].IsRock() || c[p-1] == sim.Lambda) || c[above+1].IsRock() && c[p+1].IsRock())
}

// Closes reports whether a rock comes to block the way between two neighbours once the robot has walked it.
func (gr *Ground) Closes(p, q sim.Pos) bool {
	closes := func(p, other sim.Pos) bool {
		above := p + gr.stride
		return (above == other || gr.Cells[above] != sim.Earth && gr.Cells[above] != sim.Lambda) && gr.Catches(p)
	}
	return closes(p, q) || closes(q, p)
}

// NextLambdas returns the steps from the robot to the two nearest lambdas that it can walk
// to without moving a rock or diving. It looks at no more than limit cells, and takes a
// lambda that it does not find to lie just beyond them. If it runs out of cells
// first, the robot is shut in and roomy is false.
func (gr *Ground) NextLambdas(limit int) (first, second int, roomy bool) {
	const beyond = 2 // steps
	cells, filled, g := gr.Cells, gr.filled, gr.Game
	deep := sim.Pos(min(max(g.WaterLevel()+1-g.Air()/2, 0), gr.Row(g.Robot()))) * gr.stride
	fill := gr.fill[:0]
	fill = append(fill, g.Robot())
	filled[g.Robot()] = true
	head, steps, ringEnd := 0, 1, 1
	for ; head < len(fill) && len(fill) < limit && second == 0; head++ {
		if head == ringEnd {
			steps, ringEnd = steps+1, len(fill)
		}
		p := fill[head]
		for d, offset := range gr.Offsets {
			q := p + offset
			if !cells[q].IsOpen() || filled[q] || q < deep || Direction(d) == Down && cells[p+gr.stride].IsRock() {
				continue
			}
			filled[q], fill = true, append(fill, q)
			if cells[q] == sim.Lambda {
				if first == 0 {
					first = steps
				} else {
					second = steps
				}
			}
		}
	}
	for _, p := range fill {
		filled[p] = false
	}
	gr.fill = fill
	gr.Meter.Tick(head)
	roomy = second != 0 || len(fill) >= limit
	if second == 0 {
		if second = steps + beyond; first == 0 {
			first = second
		}
	}
	return first, second, roomy
}
