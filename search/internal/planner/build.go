package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/tour"
	"github.com/lambdalifter/lifter/sim"
)

// style is the choices that make one build differ from another.
type style struct {
	band   int  // rows toured at a time; 0 is as many as make blocks square
	lead   int  // rows left to the water, in eighths of what it should gain during a band
	dive   int  // how deep the water may be over a band when its tour ends
	width  int  // of a band, in eighths of what can be cleared as fast as the water rises
	block  int  // sites of a band toured at a time
	kicks  int  // per ten sites
	upward bool // sweep from the bottom even if the mine is dry
	rough  bool // take the nearest site next, and plan no further
	fenced bool // keep the beards in for as long as that pays
}

// builder makes a route from the trail's state: it cuts the mine into bands,
// plans a tour of each, and follows it.
type builder struct {
	trail     *trail
	ground    *grid.Ground
	follower  *follower
	itinerary *tour.Itinerary
	best      plan

	// Once a fence has been dropped, the beards soon overrun the mine. Tours then
	// end when the work reaches giveUpAt, which each new peak of the gain puts off.
	peak     int
	giveUpAt int64
}

// build plays from the opening to the end, and returns the best plan that it passed.
func (b *builder) build(s style) plan {
	b.best, b.giveUpAt = plan{}, job.Unlimited
	b.trail.restart()
	b.follower.reset()
	if s.fenced {
		b.sweepInsideFence(s)
	}
	for again := true; again; again = b.fetchStrays() {
		b.sweep(s)
	}
	return b.best
}

// sweepInsideFence takes what can be had without letting a beard out.
func (b *builder) sweepInsideFence(s style) {
	const mostSweeps, worthAnother = 3, 50 // another follows one that adds a part in so many
	t := b.trail
	t.repeat(t.mine.getaway)
	t.setFence(true)
	if !b.ground.Floods() {
		s.band, s.block = 0, fencedBlock
	}
	for range mostSweeps {
		before := t.gain()
		b.sweep(s)
		if t.gain() <= before+before/worthAnother {
			break
		}
	}
	b.best, _ = t.keep(b.best)
	if len(b.best.steps) < len(t.steps) && len(b.best.steps) >= t.floor && slices.Equal(b.best.steps, t.steps[:len(b.best.steps)]) {
		t.rewind(len(b.best.steps))
	}
	t.setFence(false)
	b.peak, b.giveUpAt = t.gain(), t.meter.Nodes()+overrunNodes
}

// touring reports whether to go on with tours.
func (b *builder) touring() bool {
	t := b.trail
	if b.giveUpAt < job.Unlimited && t.gain() > b.peak {
		b.peak, b.giveUpAt = t.gain(), t.meter.Nodes()+overrunNodes
	}
	return t.playing() && t.meter.Nodes() < b.giveUpAt
}

// isSite reports whether the robot has business at p.
func isSite(gr *grid.Ground, p sim.Pos) bool {
	c, above := gr.Cells[p], p+gr.Offsets[grid.Up]
	return (c == sim.Lambda || c == sim.Razor && gr.Bearded && gr.Fence == nil ||
		c.IsOpen() && gr.Cells[above] == sim.HigherOrderRock && !gr.Fenced(above)) && !gr.Fenced(p)
}

// visit tours sites, which it may reorder.
func (b *builder) visit(sites []sim.Pos, want tour.Request) {
	t, gr := b.trail, b.ground
	if len(sites) == 0 || !b.touring() {
		return
	}
	slices.Sort(sites)
	order := b.order(sites, want)
	if len(order) < len(sites)/4 && !b.itinerary.Winding() {
		// Either the sites are shut off or the robot is. Setting out for one shows which, and mends the latter.
		e := t.mine.tune.quick
		e.detour = grid.Far
		before := len(t.steps)
		if b.follower.follow(leg{goal: sites[len(sites)-1]}, e); len(t.steps) != before {
			order = b.order(sites, want)
		}
	}

	start := len(t.steps)
	for _, p := range order {
		if !b.touring() {
			break
		}
		e := t.mine.tune.quick
		if len(t.steps) == start {
			e.detour = grid.Far
		}
		above := p + gr.Offsets[grid.Up]
		underRock := gr.Cells[above] == sim.HigherOrderRock || gr.At(above) == sim.HigherOrderRock
		if c := gr.Cells[p]; c == sim.Lambda || c == sim.Razor && t.game.Razors() < grid.SpareRazors {
			b.follower.follow(leg{goal: p}, e)
		}
		if underRock && t.playing() {
			b.follower.follow(leg{goal: above}, e)
		}
	}
	b.follower.leave()
	// Keeping copies the steps, so it is done ever more rarely.
	if len(t.steps) > len(b.best.steps)+len(b.best.steps)/16 || !t.playing() {
		b.best, _ = t.keep(b.best)
	}
}

// order plans a tour on the mine as it will be once the falling rocks have landed.
func (b *builder) order(sites []sim.Pos, want tour.Request) []sim.Pos {
	const settling = 8 // steps
	t, gr := b.trail, b.ground
	t.trim()
	defer t.rewind(len(t.steps))
	t.settle(settling)
	open := slices.DeleteFunc(slices.Clone(sites), func(p sim.Pos) bool { return !gr.Cells[p].IsOpen() || gr.WalledIn(p) })
	// The first site may be anywhere. The others are looked for in the area that they cover, and a margin.
	want.Scope = int(min(int64(4*len(sites)+64)*int64(gr.Size())/int64(max(gr.Lambdas(), 1)), grid.Far))
	if want.Rough && !gr.Cramped {
		want.Scope = 64 + want.Scope/(len(sites)+16)
	}
	return b.itinerary.Arrange(open, want)
}
