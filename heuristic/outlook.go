package heuristic

import "github.com/lambdalifter/lifter/sim"

// Outlook is what is certain about the rest of a game: the cells that the robot
// will never enter, the lambdas that it will never have, and the step by which
// the game is over. Unlike Reach it errs one way only, so a proof may rest on it.
// What it does not rule out may still be impossible: it lets a rock vanish once
// that rock can move at all, and beards never grow in it.
type Outlook struct {
	layout
	g       *sim.Game
	entered plane // where the robot may come, were there no water
	alive   plane // where it may come and not have drowned
	lambdas plane // the plain lambdas that it may collect alive
	drops   plane // where a higher-order rock may yet yield a lambda
	hidden  plane // the higher-order rocks whose lambda it may collect
	portals []sim.Pos
	last    int  // see LastStep
	fatal   bool // the robot might collect a lambda in the step that drowns it
}

// NewOutlook examines g, which must be in play and must not change while the
// Outlook is used. It takes time in proportion to the cells, and two bytes for each.
func NewOutlook(g *sim.Game) *Outlook {
	r := newRoom(g)
	r.grow()
	o := &Outlook{layout: r.layout, g: g, entered: r.entered, alive: r.entered, portals: r.portals, last: g.Map().StepLimit()}
	o.lambdas, o.hidden = r.lambdas, o.kinds(g.Cells(), sim.HigherOrderRock, sim.HigherOrderRock)
	o.drops = r.drops()
	if g.WaterLevel() > 0 || g.Map().Settings().Flooding > 0 {
		o.allowForWater()
	}
	for i := range o.lambdas {
		o.lambdas[i] &= o.alive[i]
		o.hidden[i] &= o.drops[i]
	}
	return o
}

// MayEnter reports whether the robot might ever stand at p alive. The lift is never counted.
func (o *Outlook) MayEnter(p sim.Pos) bool { return o.alive.has(o.bit(p)) }

// MayCollect reports whether the robot might collect the lambda at p, or the one
// inside the higher-order rock at p, and be alive afterwards.
func (o *Outlook) MayCollect(p sim.Pos) bool {
	b := o.bit(p)
	return o.lambdas.has(b) || o.hidden.has(b)
}

// MayExit reports whether the robot might come alive to a cell beside the lift.
func (o *Outlook) MayExit() bool {
	lift, up := o.m.Lift(), o.m.Stride()
	return lift != sim.NoPos && (o.MayEnter(lift-1) || o.MayEnter(lift+1) || o.MayEnter(lift-up) || o.MayEnter(lift+up))
}

// MayWin reports whether the game might still be won.
func (o *Outlook) MayWin() bool {
	return o.MayExit() && (o.liftIsOpen() || o.g.Collected()+o.lambdas.count()+o.hidden.count() == o.m.Lambdas())
}

// LastStep returns a step, counted from the start of the game, after which it is certainly over.
func (o *Outlook) LastStep() int { return o.last }

func (o *Outlook) liftIsOpen() bool { return o.g.At(o.m.Lift()) == sim.OpenLift }

// Bound returns a score that the game cannot beat: the lambdas that may be had
// and that fit into the steps left, less the steps of a forest that joins them.
func (o *Outlook) Bound() int {
	g, hidden := o.g, o.hidden.count()
	forest, stepsLeft := o.forest(), o.last-g.Steps()
	all, mayWin := o.lambdas.count(), o.MayWin()
	best := g.Score()
	if o.fatal && g.Collected() == 0 { // dying for a later lambda scores less than stopping before it
		best += sim.DeathPoints - 1
	}
	plain, length := 0, 0 // so many plain lambdas take at least so many steps
	for edge := range forest.lengths() {
		plain, length = plain+min(edge, 1), length+edge
		if length > stepsLeft {
			break
		}
		more := min(plain+hidden, stepsLeft)
		best = max(best, sim.AbortPoints*(g.Collected()+more)-g.Steps()-max(length, more))
		if mayWin && (plain == all || o.liftIsOpen()) {
			more = min(more, stepsLeft-1)
			walk := max(length+forest.toLift, more+1)
			if walk <= stepsLeft && (o.liftIsOpen() || more == all+hidden) {
				best = max(best, sim.WinPoints*(g.Collected()+more)-g.Steps()-walk)
			}
		}
	}
	return best
}
