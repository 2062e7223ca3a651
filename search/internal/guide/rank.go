package guide

import (
	"math"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/treebeam"
	"github.com/lambdalifter/lifter/sim"
)

// unit is the rank of one step.
const unit = 10

const (
	maxChoices = 5 // sites that a state may go to next
	razorWorth = 4 // steps
	never      = math.MaxInt32 / 1024
)

// outlook is what remains of the window once a set of its sites is taken.
type outlook struct {
	taken, window uint32
	stop          int32 // the cost of taking no more
	count         int32
	choices       [maxChoices]choice
}

// choice is a site to go to next, with the steps from there to the end of the window.
type choice struct{ slot, rest int32 }

// notes are what the ranker keeps of a state.
type notes struct {
	harm   int32   // what its moves of rocks may cost later, less what it has found by the way
	left   int32   // steps to the end of the window
	target sim.Pos // a higher-order rock that it has moved, or the lambda that came out
}

type state = treebeam.State[notes]

// ranker ranks a state by its steps, the steps that are left along the window, and the harm that it has done.
type ranker struct {
	window *window
	ground *grid.Ground
	Request

	burial, early, obstacle int32 // the weights

	serial   uint32 // of the window
	outlooks [1 << 9]outlook
}

// worth returns the most steps that a site is worth.
func (r *ranker) worth(slot int32) int32 {
	switch r.window.kinds[slot] {
	case sim.Razor:
		return razorWorth
	case sim.OpenLift:
		return never / maxSlots
	}
	return r.Price
}

// outlook returns the best ways on. They follow the order, but may first go past a
// few sites, and then either fetch those from further on or give them up.
func (r *ranker) outlook(taken uint32) *outlook {
	const furthestReturn = 10
	o := &r.outlooks[taken*0x9E3779B1>>23]
	if o.taken == taken && o.window == r.serial {
		return o
	}
	*o = outlook{taken: taken, window: r.serial}
	w := r.window
	var slots, rests [maxSlots]int32
	left := slots[:0]
	for _, slot := range w.order {
		if taken>>slot&1 == 0 {
			left, o.stop = append(left, slot), o.stop+r.worth(slot)
		}
	}
	if !w.open && taken>>w.order[len(w.order)-1]&1 == 0 {
		o.stop = never
	}
	for i := len(left) - 2; i >= 0; i-- {
		rests[i] = rests[i+1] + w.between[left[i]][left[i+1]]
	}
	var forward, backward, given int32 // of the sites gone past
	for i, slot := range left[:min(len(left), maxChoices)] {
		extra := given
		if i > 0 {
			first, last := left[0], left[i-1]
			for k := i; k < min(len(left)-1, i+furthestReturn); k++ {
				from, to := &w.between[left[k]], left[k+1]
				extra = min(extra, min(from[first]+forward+w.between[last][to], from[last]+backward+w.between[first][to])-from[to])
			}
			forward, backward = forward+w.between[last][slot], backward+w.between[slot][last]
		}
		given += r.worth(slot)
		o.choices[i] = choice{slot, rests[i] + extra}
		o.count++
	}
	r.ground.Meter.Tick(12)
	return o
}

// remaining returns the steps from p to the end of the window, or never if p is too far from its sites.
func (r *ranker) remaining(p sim.Pos, taken uint32) int32 {
	o, row := r.outlook(taken), r.window.at(p)
	least := o.stop
	for _, c := range o.choices[:o.count] {
		if d := row.to[c.slot]; d != unknown {
			least = min(least, int32(d)+c.rest)
		}
	}
	return least
}

func (r *ranker) Guess(parent *state, p sim.Pos) int32 {
	cells, n := r.ground.Cells, &parent.Notes
	if cells[p] == sim.Lambda || n.target != sim.NoPos || cells[parent.Robot+r.ground.Offsets[grid.Up]] == sim.HigherOrderRock {
		return math.MinInt32
	}
	return parent.Rank + unit*(1+min(r.remaining(p, parent.Taken)-n.left, 1))
}

func (r *ranker) Rank(s *state) bool {
	gr, g, n := r.ground, r.ground.Game, &s.Notes
	if gr.Breached() || g.WaterLevel() > 0 && g.WaterLevel()-gr.Row(s.Robot) > g.Air() {
		return false
	}
	slot := r.window.at(s.Robot).slot
	if slot != noSlot {
		s.Taken |= 1 << slot
	}
	changes := g.Changes()
	for i, c := range changes {
		if c.Old == sim.HigherOrderRock {
			r.track(s, c.Pos, grid.Landing(changes, i))
		}
		if c.New.IsRock() {
			n.harm += r.harmOf(c.Pos)
		} else if c.New == sim.Robot && c.Old == sim.Lambda {
			r.collect(n, c.Pos, slot)
		}
	}
	if len(changes) > 0 && changes[0].Old == sim.Beard {
		n.harm += unit * razorWorth
	}

	left := r.remaining(s.Robot, s.Taken)
	if n.target != sim.NoPos {
		const breaking = 3 // steps
		fetch := int32(gr.Apart(s.Robot, n.target)) + r.remaining(n.target, s.Taken)
		if gr.Cells[n.target] == sim.HigherOrderRock {
			fetch += breaking
		}
		left = min(fetch, left+r.Price)
	}
	if left >= never {
		left = n.left + 1
	}
	n.left, s.Rank = left, n.harm+unit*(int32(g.Steps())+left)
	return g.Outcome() != sim.Playing || !r.finished(s) || gr.Roomy(s.Robot, r.Room)
}

// finished reports whether s has come to the end of the window.
func (r *ranker) finished(s *state) bool {
	return s.Notes.target == sim.NoPos && s.Notes.left == r.outlook(s.Taken).stop
}

// collect accounts for the lambda at p, which is the site in slot unless that is noSlot.
func (r *ranker) collect(n *notes, p sim.Pos, slot int8) {
	switch {
	case p == n.target:
		n.target = sim.NoPos
	case slot != noSlot:
	case r.Planned(p):
		n.harm -= r.early
	default:
		n.harm -= unit * r.Price
	}
}

// track follows a higher-order rock from one cell to another, or to NoPos if it is destroyed.
func (r *ranker) track(s *state, from, to sim.Pos) {
	n := &s.Notes
	if slot := r.window.at(from).slot; slot != noSlot && r.window.kinds[slot] == sim.HigherOrderRock {
		s.Taken |= 1 << slot
	}
	if n.target != from && n.target != sim.NoPos {
		n.harm += unit * r.Price // which collecting the older one pays back
	}
	if n.target = to; to == sim.NoPos {
		n.harm += unit * r.Price
	}
}

// harmOf returns what a rock that has moved to p may cost later.
func (r *ranker) harmOf(p sim.Pos) int32 {
	gr := r.ground
	if !gr.Cells[p].IsRock() || gr.Cells[p+gr.Offsets[grid.Down]] == sim.Empty {
		return 0
	}
	b := gr.BurialBy(p)
	if b.Exit && r.Price > sim.AbortPoints {
		b.Lambdas++
	}
	harm := r.burial * int32(b.Lambdas) * r.Price / sim.AbortPoints
	if r.Later(p) {
		harm += r.obstacle
	}
	return harm
}
