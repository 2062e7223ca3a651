package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/region"
	"github.com/lambdalifter/lifter/sim"
)

// beginStage decides from where the robot is which jumps it must not take yet, and by which it is to leave.
func (b *builder) beginStage() {
	gr := b.ground
	b.stage = b.trail.mine.jumps.Stage(gr)
	gr.Shut, gr.Exit = b.stage.Shut, gr.Lift()
	if len(b.stage.Onward) > 0 {
		at := slices.IndexFunc(gr.Trampolines, func(p sim.Pos) bool {
			return b.stage.Onward[0].Trampolines.Has(gr.Cells[p]) && b.besideExit(p) != sim.NoPos
		})
		gr.Exit = gr.Trampolines[max(at, 0)]
	}
}

// mindJumps begins a new stage if a leg has taken a jump, or one has been taken back.
func (b *builder) mindJumps() {
	if b.stage.Over(b.trail.game) {
		b.beginStage()
	}
}

// besideExit returns an open cell of the stage next to a lift or trampoline, or NoPos.
func (b *builder) besideExit(exit sim.Pos) sim.Pos {
	for _, offset := range b.ground.Offsets {
		if p := exit + offset; exit != sim.NoPos && (b.ground.Cells[p].IsOpen() || p == b.trail.game.Robot()) && b.stage.Holds(p) {
			return p
		}
	}
	return sim.NoPos
}

// crossStage clears a stage that is as small as a room with the searches for small mines, and leaves it. It reports whether it could.
func (b *builder) crossStage() bool {
	t, gr := b.trail, b.ground
	if t.mine.jumps == nil || len(b.stage.Onward) == 0 && len(t.steps) == 0 {
		return false
	}
	leads := func(c sim.Cell) bool { return c == sim.ClosedLift || c == sim.OpenLift }
	if len(b.stage.Onward) > 0 {
		leads = b.stage.Onward[0].Trampolines.Has
	}
	c, ok := region.RoomAround(gr, t.game.Robot(), leads)
	if !ok {
		return false
	}
	route := b.solver.solve(c.CutOut(gr), 1)
	if route == nil {
		b.unsolved = true
		return false
	}
	return t.cross(c, route)
}

// jumpOn takes the best of the jumps that pay, and reports whether it could.
func (b *builder) jumpOn() bool {
	t, gr := b.trail, b.ground
	e := t.mine.tune.thorough
	e.detour = grid.Far
	for _, on := range b.stage.Onward {
		gr.Shut = b.stage.Shut &^ on.Trampolines
		for legs := 0; legs <= exitRetreat && t.playing(); legs = 2*legs + 1 {
			var u undone
			t.trim()
			t.unwind(&u, min(legs, len(t.steps)-t.floor))
			if b.follower.fetcher.goTo(on.Target, e) == reached {
				return true
			}
			t.redo(&u)
		}
	}
	return false
}
