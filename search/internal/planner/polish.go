package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// polisher improves a plan. It slides a window of a few legs along it, and revises the
// window. The judge only guesses at what a change does later on, so from time to time
// the rest of the plan is played out, with repairs, and the changes stand only if the
// true score agrees.
type polisher struct {
	trail    *trail
	follower *follower
	window   window
	reviser  reviser
	retourer retourer

	plan     plan
	saved    sim.Snapshot
	methods  []method
	yields   [methods]yield
	patience int64 // nodes between two playings-out
	width    int   // of the beam
}

// method is a kind of revision.
type method uint8

const (
	beaming   method = iota // long windows walked by beam search
	shuffling               // small changes everywhere
	retouring               // new tours of long windows
	hunting                 // deep searches near strays
	methods                 // how many there are
)

// usefulMethods lists the methods that earn their time on the mine, the main one first. New tours that are
// walked leg by leg do so only where the order matters more than the rocks, and the
// beam, which knows no deadlines, only where the water leaves time.
func (m *mine) usefulMethods() []method {
	switch {
	case m.chased():
		return []method{retouring, shuffling, hunting}
	case m.Cramped || m.Floods():
		return []method{shuffling, beaming, retouring, hunting}
	}
	return []method{beaming, shuffling, hunting}
}

// choose picks the method that has lately paid best, and sometimes another.
// Hunting pays all at once if it brings a win, so it also runs while one is in sight.
func (p *polisher) choose() method {
	const notHunting, anyMethod = 3, 5 // once in so many times
	rng := p.trail.meter.Worker.Rand
	if p.trail.mine.premium > 0 && rng.IntN(notHunting) > 0 {
		return hunting
	}
	best := p.methods[rng.IntN(len(p.methods))]
	if rng.IntN(anyMethod) == 0 {
		return best
	}
	for _, m := range p.methods {
		if p.rate(m) > p.rate(best) {
			best = m
		}
	}
	return best
}

// rate returns what a method has lately gained for its work. The gains of the mine's main method count
// for more: it pays best in the long run, or undoes the others' changes wherever it goes.
func (p *polisher) rate(m method) int64 {
	const bias = 3
	y := p.yields[m]
	if m == p.methods[0] {
		y.points *= bias
	}
	return y.rate()
}

// yield is what a kind of revision has lately gained, and for how much work.
type yield struct{ points, nodes int64 }

func (y yield) rate() int64 { return (y.points + 1) << 20 / (y.nodes + 1) }

func (y *yield) add(points, nodes int64) {
	const memory, mostPoints, scale = 1 << 20, 5000, 1 << 8
	y.points, y.nodes = y.points+min(points, mostPoints)*scale, y.nodes+nodes
	if y.nodes > memory {
		y.points, y.nodes = y.points/2, y.nodes/2
	}
}

// adopt makes next the plan to improve.
func (p *polisher) adopt(next plan) {
	p.plan = next
	p.window.judge.learn(next)
	p.trail.meter.Tick(len(next.steps)/4 + p.trail.mine.Size()/128)
}

// cursorAt returns the first place between legs that is at least steps into the plan.
func (p *polisher) cursorAt(steps int) cursor {
	c := p.trail.mine.cursor(p.plan.steps)
	c.skipTo(p.trail.mine.Terrain, steps)
	p.trail.meter.Tick(c.steps / 4)
	return c
}

// stretch improves the plan from where the trail is on it, for one spell of
// patience or up to step end. It leaves the trail further on the plan.
func (p *polisher) stretch(end int, deadline int64) {
	const extraNodes = 20_000 // to go on for while nothing has changed
	t, w, meter := p.trail, &p.window, p.trail.meter
	begin := len(t.steps)
	t.game.Save(&p.saved)
	t.forget()
	w.ahead, w.legs, w.judge.price = p.cursorAt(begin), w.legs[:0], p.price()

	method, worth, spent := p.choose(), p.plan.worth(t.mine.premium), meter.Nodes()
	changed := false
	for until := spent + p.patience; len(t.steps) < end && t.playing() && meter.Nodes() < deadline; t.trim() {
		improved, ok := p.revise(method)
		if changed = changed || improved; !ok || meter.Nodes() >= until && (changed || meter.Nodes() >= until+extraNodes) {
			break
		}
	}
	reach := max(len(t.steps), begin+1)
	if changed {
		p.playOut()
	}
	if begin <= len(p.plan.steps) { // else it has become best to stop before here
		t.restore(&p.saved, p.plan.steps[:begin])
		t.replay(p.plan.steps[begin:p.cursorAt(reach).steps])
	}
	p.yields[method].add(p.plan.worth(t.mine.premium)-worth, meter.Nodes()-spent)
}

// price returns the steps that a lambda is worth in the next stretch.
func (p *polisher) price() int {
	const least, spread = 6, 20
	if rng := p.trail.meter.Worker.Rand; p.trail.mine.chased() && rng.IntN(2) == 0 {
		return least + rng.IntN(spread) // where time is short, a step is worth more than a point
	}
	return sim.AbortPoints + p.trail.mine.premium
}

// revise revises the window at the trail's end, and moves on by a part of it. It
// reports whether it changed anything, and whether there was a window that could be played.
func (p *polisher) revise(m method) (improved, ok bool) {
	const shortStride = 3
	t, w, rng := p.trail, &p.window, p.trail.meter.Worker.Rand
	size := t.mine.tune.of(heuristic.PlannerWindow)
	size += rng.IntN(size)
	switch m {
	case retouring:
		size <<= 1 + rng.IntN(retourDoublings)
	case beaming:
		size <<= 1 + rng.IntN(beamDoublings)
	}
	if w.fill(size); len(w.legs) == 0 {
		return false, false
	}
	w.open()
	stride := 1 + rng.IntN(shortStride)
	switch m {
	case shuffling:
		improved, ok = p.reviser.shuffle()
	case hunting:
		improved, ok = p.reviser.hunt(len(p.plan.steps) / max(t.mine.lambdas-p.plan.lambdas, 1))
	case retouring:
		improved, ok = p.retourer.retour(true, 0)
		stride = (len(w.legs) + 1) / 2
	case beaming:
		improved, ok = p.retourer.retour(rng.IntN(sameOrder) > 0, p.width)
		stride = max(len(w.legs)-beamOverlap, (len(w.legs)+1)/2)
	}
	if ok {
		stride = min(stride, len(w.legs))
		for _, l := range w.legs[:stride] {
			w.fetcher.run(l, t.mine.tune.quick)
		}
		w.legs = slices.Delete(w.legs, 0, stride)
	}
	return improved, ok
}

// playOut follows the rest of the plan, and adopts the outcome if it is no worse.
func (p *polisher) playOut() {
	const leastSlack, slackPart = 300, 64 // points by which it may fall behind the plan: some, and one in so many steps
	t, ahead, quick := p.trail, &p.window.ahead, p.trail.mine.tune.quick
	p.follower.reset()
	for _, l := range p.window.legs {
		p.follower.follow(l, quick)
	}
	slack := leastSlack + len(ahead.rest)/slackPart
	for !ahead.done() && t.playing() && t.gain()+slack > sim.AbortPoints*ahead.lambdas-ahead.steps {
		p.follower.follow(ahead.next(t.mine.Terrain), quick)
	}
	p.follower.leave()
	least := int64(len(p.plan.steps) / 32)
	if better, ok := t.keep(p.plan); ok {
		p.adopt(better)
		p.patience += p.patience/4 + 1
	} else {
		p.patience -= p.patience / 3
	}
	p.patience = min(max(p.patience, least), 256*least)
}
