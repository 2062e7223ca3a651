package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/region"
	"github.com/lambdalifter/lifter/search/internal/tour"
	"github.com/lambdalifter/lifter/sim"
)

// builder makes a route from the opening. It clears the mine stage by stage, with a jump between each two.
type builder struct {
	trail     *trail
	ground    *grid.Ground
	follower  *follower
	itinerary *tour.Itinerary
	solver    roomSolver
	roamer    roamer
	effort    effort // of a leg that roams
	best      plan
	kept      int // the length of the steps when they were last kept

	stage    region.Stage
	staged   int  // the steps before it
	unsolved bool // a stage that is a room could not be solved

	// A way of clearing is given up when the work reaches giveUpAt, which each new peak of the gain puts off.
	began    int64 // the work before this build
	peak     int
	giveUpAt int64
}

// build plays from the opening to the end, and returns the best plan that it passed.
func (b *builder) build(s style) plan {
	t := b.trail
	b.best, b.staged, b.began, b.unsolved, b.ground.LeftOut = plan{}, 0, t.meter.Nodes(), false, t.mine.leftOut
	if b.effort = t.mine.tune.quick; s.hasty {
		b.effort = t.mine.tune.hasty
	}
	t.restart()
	b.follower.reset()
	if b.beginStage(); s.fenced {
		b.sweepInsideFence(s)
	}
	return b.finish(s)
}

// finish clears the stages that are left.
func (b *builder) finish(s style) plan {
	t, gr := b.trail, b.ground
	for again := true; again && t.playing(); {
		b.staged = len(t.steps)
		if b.beginStage(); b.crossStage() && gr.Exit != gr.Lift() {
			continue
		}
		b.clear(s)
		again = b.fetchStrays() || b.jumpOn()
	}
	return b.extend(b.best)
}

// clear takes most of what the stage holds.
func (b *builder) clear(s style) {
	b.allowFailures()
	if b.ground.Divable() && b.ground.Floods() && !s.dry {
		b.dive(s)
	}
	switch s.way {
	case touring:
		b.sweep(s)
	case branching:
		b.walkBranches()
		return
	}
	if b.ground.Divable() && !b.ground.Floods() {
		b.dive(s)
	}
	if s.way == roaming || b.collapsed() {
		b.backToBest()
		b.roam()
	}
}

// collapsed reports whether tours have left most of a stage that no water is taking.
func (b *builder) collapsed() bool {
	return !b.ground.Floods() && b.trail.playing() && b.left(func(sim.Pos) {}) > b.trail.game.Collected()
}

// extend goes on from the end of p, where the trail is, with nothing barred. It returns the better plan.
func (b *builder) extend(p plan) plan {
	gr := b.ground
	b.best, b.stage = p, region.Stage{}
	gr.Shut, gr.Exit, gr.LeftOut = 0, gr.Lift(), nil
	b.fetchStrays()
	gr.LeftOut = b.trail.mine.leftOut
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
		b.allowFailures()
		if s.way == roaming {
			b.roam()
			break
		}
		b.sweep(s)
		if t.gain() <= before+before/worthAnother {
			break
		}
	}
	b.backToBest()
	t.setFence(false)
}

// allowFailures starts counting the work that is spent without a gain.
func (b *builder) allowFailures() {
	b.peak, b.giveUpAt = b.trail.gain(), b.trail.meter.Nodes()+overrunNodes+int64(b.ground.Space)/4+(b.trail.meter.Nodes()-b.began)/2
}

// clearing reports whether to go on with the stage.
func (b *builder) clearing() bool {
	t := b.trail
	if t.gain() > b.peak {
		b.allowFailures()
	}
	return t.playing() && t.meter.Nodes() < b.giveUpAt
}

func (b *builder) keep() { b.best, _ = b.trail.keep(b.best) }

// keepRarely keeps the steps ever more rarely as they grow, since that copies them.
func (b *builder) keepRarely() {
	if t := b.trail; len(t.steps) > b.kept+b.kept/16 || len(t.steps) < b.kept/2 || !t.playing() {
		b.keep()
		b.kept = len(t.steps)
	}
}

// backToBest leaves the trail at the end of the best plan, unless that lies before the stage.
func (b *builder) backToBest() {
	t := b.trail
	b.keep()
	switch best := b.best.steps; {
	case len(best) < b.staged || !t.meter.Going():
	case len(best) <= len(t.steps) && slices.Equal(best, t.steps[:len(best)]):
		t.backTo(len(best))
	default:
		t.goOver(best)
	}
	b.mindJumps()
}

// wanted reports whether what is at p belongs to the stage.
func (b *builder) wanted(p sim.Pos) bool { return !b.ground.OffLimits(p) && b.stage.Holds(p) }

// isSite reports whether the robot has business at p.
func (b *builder) isSite(p sim.Pos) bool {
	gr := b.ground
	c, above := gr.Cells[p], p+gr.Offsets[grid.Up]
	return (c == sim.Lambda || c == sim.Razor && gr.Bearded && gr.Fence == nil ||
		c.IsOpen() && gr.Cells[above] == sim.HigherOrderRock && !gr.Fenced(above)) && b.wanted(p)
}

// take fetches what makes p a site.
func (b *builder) take(p sim.Pos, e effort) {
	t, gr := b.trail, b.ground
	b.mindJumps()
	above := p + gr.Offsets[grid.Up]
	underRock := gr.Cells[above] == sim.HigherOrderRock || gr.At(above) == sim.HigherOrderRock
	if c := gr.Cells[p]; c == sim.Lambda || c == sim.Razor && (t.game.Razors() < grid.SpareRazors || gr.LeftOut != nil) {
		b.follower.follow(leg{goal: p}, e)
	}
	if underRock && t.playing() {
		b.follower.follow(leg{goal: above}, e)
	}
}

// visit tours sites, which it may reorder.
func (b *builder) visit(sites []sim.Pos, want tour.Request) {
	t := b.trail
	if len(sites) == 0 || !b.clearing() {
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
		if !b.clearing() {
			break
		}
		e := t.mine.tune.quick
		if len(t.steps) == start {
			e.detour = grid.Far
		}
		b.take(p, e)
		b.keepRarely()
	}
	b.follower.leave()
	b.keepRarely()
}

// order plans a tour on the mine as it will be once the falling rocks have landed.
func (b *builder) order(sites []sim.Pos, want tour.Request) []sim.Pos {
	t, gr := b.trail, b.ground
	t.trim()
	defer t.rewind(len(t.steps))
	t.settle(settlingSteps)
	open := slices.DeleteFunc(slices.Clone(sites), func(p sim.Pos) bool { return !gr.Cells[p].IsOpen() })
	// The first site may be anywhere. The others are looked for in the area that they cover, and a margin.
	want.Scope = int(min(int64(4*len(sites)+64)*int64(gr.Size())/int64(max(gr.Lambdas(), 1)), grid.Far))
	if want.Rough && !gr.Cramped {
		want.Scope = 64 + want.Scope/(len(sites)+16)
	}
	before := t.meter.Nodes()
	order := b.itinerary.Arrange(open, want)
	b.giveUpAt += t.meter.Nodes() - before
	return order
}
