package grid

import (
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// Ground is one worker's game seen as a still picture, with the scratch memory for
// searching it. One goroutine owns it.
type Ground struct {
	*Terrain
	Game  *sim.Game
	Cells []sim.Cell // the game's
	Meter *job.Meter
	Field Field

	// Fence, while it is set, is wall to all ways and fills.
	Fence *Fence
	// Shut are the trampolines that no way takes.
	Shut Kinds
	// LeftOut, while it is set, are the beards that get no razor and the lambdas behind them.
	LeftOut CellSet
	// Exit is the lift or trampoline by which the robot is to leave, and which must not be buried.
	Exit sim.Pos

	stride sim.Pos
	filled []bool // by cell; all false between fills
	fill   []sim.Pos

	// What the last Search fixed.
	tolls     Tolls
	origin    sim.Pos
	shaveToll int
	dry, deep sim.Pos // the first cell above the water, and the first that a dive can come back from
}

// BytesPerCell is the memory that a Ground and its game take.
const BytesPerCell = 6

// NewGround returns the ground of g.
func NewGround(t *Terrain, g *sim.Game, meter *job.Meter) *Ground {
	return &Ground{
		Terrain: t, Game: g, Cells: g.Cells(), Meter: meter, stride: t.Stride(), Exit: t.Lift(),
		Field: Field{t: t, marks: make([]int32, t.Size())}, filled: make([]bool, t.Size()),
	}
}

// Search starts the field at from, directed at aim unless that is NoPos, with the
// water and the razors as they are now.
func (gr *Ground) Search(from, aim sim.Pos, tolls *Tolls) {
	level := min(gr.Game.WaterLevel(), gr.Height())
	gr.dry = sim.Pos(level+1) * gr.stride
	if gr.Divable() && (aim == sim.NoPos || min(from, aim) < gr.dry) {
		gr.dry = 0 // a dive is planned by its true length
	}
	gr.deep = sim.Pos(max(level+1-gr.Settings().Waterproof, 0)) * gr.stride
	gr.tolls, gr.origin, gr.shaveToll = *tolls, from, gr.ShaveToll()
	gr.Field.Begin(from, aim)
}

// SpreadFrom offers the cells to which the robot can move from p, which the field has just popped.
func (gr *Ground) SpreadFrom(p sim.Pos) {
	f := &gr.Field
	here := f.Distance(p)
	gr.Meter.Tick(2)
	if c := gr.Cells[p]; c.IsTrampoline() {
		f.offer(gr.Target(c), here, 0)
		return
	}
	for d, offset := range gr.Offsets {
		if toll := gr.toll(p, Direction(d)); toll != Blocked && p+offset >= gr.deep {
			f.offer(p+offset, here+1+toll, 1+toll+f.toward[d])
		}
	}
}

// SpreadTo offers the cells from which the robot can move to q, which the field has just popped.
func (gr *Ground) SpreadTo(q sim.Pos) {
	f, cells := &gr.Field, gr.Cells
	here := f.Distance(q)
	gr.Meter.Tick(2)
	if cells[q].IsTarget() {
		for _, p := range gr.Trampolines {
			if cells[p].IsTrampoline() && gr.Target(cells[p]) == q {
				f.offer(p, here, 0)
			}
		}
		return
	}
	for d, offset := range gr.Offsets {
		p := q + offset
		if c := cells[p]; c != sim.Robot && (c > sim.Beard && !c.IsTarget() || p < gr.deep) {
			continue
		}
		if known := f.Distance(p); known >= 0 && known <= here+1 {
			continue
		}
		if toll := gr.toll(p, Direction(d).Opposite()); toll != Blocked {
			f.offer(p, here+1+toll, 1+toll+f.toward[d])
		}
	}
}

// SpreadEitherWay is SpreadFrom with the costs of EitherWay.
func (gr *Ground) SpreadEitherWay(p sim.Pos) {
	f := &gr.Field
	here, leaving := f.Distance(p), 1+max(gr.halfToll(p), 0)
	gr.Meter.Tick(2)
	for d, offset := range gr.Offsets {
		q := p + offset
		if known := f.Distance(q); known >= 0 && known <= here+leaving {
			continue
		}
		if toll := gr.enteringToll(p, q); toll != Blocked {
			f.offer(q, here+leaving+toll, min(leaving+toll+f.toward[d], ringSize-1))
		}
	}
}

// EitherWay returns the steps from p to its neighbour q or back, as a tour counts them with the tolls
// of the last Search, or Blocked. It leaves out trampolines, and rocks that cannot simply be pushed.
func (gr *Ground) EitherWay(p, q sim.Pos) int {
	toll := gr.enteringToll(p, q)
	if toll == Blocked {
		return Blocked
	}
	return 1 + max(gr.halfToll(p), 0) + toll
}

// OffLimits reports whether what is at p is walled in, fenced off or left out.
func (gr *Ground) OffLimits(p sim.Pos) bool {
	return gr.WalledIn(p) || gr.Fenced(p) || gr.LeftOut.Has(p)
}

// Nearest returns the cell nearest to the robot that is wanted, or NoPos.
func (gr *Ground) Nearest(tolls *Tolls, wanted func(sim.Pos) bool) sim.Pos {
	gr.Search(gr.Game.Robot(), sim.NoPos, tolls)
	for p := gr.Field.Pop(); p != sim.NoPos && gr.Meter.Going(); p = gr.Field.Pop() {
		if wanted(p) {
			return p
		}
		gr.SpreadFrom(p)
	}
	return sim.NoPos
}
