package planner

import (
	"math/bits"
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// judge scores the steps of a window by what they mean for the whole plan.
type judge struct {
	lastVisit []int32 // by cell: the last step of the plan that enters it
	horizon   int32   // the step of the plan that ends the window
	price     int     // of a lambda
	merit     []int   // after each step of the window
	start     int     // the length of the trail before the window
}

// later reports whether the plan enters p after the window.
func (j *judge) later(p sim.Pos) bool { return j.lastVisit[p] > j.horizon }

// note scores the step that the runner has just added to its trail.
func (j *judge) note(r *runner, s step, changes []sim.Change) {
	j.merit = j.merit[:len(r.trail)-j.start]
	merit := j.merit[len(j.merit)-1] - 1
	switch {
	case s&tookLambda != 0 && !j.later(r.g.Robot()):
		merit += j.price
	case s&tookRazor != 0 && r.Growing():
		merit += razorWorth
	case s&commandBits == shave:
		merit -= razorWorth
	case s&tookLift != 0:
		merit += (sim.WinPoints - sim.AbortPoints) * r.Lambdas()
	}
	for _, c := range changes {
		if c.New.IsRock() != c.Old.IsRock() && j.later(c.Pos) {
			if c.New.IsRock() {
				merit -= r.tune.blocking
			} else if r.At(c.Pos) != c.Old {
				merit += r.tune.blocking
			}
		}
	}
	j.merit = append(j.merit, merit)
}

const razorWorth = 6

// polisher improves a plan. It slides a window of a few legs along it, and tries
// other orders, ways and goals at the window's head. The judge only guesses at
// what a change does later on, so from time to time the rest of the plan is
// played out, with repairs, and the changes stand only if the true score agrees.
type polisher struct {
	*runner
	plan     plan
	ahead    cursor // the plan after the window
	window   []leg
	draft    []leg
	strays   []sim.Pos
	saved    sim.Snapshot
	detour   int // allowed to each leg, beyond the usual
	method   method
	yields   [methods]yield
	patience int64 // nodes between two playings-out
}

// method is a kind of revision.
type method uint8

const (
	shuffling method = iota // small changes everywhere
	retouring               // new tours of long windows
	hunting                 // deep searches near strays
	methods
)

// choose picks the method that has lately paid best, and sometimes another.
// Hunting pays all at once if it brings a win, so it also runs on hope.
func (p *polisher) choose() method {
	if p.premium > 0 && p.w.Rand.IntN(3) > 0 {
		return hunting
	}
	best := method(p.w.Rand.IntN(int(methods)))
	if p.w.Rand.IntN(4) == 0 {
		return best
	}
	for m, y := range p.yields {
		if y.beats(p.yields[best]) {
			best = method(m)
		}
	}
	return best
}

// yield is what a kind of revision has lately gained, and for how much work.
type yield struct{ points, nodes int64 }

func (y *yield) add(points, nodes int64) {
	const memory = 1 << 20 // nodes
	y.points, y.nodes = y.points+min(points, 5000)<<8, y.nodes+nodes
	if y.nodes > memory {
		y.points, y.nodes = y.points/2, y.nodes/2
	}
}

func (y yield) beats(other yield) bool { return y.points*(other.nodes+1) > other.points*(y.nodes+1) }

// adopt makes p the plan to improve.
func (p *polisher) adopt(next plan) {
	j := &p.judge
	if j.lastVisit == nil {
		j.lastVisit = make([]int32, p.Size())
	}
	clear(j.lastVisit)
	at := p.start
	for i, s := range next.steps {
		at = p.after(at, s)
		j.lastVisit[at] = int32(i + 1)
	}
	p.plan = next
	p.ticks += len(next.steps)/4 + p.Size()/128
}

// cursorAt returns the first place between legs that is at least steps into the plan.
func (p *polisher) cursorAt(steps int) cursor {
	c := cursor{rest: p.plan.steps, robot: p.start}
	for c.steps < steps && !c.done() {
		c.next(p.terrain)
	}
	p.ticks += c.steps / 4
	return c
}

// stretch improves the plan from where the runner is on it, for one spell of
// patience or up to step end. It leaves the runner further on the plan.
func (p *polisher) stretch(end int, deadline int64) {
	begin := len(p.trail)
	p.g.Save(&p.saved)
	p.forget()
	p.ahead, p.window = p.cursorAt(begin), p.window[:0]
	p.judge.price = sim.AbortPoints + p.premium
	if p.floods && p.w.Rand.IntN(2) == 0 {
		p.judge.price = 6 + p.w.Rand.IntN(20) // where time is short, a step is worth more than a point
	}

	p.method = p.choose()
	long := p.method == retouring
	revise := p.revise
	if long {
		revise = p.retour
	}
	score, spent := p.plan.worth(p.premium), p.spent
	defer func() {
		p.yields[p.method].add(p.plan.worth(p.premium)-score, p.spent-spent)
	}()

	changed := false
	for until := p.spent + p.patience; p.playing() && p.spent < deadline && (p.spent < until || !changed && p.spent < until+20_000); p.trim() {
		size := windowLegs + p.w.Rand.IntN(windowLegs)
		if long {
			size <<= 1 + p.w.Rand.IntN(5)
		}
		for len(p.window) < size && !p.ahead.done() {
			p.window = append(p.window, p.ahead.next(p.terrain))
		}
		if len(p.window) == 0 || len(p.trail) >= end {
			break
		}
		improved, ok := revise()
		if changed = changed || improved; !ok {
			break
		}
		n := min(1+p.w.Rand.IntN(3), len(p.window))
		if long {
			n = (len(p.window) + 1) / 2
		}
		for _, l := range p.window[:n] {
			p.run(l, p.tune.quick)
		}
		p.window = slices.Delete(p.window, 0, n)
	}
	reach := max(len(p.trail), begin+1)
	if changed {
		p.playOut()
	}
	p.restore(&p.saved, p.plan.steps[:min(begin, len(p.plan.steps))])
	if begin < len(p.plan.steps) {
		p.replay(p.plan.steps[begin:p.cursorAt(reach).steps])
	}
}

// playOut follows the rest of the plan, and adopts the outcome if it is no worse.
func (p *polisher) playOut() {
	for _, l := range p.window {
		p.follow(l, p.tune.quick)
	}
	slack := 300 + len(p.ahead.rest)/64
	for !p.ahead.done() && p.playing() && p.g.Score()+slack > sim.AbortPoints*p.ahead.lambdas-p.ahead.steps {
		p.follow(p.ahead.next(p.terrain), p.tune.quick)
	}
	p.leave()
	least := int64(len(p.plan.steps) / 32)
	if better, ok := p.keep(p.plan); ok {
		p.adopt(better)
		p.patience += p.patience/4 + 1
	} else {
		p.patience -= p.patience / 3
	}
	p.patience = min(max(p.patience, least), 256*least)
}

// pin sets the judge to work on the window, until the function that it returns is called.
func (p *polisher) pin() (release func()) {
	p.judge.start, p.judge.horizon, p.pinned = len(p.trail), int32(p.ahead.steps), true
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
		plain, perStray = 0, 10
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
		if ok && merit >= best && (p.ahead.done() || p.g.Robot() == exit) && (merit > best || p.sideways()) {
			improved = improved || merit > best || len(p.strays) > 0
			best = merit
			p.findStrays(from)
			p.settle(from)
		} else {
			p.rewind(j.start)
		}
	}
	return improved, true
}

var plainTries, strayTries = 4, 6

// sideways reports whether to take a change that gains nothing, so as to explore.
func (p *polisher) sideways() bool { return len(p.strays) > 0 }

// settle makes the steps just played the window, and takes them back.
func (p *polisher) settle(from sim.Pos) {
	p.window = appendLegs(p.window[:0], p.terrain, from, slices.Clone(p.trail[p.judge.start:]))
	p.rewind(p.judge.start)
}

// findStrays lists the lambdas near p that are left after the window and that the plan does not come back for.
func (p *polisher) findStrays(near sim.Pos) {
	radius := 4 + p.w.Rand.IntN(4)
	if p.w.Rand.IntN(16) == 0 {
		radius *= 3
	}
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
	d := append(p.draft[:0], p.window...)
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
					e.states, e.crowd, e.noise = e.states<<depth, e.crowd<<rng.IntN(depth+1), unit/2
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

const windowLegs = 8
