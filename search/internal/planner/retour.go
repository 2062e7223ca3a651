package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// retour plans a new tour of a long window and of the strays around it. It
// reports whether that was better, and whether the window can be played at all.
func (p *polisher) retour() (improved, ok bool) {
	from := p.g.Robot()
	defer p.pin()()
	best, ok := p.attempt(p.window, p.tune.quick, -far)
	if !ok {
		p.rewind(p.judge.start)
		return false, false
	}
	exit := p.g.Robot()
	p.settle(from)
	if len(p.window) < 2 {
		return false, true
	}

	final := p.window[len(p.window)-1]
	want := brief{finish: final.goal, kicks: retourKicks, steps: far}
	if p.ahead.done() && final.goal != p.Lift() {
		want.finish = sim.NoPos
	}
	known := make(map[sim.Pos]leg, len(p.window))
	for _, l := range p.window {
		known[l.goal] = l
		want.scope += 8 * len(l.steps)
	}
	p.draft = p.draft[:0]
	var order []sim.Pos
	if sites := p.windowSites(want.finish); p.chased() && p.w.Rand.IntN(4) > 0 {
		for _, l := range p.window {
			order = append(order, l.goal)
		}
		order = p.itinerary.hurry(sites, order, want.finish, raceRounds)
	} else {
		order = p.itinerary.arrange(sites, want)
	}
	for _, site := range order {
		l := known[site]
		l.goal = site
		p.draft = append(p.draft, l)
	}
	if want.finish != sim.NoPos {
		p.draft = append(p.draft, final)
	}
	p.detour = retourDetour
	merit, ok := p.attempt(p.draft, p.tune.quick, best)
	p.detour = 0
	if !ok || merit <= best || !p.ahead.done() && p.g.Robot() != exit {
		p.rewind(p.judge.start)
		return false, true
	}
	p.settle(from)
	return true, true
}

// windowSites returns, sorted, the window's goals and the lambdas near them that the plan never takes.
func (p *polisher) windowSites(except sim.Pos) []sim.Pos {
	var sites []sim.Pos
	for i, l := range p.window {
		sites = append(sites, l.goal)
		if i%2 == 0 {
			p.findStrays(l.goal)
			sites = append(sites, p.strays...)
		}
	}
	slices.Sort(sites)
	return slices.DeleteFunc(slices.Compact(sites), func(site sim.Pos) bool { return site == except || !p.cells[site].IsOpen() })
}
