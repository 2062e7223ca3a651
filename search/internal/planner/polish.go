package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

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
	sight    int // how far from the window strays are looked for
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
	if p.chased() && p.w.Rand.IntN(2) == 0 {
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
	if begin <= len(p.plan.steps) { // else it has become best to stop before here
		p.restore(&p.saved, p.plan.steps[:begin])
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
