package beam

import (
	"math"
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// maxOpenings is how many goals a tour considers as the next one.
const maxOpenings = 10

// goal is a cell to visit: a lambda, a higher-order rock or a razor.
type goal struct {
	pos   sim.Pos
	field heuristic.Field
	// Whether, to start here, the goals before this one are best walked
	// backwards; otherwise they keep their order.
	reverses bool
}

// opening is one way to begin: the goal to go for, and the cost from there on.
type opening struct {
	field heuristic.Field
	rest  int32
}

// tour is an order in which to visit the remaining goals and then the lift. Its
// length estimates the steps that are left.
//
// A tour is not solved again for each state. It is inherited, and bends when
// the robot takes a goal out of turn: that goal moves to the front, alone or by
// reversing the stretch before it. So a search stays near the order it was
// given, and other orders need other searches.
//
// The zero value is ready for Plan or CopyFrom.
type tour struct {
	d     *heuristic.Distances
	goals []goal    // those within reach, in order
	cells []sim.Pos // the same, followed by those out of reach
	lift  sim.Pos
	used  heuristic.PortalSet
	end   heuristic.Field

	openings [maxOpenings]opening
	choices  int
}

// Plan starts a tour of the goals in the given order. Call Open before Estimate.
func (t *tour) Plan(d *heuristic.Distances, g *sim.Game, goals []sim.Pos, toLift bool) {
	t.d, t.lift, t.used = d, g.Map().Lift(), d.Used(g)
	t.cells = append(t.cells[:0], goals...)
	t.goals = t.goals[:0]
	for _, p := range goals {
		t.goals = append(t.goals, goal{pos: p, field: d.To(p, t.used)})
	}
	t.aim(toLift)
}

func (t *tour) aim(toLift bool) {
	t.end = heuristic.Anywhere
	if toLift {
		t.end = t.d.To(t.lift, t.used)
	}
}

// CopyFrom makes t an independent copy of other.
func (t *tour) CopyFrom(other *tour) {
	goals, cells := t.goals[:0], t.cells[:0]
	goals, cells = append(goals, other.goals...), append(cells, other.cells...)
	*t = *other
	t.goals, t.cells = goals, cells
}

// Goals returns the goals in order, those out of reach last. The caller must not change it.
func (t *tour) Goals() []sim.Pos { return t.cells }

// Follow updates the tour for the step that g has just taken: goals taken,
// higher-order rocks moved or lost, and trampolines used.
func (t *tour) Follow(g *sim.Game) {
	for _, c := range g.Changes() {
		switch {
		case c.Old.IsTarget():
			t.used = t.d.Used(g)
			for i := range t.goals {
				t.goals[i].field = t.d.To(t.goals[i].pos, t.used)
			}
			t.aim(t.end != heuristic.Anywhere)
		case c.New == sim.Robot && c.Old != sim.HigherOrderRock:
			t.take(c.Pos)
		}
	}
	for _, c := range g.Changes() {
		if c.Old != sim.HigherOrderRock || isPrize(g.At(c.Pos)) {
			continue
		}
		if i := slices.Index(t.cells, c.Pos); i >= 0 {
			t.move(i, successor(g, c.Pos, t.cells))
		}
	}
}

func isPrize(c sim.Cell) bool { return c == sim.Lambda || c == sim.HigherOrderRock }

// successor returns where the last step of g took the higher-order rock that
// was at p, whole or broken, or sim.NoPos if it was lost in a merge. Cells in
// taken are known to hold other goals.
func successor(g *sim.Game, p sim.Pos, taken []sim.Pos) sim.Pos {
	below := p - g.Map().Stride()
	for _, c := range g.Changes() {
		near := c.Pos >= below-2 && c.Pos <= below+2 || c.Pos == p-1 || c.Pos == p+1
		if near && isPrize(c.New) && isPrize(g.At(c.Pos)) && !slices.Contains(taken, c.Pos) {
			return c.Pos
		}
	}
	return sim.NoPos
}

func (t *tour) take(p sim.Pos) {
	i := slices.Index(t.cells, p)
	if i < 0 {
		return
	}
	if i < len(t.goals) && t.goals[i].reverses {
		slices.Reverse(t.goals[:i])
		slices.Reverse(t.cells[:i])
	}
	t.move(i, sim.NoPos)
}

// move puts goal i at another cell, or drops it.
func (t *tour) move(i int, to sim.Pos) {
	if to == sim.NoPos {
		t.cells = slices.Delete(t.cells, i, i+1)
		if i < len(t.goals) {
			t.goals = slices.Delete(t.goals, i, i+1)
		}
		return
	}
	t.cells[i] = to
	if i < len(t.goals) {
		t.goals[i].pos, t.goals[i].field = to, t.d.To(to, t.used)
	}
}

// Skips reports whether the tour already leaves out exactly these goals, and ends as asked.
func (t *tour) Skips(lost []sim.Pos, toLift bool) bool {
	skipped := t.cells[len(t.goals):]
	if len(lost) != len(skipped) || toLift != (t.end != heuristic.Anywhere) {
		return false
	}
	for _, p := range lost {
		if !slices.Contains(skipped, p) {
			return false
		}
	}
	return true
}

// Skip leaves out the lost goals, and takes back in those that no longer are,
// each where it adds least.
func (t *tour) Skip(robot sim.Pos, lost []sim.Pos, toLift bool) {
	t.aim(toLift)
	skipped := t.cells[len(t.goals):]
	t.goals = slices.DeleteFunc(t.goals, func(g goal) bool { return slices.Contains(lost, g.pos) })
	for _, p := range skipped {
		if !slices.Contains(lost, p) {
			t.insert(robot, goal{pos: p, field: t.d.To(p, t.used)})
		}
	}
	t.cells = t.cells[:0]
	for _, g := range t.goals {
		t.cells = append(t.cells, g.pos)
	}
	t.cells = append(t.cells, lost...)
}

func (t *tour) insert(robot sim.Pos, g goal) {
	best, least, before := 0, int32(math.MaxInt32), robot
	for i := 0; i <= len(t.goals); i++ {
		next := t.fieldAt(i)
		if detour := t.d.From(before, g.field) + t.d.From(g.pos, next) - t.d.From(before, next); detour < least {
			best, least = i, detour
		}
		if i < len(t.goals) {
			before = t.goals[i].pos
		}
	}
	t.goals = slices.Insert(t.goals, best, g)
}

func (t *tour) fieldAt(i int) heuristic.Field {
	if i == len(t.goals) {
		return t.end
	}
	return t.goals[i].field
}

// Open works out the best ways to begin the tour from the robot's cell.
func (t *tour) Open(robot sim.Pos) {
	if len(t.goals) == 0 {
		t.openings[0], t.choices = opening{field: t.end}, 1
		return
	}
	d, first := t.d, t.goals[0]
	var costs [maxOpenings]int32
	var length, turned int32 // of the stretch so far, and what walking it backwards adds
	var arriving int32       // the edge into the current goal
	t.choices = 0
	for i := range t.goals {
		g, next := &t.goals[i], t.fieldAt(i+1)
		leaving := d.From(g.pos, next)
		var extra int32
		if i > 0 {
			before := t.goals[i-1]
			turned += d.From(g.pos, before.field) - arriving
			alone := d.From(g.pos, first.field) + d.From(before.pos, next) - arriving - leaving
			reversed := turned + d.From(first.pos, next) - leaving
			extra = min(alone, reversed)
			g.reverses = reversed < alone
		}
		length, arriving = length+leaving, leaving

		// Keep the openings that are cheapest from here, by insertion.
		rest := extra * heuristic.StepCost
		cost, k := rest+d.From(robot, g.field)*heuristic.StepCost, t.choices
		if k < maxOpenings {
			t.choices++
		} else if k--; cost >= costs[k] {
			continue
		}
		for ; k > 0 && costs[k-1] > cost; k-- {
			costs[k], t.openings[k] = costs[k-1], t.openings[k-1]
		}
		costs[k], t.openings[k] = cost, opening{g.field, rest}
	}
	for k := range t.choices {
		t.openings[k].rest += length * heuristic.StepCost
	}
}

// Estimate returns the cost of the whole tour for a robot at p.
func (t *tour) Estimate(p sim.Pos) int32 {
	least := int32(math.MaxInt32)
	for _, o := range t.openings[:t.choices] {
		least = min(least, t.d.From(p, o.field)*heuristic.StepCost+o.rest)
	}
	return least
}
