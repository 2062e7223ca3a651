package beam

import (
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// cellKinds is the size of a table by sim.Cell. It is a power of two, so that
// cellMask spares the bounds check.
const (
	cellKinds = 32
	cellMask  = cellKinds - 1
)

// features are what ranking and the caps need to know of a grid, relative to
// the start of the pass. A step updates them from its changes.
type features struct {
	goals   uint64 // hash of the goals and trampolines left
	rocks   uint64 // hash of rocks and beards, and in some passes of earth dug next to rocks
	jumps   uint32 // hash of the trampolines used
	content int32  // the cost of the cells
	visited uint8  // a bit for each waypoint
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

var kinds = func() (table [cellKinds]kind) {
	for c := range table {
		switch cell := sim.Cell(c); {
		case cell == sim.Lambda, cell == sim.Razor:
			table[c] = kind{goals: pickupKey, events: goalsMoved}
		case cell == sim.HigherOrderRock:
			table[c] = kind{rocks: higherOrderKey, rock: 1, events: goalsMoved | wayChanged}
		case cell == sim.Rock:
			table[c] = kind{rocks: rockKey, rock: 1, events: wayChanged}
		case cell == sim.Beard:
			table[c] = kind{rocks: beardKey, events: wayChanged}
		case cell.IsTarget():
			table[c] = kind{goals: targetKey, events: goalsMoved | wayChanged}
		}
	}
	return table
}()

// What a position's key is multiplied by, so that different things there hash differently.
const (
	pickupKey      = 1 // a lambda or a razor
	targetKey      = 3
	rockKey        = 3
	beardKey       = 5
	higherOrderKey = 7
	dugKey         = 9
	robotKey       = 11
	spliceKey      = 13
)

// tracker keeps features up to date with the steps of a game.
type tracker struct {
	game      *sim.Game
	meter     *job.Meter
	costs     *costs
	keys      []uint64 // random, by position
	digKey    uint64   // dugKey when digging next to a rock changes the hash of rocks, or else 0
	waypoints waypoints
}

// step plays a move, and charges for what it moves.
func (t *tracker) step(move sim.Move) {
	t.game.Step(move)
	t.meter.Tick(ticksPerChange * len(t.game.Changes()))
}

// update changes f by the last step of the game.
func (t *tracker) update(f *features) (happened events) {
	for _, c := range t.game.Changes() {
		if c.Old == sim.Robot {
			continue
		}
		key := t.keys[c.Pos]
		if c.Old <= sim.Earth && c.New == sim.Robot {
			if c.Old == sim.Earth && nearRock(t.game, c.Pos) {
				f.rocks += key * t.digKey
				f.content += t.costs.dig[c.Pos]
			}
			for kind, p := range &t.waypoints {
				if c.Pos == p && f.visited>>kind&1 == 0 {
					f.visited |= 1 << kind
					happened |= goalsMoved
				}
			}
			continue
		}
		was, is := &kinds[c.Old&cellMask], &kinds[c.New&cellMask]
		f.goals += key * (is.goals - was.goals)
		f.rocks += key * (is.rocks - was.rocks)
		f.content += t.costs.cell[c.New&cellMask] - t.costs.cell[c.Old&cellMask] + t.costs.rock[c.Pos]*(is.rock-was.rock)
		if c.Old.IsTarget() {
			f.jumps += uint32(key)
		}
		happened |= was.events | is.events
	}
	return happened
}

// nearRock reports whether emptying p could help a rock to slide or be pushed.
func nearRock(g *sim.Game, p sim.Pos) bool {
	cells, up := g.Cells(), p+g.Map().Stride()
	return cells[p-1].IsRock() || cells[p+1].IsRock() || cells[up-1].IsRock() || cells[up+1].IsRock()
}
