package beam

import "github.com/lambdalifter/lifter/sim"

// features are what ranking and the caps need to know of a grid, relative to
// the start of the pass. A step updates them from its changes.
type features struct {
	goals   uint64 // hash of the goals and trampolines left
	rocks   uint64 // hash of rocks and beards, and in some passes of earth dug next to rocks
	jumps   uint32 // hash of the trampolines used
	content int32  // the cost of the cells
	done    uint8  // a bit for each errand
}

// events are the kinds of change in a step that need more than new features.
type events uint8

const (
	goalsMoved events = 1 << iota // the tour must follow
	wayChanged                    // a new survey is due
)

// kind says how a cell counts in the features: what its position's key is multiplied by.
type kind struct {
	goals, rocks uint64
	rock         int32 // 1 for a rock
	events       events
}

var kinds = func() (table [32]kind) {
	for c := range table {
		switch cell := sim.Cell(c); {
		case cell == sim.Lambda, cell == sim.Razor:
			table[c] = kind{goals: 1, events: goalsMoved}
		case cell == sim.HigherOrderRock:
			table[c] = kind{rocks: 7, rock: 1, events: goalsMoved | wayChanged}
		case cell == sim.Rock:
			table[c] = kind{rocks: 3, rock: 1, events: wayChanged}
		case cell == sim.Beard:
			table[c] = kind{rocks: 5, events: wayChanged}
		case cell.IsTarget():
			table[c] = kind{goals: 3, events: goalsMoved | wayChanged}
		}
	}
	return table
}()

// More multipliers of a position's key, for uses besides the kinds of cell.
const (
	dugKey    = 9
	robotKey  = 11
	spliceKey = 13
)

// update changes f by the last step of the game.
func (b *searcher) update(f *features) (happened events) {
	for _, c := range b.g.Changes() {
		if c.Old == sim.Robot {
			continue
		}
		key := b.keys[c.Pos]
		if c.Old <= sim.Earth && c.New == sim.Robot {
			if c.Old == sim.Earth && b.nearRock(c.Pos) {
				f.rocks += key * b.digKey
				f.content += b.digCost[c.Pos]
			}
			for kind, p := range &b.errands {
				if c.Pos == p && f.done>>kind&1 == 0 {
					f.done |= 1 << kind
					happened |= goalsMoved
				}
			}
			continue
		}
		was, is := &kinds[c.Old&31], &kinds[c.New&31]
		f.goals += key * (is.goals - was.goals)
		f.rocks += key * (is.rocks - was.rocks)
		f.content += b.cellCost[c.New&31] - b.cellCost[c.Old&31] + b.rockCost[c.Pos]*(is.rock-was.rock)
		if c.Old.IsTarget() {
			f.jumps += uint32(key)
		}
		happened |= was.events | is.events
	}
	return happened
}

// nearRock reports whether emptying p could help a rock to slide or be pushed.
func (b *searcher) nearRock(p sim.Pos) bool {
	cells, up := b.g.Cells(), p+b.m.Stride()
	return cells[p-1].IsRock() || cells[p+1].IsRock() || cells[up-1].IsRock() || cells[up+1].IsRock()
}
