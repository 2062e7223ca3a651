package planner

import (
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/guide"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/tour"
	"github.com/lambdalifter/lifter/sim"
)

// member is one worker's share of the planner. One goroutine owns it.
type member struct {
	trail    *trail
	follower *follower
	builder  builder
	polisher polisher

	result plan // of the last round
	builds int  // made so far; it picks the next style
	resume int  // the step at which polishing goes on
}

func newMember(m *mine, g *sim.Game, w *job.Worker) *member {
	meter := &job.Meter{Worker: w}
	ground := grid.NewGround(m.Terrain, g, meter)
	t := &trail{mine: m, ground: ground, game: g, meter: meter}
	fetcher := &fetcher{trail: t, ground: ground, seeker: seeker{ground: ground, burial: m.tune.burial}}
	follower := &follower{trail: t, fetcher: fetcher}
	itinerary := tour.NewItinerary(ground, m.tune.tourTolls)

	own := &member{trail: t, follower: follower, builder: builder{trail: t, ground: ground, follower: follower, itinerary: itinerary}}
	own.builder.solver = roomSolver{trail: t, fresh: answers{}}
	p := &own.polisher
	p.trail, p.follower, p.window = t, follower, window{trail: t, fetcher: fetcher, judge: judge{mine: m}}
	p.methods = m.usefulMethods()
	p.reviser = reviser{window: &p.window, rng: w.Rand}
	p.retourer = retourer{window: &p.window, itinerary: itinerary, guide: guide.New(ground, m.tune.weights), known: map[sim.Pos]leg{}}
	return own
}

// read makes a plan of a route that begins with the prefix.
func (m *member) read(route sim.Route) {
	t := m.trail
	t.restart()
	for _, move := range route[len(t.mine.prefix):] {
		if t.trim(); !t.playing() || !t.advance(stepOf(move)) {
			break
		}
	}
	m.result, _ = t.keep(m.result)
}

// improve polishes base from step first to step last, for about so many nodes.
func (m *member) improve(base plan, first, last int, nodes int64) {
	t, p, meter := m.trail, &m.polisher, m.trail.meter
	p.adopt(base)
	if p.patience == 0 {
		p.patience = int64(len(base.steps))
	}
	deadline := meter.Nodes() + nodes
	going := func() bool { return meter.Going() && meter.Nodes() < deadline }
	end := func() int { return min(last+len(p.plan.steps)-len(base.steps), len(p.plan.steps)) }
	for going() {
		t.restart()
		t.replay(p.plan.steps[:p.cursorAt(max(first, m.resume)).steps])
		for going() && len(t.steps) < end() {
			p.stretch(end(), deadline)
		}
		if len(t.steps) < end() {
			m.resume = len(t.steps)
			break
		}
		m.resume = 0
		if last == len(base.steps) && len(t.steps) == len(p.plan.steps) {
			p.adopt(m.builder.extend(p.plan))
		}
		meter.Worker.Spend(1)
		deadline--
	}
	m.result = p.plan
}

// join plays pieces of plans one after another, and keeps the outcome unless rival is better.
func (m *member) join(pieces []cursor, rival plan) {
	t := m.trail
	t.restart()
	m.follower.reset()
	for _, c := range pieces {
		for !c.done() && t.playing() {
			m.follower.follow(c.next(t.mine.Terrain), t.mine.tune.quick)
		}
	}
	m.follower.leave()
	m.result, _ = t.keep(rival)
}
