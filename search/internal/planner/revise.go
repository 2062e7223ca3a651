package planner

import (
	"math/bits"
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// pin sets the judge to work on the window, until the function that it returns is called.
func (p *polisher) pin() (release func()) {
	p.judge.start, p.judge.horizon, p.pinned = len(p.trail), int32(p.ahead.steps), true
	p.sight = 4 + p.w.Rand.IntN(4)
	if p.w.Rand.IntN(16) == 0 || p.premium > 0 && p.w.Rand.IntN(4) == 0 {
		p.sight *= 3
	}
	return func() { p.pinned = false }
}

// attempt runs legs from the head of the window, and returns their merit. It
// gives up once they cannot reach bar.
func (p *polisher) attempt(legs []leg, first effort, bar int) (merit int, ok bool) {
	j := &p.judge
	j.merit = append(j.merit[:0], 0)
	e := first
	for i, l := range legs {
		e.detour += p.detour
		if p.run(l, e) >= doomed || !p.working() {
			return 0, false
		}
		e = p.tune.quick
		merit = j.merit[len(p.trail)-j.start]
		if merit+(len(legs)-i)*j.price < bar {
			return 0, false
		}
	}
	return merit, true
}

// revise tries changes at the head of the window. It reports whether it made
// one, and whether the window can be played at all.
func (p *polisher) revise() (improved, ok bool) {
	j := &p.judge
	from := p.g.Robot()
	defer p.pin()()
	plain, perStray := plainTries, strayTries
	if p.method == hunting {
		j.horizon = int32(p.ahead.steps - p.leastSteps(p.window))
		if p.findStrays(from); len(p.strays) == 0 {
			return false, true
		}
		j.horizon = int32(p.ahead.steps)
		// Walking from stray to stray should not cost more than hunting them.
		between := len(p.plan.steps) / max(p.Lambdas()-p.plan.lambdas, 1)
		plain, perStray = 0, huntTries+min(between/stepsPerTry, 40*huntTries)
	}

	best, ok := p.attempt(p.window, p.tune.quick, -far)
	if !ok {
		p.rewind(j.start)
		return false, false
	}
	exit := p.g.Robot()
	p.findStrays(from)
	p.settle(from)
	for tries := plain + perStray*min(len(p.strays), 2); tries > 0 && p.working() && len(p.window) > 0; tries-- {
		e, worth := p.mutate()
		if !worth {
			continue
		}
		merit, ok := p.attempt(p.draft, e, best)
		// Near a stray even a change that gains nothing is taken, since the next may then succeed.
		if ok && merit >= best && (p.ahead.done() || p.g.Robot() == exit) && (merit > best || len(p.strays) > 0) {
			improved, best = true, merit
			p.findStrays(from)
			p.settle(from)
		} else {
			p.rewind(j.start)
		}
	}
	return improved, true
}

// settle makes the steps just played the window, and takes them back.
func (p *polisher) settle(from sim.Pos) {
	p.window = appendLegs(p.window[:0], p.terrain, from, slices.Clone(p.trail[p.judge.start:]))
	p.rewind(p.judge.start)
}

// findStrays lists the lambdas near p that are left after the window and that the plan does not come back for.
func (p *polisher) findStrays(near sim.Pos) {
	radius := p.sight
	p.strays = p.strays[:0]
	x, y := p.xy(near)
	for row := max(y-radius, 1); row <= min(y+radius, p.Height()); row++ {
		first, last := p.Pos(max(x-radius, 1), row), p.Pos(min(x+radius, p.Width()), row)
		for i, c := range p.cells[first : last+1] {
			if q := first + sim.Pos(i); (c == sim.Lambda && !p.judge.later(q) || c == sim.HigherOrderRock && !p.judge.later(q-p.stride)) && !p.hopeless(q) {
				p.strays = append(p.strays, q)
			}
		}
	}
	p.ticks += radius * radius / 2
}

// mutate drafts a changed window. It returns the effort for its first leg, and whether it is worth playing.
func (p *polisher) mutate() (e effort, worth bool) {
	rng := p.w.Rand
	p.draft = append(p.draft[:0], p.window...)
	d := p.draft
	e = p.tune.quick
	n := 1 + rng.IntN(max(len(d)-2, 1)) // the legs that may change; the last ones show that the plan goes on
	slack := 0
	kind := rng.IntN(6)
	if len(p.strays) > 0 {
		kind, slack = rng.IntN(12), 8
	}
	switch kind {
	case 0:
		slices.Reverse(d[:n])
	case 1, 2: // move a few legs to the front or from it
		k := min(1+rng.IntN(3), n)
		if kind == 2 {
			k = n - k
		}
		slices.Reverse(d[:k])
		slices.Reverse(d[k:n])
		slices.Reverse(d[:n])
	case 3:
		n = min(n, 4)
		rng.Shuffle(n, func(a, b int) { d[a], d[b] = d[b], d[a] })
	case 4:
		n = min(n, 1+rng.IntN(3))
		for i := range d[:n] {
			d[i].steps = nil
		}
		e.noise, slack = unit, slack-1
	case 5:
		d = slices.Delete(d, 0, n)
		slack = -n * p.judge.price
	default:
		// Fetch a stray, at once or after some of the legs have gone another way.
		stray := leg{goal: p.strays[rng.IntN(len(p.strays))]}
		if kind < 9 {
			d = slices.Insert(d, 0, stray)
			if e.noise = unit; kind == 6 {
				e.states, e.crowd = p.tune.thorough.states/4, p.tune.thorough.crowd/4
				if p.method == hunting { // half as often, twice as deep
					depth := min(bits.TrailingZeros32(rng.Uint32()), 7)
					e.states, e.crowd, e.digs, e.noise = e.states<<depth, e.crowd<<rng.IntN(depth/2+1), rng.IntN(4), rng.IntN(unit/4)
				}
			}
		} else {
			n = min(n, 6)
			d = slices.Insert(d, rng.IntN(n+1), stray)
			a, b := rng.IntN(n+1), rng.IntN(n+1)
			d[a], d[b] = d[b], d[a]
			d[0].steps, e.noise = nil, 2*unit
		}
		slack = p.judge.price
	}
	p.draft = d
	return e, p.leastSteps(d) <= p.leastSteps(p.window)+slack
}

// leastSteps returns how many steps legs take at best.
func (p *polisher) leastSteps(legs []leg) int {
	at, steps := p.g.Robot(), 0
	for _, l := range legs {
		if l.from == at && len(l.steps) > 0 {
			steps += len(l.steps)
		} else {
			steps += p.apart(at, l.goal)
		}
		at = l.goal
	}
	p.ticks += len(legs) / 2
	return steps
}
