package grid

import "github.com/lambdalifter/lifter/sim"

// Blocked is the toll of a move that is ruled out.
const Blocked = -1

// Tolls are the steps that a move is taken to cost beyond its own. Low tolls find
// ways that the robot may fail to walk, and high ones miss ways that it could.
type Tolls struct {
	Push      int // sideways into a rock with room behind it
	Undermine int // sideways into a rock that falls once the robot has been round below it
	Loosen    int // into a rock with open cells below it or on both sides
	Force     int // into any other rock, or one in a corridor
	Overhead  int // down from under a rock, which must first be let fall
	Slide     int // more for going down where a rock may slide in after the robot
	Gate      int // for tours: to or from a cell where a falling rock would block a corridor
}

// The tolls that are the same for every search.
const (
	waterToll     = 1 // into water
	slideToll     = 1 // down from between rocks that may slide in behind the robot
	pushOnToll    = 2 // on after a rock that has been pushed
	breakToll     = 2 // into a higher-order rock from below, by stepping aside and back
	originToll    = 7 // the most for a higher-order rock that the search is about
	leastShave    = 4
	allottedShave = 2  // through a beard that a razor has been set aside for
	SpareRazors   = 40 // with so many, one more is worth nothing
)

// ShaveToll returns what cutting through a beard costs: the fewer the razors, the more.
func (gr *Ground) ShaveToll() int {
	switch razors := gr.Game.Razors(); {
	case razors == 0:
		return Blocked
	case gr.LeftOut != nil:
		return allottedShave
	default:
		return leastShave + SpareRazors/(1+razors)
	}
}

// MayShave reports whether a beard around the robot is not left out.
func (gr *Ground) MayShave() bool {
	for _, offset := range around(gr.stride) {
		if q := gr.Game.Robot() + offset; gr.Cells[q] == sim.Beard && !gr.LeftOut.Has(q) {
			return true
		}
	}
	return false
}

// toll returns what the move from p in direction d costs beyond its step, or Blocked.
func (gr *Ground) toll(p sim.Pos, d Direction) int {
	cells, q := gr.Cells, p+gr.Offsets[d]
	entering, leaving := 0, 0
	switch c := cells[q]; {
	case gr.Fenced(q):
		return Blocked
	case c.IsOpen() || c == sim.Robot || c == sim.OpenLift || c.IsTrampoline() && !gr.Shut.Has(c):
	case c == sim.Beard && !gr.LeftOut.Has(q):
		entering = gr.shaveToll
	case c.IsRock():
		if entering = gr.rockToll(q, d); q == gr.origin && (entering == Blocked || entering > originToll) {
			entering = originToll
		}
	default:
		return Blocked
	}
	switch {
	case d == Down:
		leaving = gr.overheadToll(p)
	case d == Up:
		if q == gr.origin && cells[q+gr.stride].IsRock() && cells[q-1] == sim.Wall && cells[q+1] == sim.Wall {
			return Blocked // the only way out is back, with the rock following
		}
	case cells[p].IsRock() && cells[q] == sim.Empty && cells[q-gr.stride] != sim.Empty:
		// The rock that was pushed out of p now lies at q.
		if leaving = pushOnToll; cells[q+gr.Offsets[d]] != sim.Empty {
			leaving = gr.tolls.Loosen
		}
	}
	if entering == Blocked || leaving == Blocked {
		return Blocked
	}
	if q < gr.dry {
		entering += waterToll
	}
	return entering + leaving
}

// overheadToll is the toll for moving down from p, where a rock may fall or slide in behind the robot.
func (gr *Ground) overheadToll(p sim.Pos) int {
	c, above := gr.Cells, p+gr.stride
	slides := c[above-1].IsRock() && c[p-1].IsRock() || c[above+1].IsRock() && c[p+1].IsRock()
	switch {
	case gr.Gated(p) && gr.tolls.Overhead != Blocked:
		return gr.tolls.Force
	case c[above].IsRock():
		return gr.tolls.Overhead
	case !slides || !c[above].IsOpen() && c[above] != sim.Robot:
		return 0
	case c[p-1].IsOpen() || c[p+1].IsOpen():
		return slideToll + gr.tolls.Slide
	}
	return gr.tolls.Overhead
}

// rockToll is the toll for taking the place of the rock at q, coming in direction d.
func (gr *Ground) rockToll(q sim.Pos, d Direction) int {
	c, below := gr.Cells, q-gr.stride
	sideways := d <= Right
	switch {
	case d == Up && c[q] == sim.HigherOrderRock:
		return breakToll
	case c[q+gr.stride] == sim.Wall && c[below] == sim.Wall, c[q-1] == sim.Wall && c[q+1] == sim.Wall:
		return gr.tolls.Force
	case sideways && c[q+gr.Offsets[d]] == sim.Empty:
		return gr.tolls.Push
	case sideways && c[below].IsOpen() && c[below-gr.Offsets[d]].IsOpen() && !c[q+gr.stride].IsRock():
		return gr.tolls.Undermine
	case c[below].IsOpen() || c[q-1].IsOpen() && c[q+1].IsOpen():
		return gr.tolls.Loosen
	}
	return gr.tolls.Force
}

// Gated reports whether a rock is set in a wall above p. Once it has fallen it blocks the corridor.
func (gr *Ground) Gated(p sim.Pos) bool {
	c, above := gr.Cells, p+gr.stride
	return c[above].IsRock() && c[above-1] == sim.Wall && c[above+1] == sim.Wall
}

// halfToll returns what it costs a tour to enter or to leave p, or Blocked.
func (gr *Ground) halfToll(p sim.Pos) int {
	cells := gr.Cells
	switch c := cells[p]; {
	case gr.Fenced(p):
	case c.IsOpen() || c == sim.Robot:
		if gr.Gated(p) {
			return gr.tolls.Gate
		}
		return 0
	case c == sim.Beard && gr.shaveToll != Blocked && !gr.LeftOut.Has(p):
		return gr.shaveToll / 2
	case c.IsRock() && !gr.Cramped && (cells[p-1] == sim.Empty || cells[p+1] == sim.Empty):
		return gr.tolls.Push
	}
	return Blocked
}

// enteringToll returns what it costs a tour to enter q from its neighbour p, or Blocked.
func (gr *Ground) enteringToll(p, q sim.Pos) int {
	toll := gr.halfToll(q)
	if upper := max(p, q); toll != Blocked && upper-min(p, q) != 1 && gr.Cells[upper+gr.stride].IsRock() {
		if gr.Gated(upper) {
			return Blocked // the rock would follow the robot down
		}
		toll += gr.tolls.Overhead
	}
	return toll
}
