package planner

import "github.com/lambdalifter/lifter/sim"

// What a move costs beyond its step, when the mine is taken to stand still.
const (
	pushToll   = 2
	dodgeToll  = 4 // stepping down with a rock overhead means letting it fall first
	shiftToll  = 7 // a rock that must first be undermined or given room
	waterToll  = 1
	firstCheck = 256 // cells surveyed before asking whether the robot is shut in
)

// result is how an attempt at a leg ended.
type result uint8

const (
	reached result = iota
	cutOff         // the goal is gone, drowned or walled in
	partway        // a long way was walked as far as it went
	tooFar
	failed // there seemed to be a way, but it could not be walked
	doomed // the robot has room, but dies whatever it does
	shutIn // the robot is walled in
)

// outlook is what a survey assumes about rocks.
type outlook uint8

const (
	wary    outlook = iota // none moves for the robot
	hopeful                // one with room behind it can be pushed, and one overhead dodged, except in a corridor
	bold                   // any can be got out of the way
)

// survey fills the field with distances to goal, until it has found the robot
// and ways up to a little longer. It gives up on ways more than detour longer
// than a straight one.
func (r *runner) survey(goal sim.Pos, detour int, view outlook, barred []sim.Pos) result {
	const margin = 2
	f, cells, robot := &r.field, r.cells, r.g.Robot()
	f.begin(goal, robot)
	for _, p := range barred {
		f.bar(p)
	}
	level := min(r.g.WaterLevel(), r.Height())
	dry := sim.Pos(level+1) * r.stride
	deep := sim.Pos(max(level+1-r.Settings().Waterproof, 0)) * r.stride
	found, check := false, firstCheck
	for n := 1; ; n++ {
		q := f.pop()
		switch {
		case found && (q == sim.NoPos || f.level > detour):
			return reached
		case q == sim.NoPos:
			return cutOff
		case q == robot && !found:
			found, detour = true, f.level+margin
			if n > firstCheck {
				return reached
			}
		case f.level > detour:
			return tooFar
		case n == check && !found:
			if view != bold && !r.roomy(robot, n/2) && !r.filledSurveyed() {
				return shutIn
			}
			check *= 4
		case n%1024 == 0 && !r.working():
			return tooFar
		}
		r.ticks += 2

		c, here, toll := cells[q], f.distance(q), 1
		if q < dry {
			toll += waterToll
		}
		if c == sim.Beard {
			toll += r.shaveToll()
		} else if c.IsTarget() {
			r.surveyJumps(q)
			continue
		}
		for m, d := range r.offsets[:4] {
			p, cost := q+d, toll
			switch from := cells[p]; {
			case from.IsOpen() || from == sim.Robot || from.IsTarget():
			case from == sim.Beard && r.g.Razors() > 0:
			case from.IsRock() && (view == bold || view == hopeful && r.loosely(p)):
			default:
				continue
			}
			if c.IsRock() && q != goal {
				if step(m) <= right && cells[q-d] == sim.Empty {
					cost += pushToll
				} else if cost += shiftToll; view != bold {
					continue
				}
			}
			if step(m) == up && cells[p+r.stride].IsRock() {
				if cost += dodgeToll; view == wary || view == hopeful && r.gated(p) {
					continue
				}
			}
			if step(m) == down && q == goal && r.deadEnd(q) {
				continue
			}
			if p >= deep || p == robot {
				f.offer(p, here+cost, cost+f.toward[m])
			}
		}
	}
}

// shaveToll returns what cutting through a beard costs: the fewer the razors, the more.
func (r *runner) shaveToll() int { return 4 + spareRazors/(1+min(r.g.Razors(), spareRazors)) }

// loosely reports whether the rock at p has room to be pushed, and the robot room to get round it afterwards.
func (r *runner) loosely(p sim.Pos) bool {
	c, s := r.cells, r.stride
	return (c[p-1] == sim.Empty || c[p+1] == sim.Empty) && (c[p+s].IsOpen() || c[p-s].IsOpen()) &&
		(c[p+s-1] != sim.Wall || c[p+s+1] != sim.Wall)
}

// deadEnd reports whether a robot that came to p from below could only go back, with a rock following.
func (r *runner) deadEnd(p sim.Pos) bool {
	c := r.cells
	return c[p+r.stride].IsRock() && c[p-1] == sim.Wall && c[p+1] == sim.Wall
}

// gated reports whether a rock is set in a wall above p. Once it has fallen it blocks the corridor.
func (r *runner) gated(p sim.Pos) bool {
	c, above := r.cells, p+r.stride
	return c[above].IsRock() && c[above-1] == sim.Wall && c[above+1] == sim.Wall
}

// surveyJumps carries the survey from a target back to its trampolines.
func (r *runner) surveyJumps(target sim.Pos) {
	for _, p := range r.trampolines {
		if c := r.cells[p]; c.IsTrampoline() && r.Target(c) == target {
			r.field.offer(p, r.field.distance(target), 0)
		}
	}
}

// filledSurveyed reports whether the last fill touches the survey, which may come in by a push.
func (r *runner) filledSurveyed() bool {
	for _, p := range r.fill {
		if r.field.distance(p) >= 0 {
			return true
		}
	}
	return false
}

// roomy reports whether a robot at p could walk to at least room cells without
// moving a rock. A lambda also has room if the robot is among those cells. The
// cells are left in r.fill.
func (r *runner) roomy(start sim.Pos, room int) bool {
	cells, filled := r.cells, r.filled
	fill := r.fill[:0]
	fill = append(fill, start)
	filled[start] = true
	shaves, exit := r.g.Razors() > 1, false // one razor seldom cuts a way out
	head := 0
	for ; head < len(fill) && len(fill) < room && !exit; head++ {
		p := fill[head]
		for m, d := range r.offsets[:4] {
			q := p + d
			if filled[q] || step(m) == down && cells[p+r.stride].IsRock() {
				continue
			}
			if c := cells[q]; c.IsOpen() || c == sim.Beard && shaves {
				filled[q] = true
				fill = append(fill, q)
			} else if c == sim.Robot || c == sim.OpenLift || c.IsTrampoline() {
				exit = true
			}
		}
		if head%4096 == 4095 && !r.working() {
			break
		}
	}
	for _, p := range fill {
		filled[p] = false
	}
	r.fill = fill
	r.ticks += head + 1
	return exit || len(fill) >= room
}
