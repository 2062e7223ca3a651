// Package grid answers questions about a mine as if it stood still: how far one cell
// is from another, how much room the robot has, and which cells keep the beards in.
//
// The answers are estimates. Rocks fall as the robot digs, so a way may close or
// open before the robot gets there. Searches use them to choose what to try, and
// leave it to the simulator to say what happens.
package grid

import "github.com/lambdalifter/lifter/sim"

// Direction is a move to a neighbouring cell. The order is that of job.Moves.
type Direction int

// The directions.
const (
	Left Direction = iota
	Right
	Up
	Down
	Directions
)

// Opposite returns the move that takes d back.
func (d Direction) Opposite() Direction { return d ^ 1 }

// Terrain is what never changes about a mine. Workers share it.
type Terrain struct {
	*sim.Map
	Offsets     [Directions]sim.Pos
	Trampolines []sim.Pos
	Bearded     bool
	Cramped     bool // so much is wall that straight lines say little about walks
	Winnable    bool // walls alone do not rule out a win
	Space       int  // cells that walls do not shut off

	inside  CellSet  // what walls do not shut off
	detours []uint16 // by wet cell, if the mine is Divable; see Ascent
}

// NewTerrain surveys the mine of g. It gives up, with a part of the answer, once done reports true.
func NewTerrain(g *sim.Game, done func() bool) *Terrain {
	m := g.Map()
	t := &Terrain{Map: m, Offsets: [...]sim.Pos{Left: -1, Right: 1, Up: m.Stride(), Down: -m.Stride()}}
	walls := m.Width()*m.Height() - m.Size() // the border does not count
	for p, c := range g.Cells() {
		switch {
		case c == sim.Wall:
			walls++
		case c == sim.Beard:
			t.Bearded = true
		case c.IsTrampoline():
			t.Trampolines = append(t.Trampolines, sim.Pos(p))
		}
	}
	t.Cramped = walls > m.Width()*m.Height()/3
	t.findWalledIn(g, done)
	t.findDetours(g)
	return t
}

// findWalledIn fills outwards from the robot through everything but walls.
func (t *Terrain) findWalledIn(g *sim.Game, done func() bool) {
	const checkEvery = 1 << 16
	t.inside = NewCellSet(t.Map)
	lambdas, lift := g.Collected(), false
	var next []sim.Pos
	for front := []sim.Pos{g.Robot()}; len(front) > 0; front, next = next, front[:0] {
		for _, p := range front {
			if t.Space++; t.Space%checkEvery == 0 && done() {
				return
			}
			for _, d := range t.Offsets {
				q := p + d
				c := g.At(q)
				if c == sim.Wall || !t.WalledIn(q) {
					continue
				}
				t.inside.Add(q)
				switch {
				case c == sim.Lambda || c == sim.HigherOrderRock:
					lambdas++
				case c.IsTrampoline():
					next = append(next, t.Target(c))
				case q == t.Lift():
					lift = true
					continue
				}
				next = append(next, q)
			}
		}
	}
	t.Winnable = lift && lambdas == t.Lambdas()
}

// WalledIn reports whether walls alone keep the robot from p.
func (t *Terrain) WalledIn(p sim.Pos) bool { return !t.inside.Has(p) }

// Growing reports whether beards grow fast enough to matter.
func (t *Terrain) Growing() bool {
	const slowGrowth = 1000 // steps
	return t.Map.Growing() && t.Settings().Growth < slowGrowth
}

// Floods reports whether the water rises.
func (t *Terrain) Floods() bool { return t.Settings().Flooding > 0 }

// Row returns the row of p, from 1 at the bottom.
func (t *Terrain) Row(p sim.Pos) int { return int(uint32(p) / uint32(t.Stride())) }

// Apart returns the steps between two cells if nothing is in the way.
func (t *Terrain) Apart(a, b sim.Pos) int {
	rows := t.Row(a) - t.Row(b)
	columns := int(a-b) - rows*int(t.Stride())
	return max(rows, -rows) + max(columns, -columns)
}

// Scramble spreads the bits of n for use in a hash table.
func Scramble(n uint32) uint32 {
	n = (n ^ n>>16) * 0x7feb352d
	n = (n ^ n>>15) * 0x846ca68b
	return n ^ n>>16
}
