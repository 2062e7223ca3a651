package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// style is the choices that make one pass differ from another.
type style struct {
	band  int // rows toured at a time; 0 is as many as hold maxSites
	lead  int // rows left to the water, in eighths of what it should gain during a band
	dive  int // how deep the water may be over a band when its tour ends
	kicks int // per ten sites
}

// isSite reports whether the robot has business at p.
func (r *runner) isSite(p sim.Pos) bool {
	c := r.cells[p]
	return c == sim.Lambda || c == sim.Razor && r.Growing() || c.IsOpen() && r.cells[p+r.stride] == sim.HigherOrderRock
}

// builder makes a route from the runner's state: it cuts the mine into bands,
// plans a tour of each, and follows it.
type builder struct {
	*runner
	best plan
}

// build plays to the end, and returns the best plan that it passed.
func (b *builder) build(s style) plan {
	b.best = plan{}
	b.calm()
	b.sweep(s)
	b.glean()
	return b.best
}

// calm waits while so many rocks are falling that searching would be slow.
func (b *builder) calm() {
	const crowd = 256
	for moved := true; moved && len(b.g.Loose()) > crowd && b.playing(); b.trim() {
		moved = slices.ContainsFunc([]step{wait, left, right, up, down}, b.advance)
	}
}

// sweep tours the bands from the bottom up, or across a mine that is dry and wide.
func (b *builder) sweep(s style) {
	lines, length, along, across := b.Height(), b.Width(), sim.Pos(1), b.stride
	x, y := b.xy(b.g.Robot())
	if !b.floods && b.Width() > b.Height() {
		lines, length, along, across, y = length, lines, across, along, x
	}
	backwards := !b.floods && y > lines/2
	var sites []sim.Pos
	for line := 1; line <= lines && b.playing(); {
		last, steps := lines, far
		if b.floods {
			line, last, steps = b.aboveWater(line, s)
		} else if s.band > 0 {
			last = min(line+s.band-1, lines)
		}
		want := brief{kicks: s.kicks, steps: steps, scope: far}
		for sites = sites[:0]; line <= last && len(sites) < maxSites; line++ {
			p := sim.Pos(line)*across + along
			if backwards {
				p = sim.Pos(lines+1-line)*across + along
			}
			for range length {
				if b.isSite(p) {
					if sites = append(sites, p); len(sites) == 2*maxSites {
						b.visit(sites, want)
						sites = sites[:0]
					}
				}
				p += along
			}
			b.ticks += length / 4
		}
		b.visit(sites, want)
	}
}

// aboveWater chooses the rows of the next band, from lowest up, so that its tour
// can end before they drown. It also returns how many steps the tour may take.
func (b *builder) aboveWater(lowest int, s style) (first, last, steps int) {
	flooding, top := b.Settings().Flooding, b.Height()
	level := min(b.g.WaterLevel(), top)
	// A tour of n random points in an area a is about the root of n times a.
	pace := isqrt(int64(b.Lambdas()) * int64(b.Width()) / int64(top))
	band := min(s.band, max((top-level)/2, 4))
	gain := band * min(pace, flooding) / flooding * s.lead / 8
	if 2*pace < flooding {
		band = s.band
	}
	first = max(level+gain-s.dive, lowest)
	first += max(b.row(b.g.Robot())-first-band, 0) / (flooding + 1) // the water rises while the robot walks down
	first = min(first, top)
	steps = int(min(int64(first+s.dive+1-level)*int64(flooding), far))
	if last = first + band - 1; last+2 >= top {
		return first, top, far
	}
	return first, last, steps
}

func isqrt(n int64) int {
	root := 1
	for int64(root)*int64(root) < n {
		root++
	}
	return root
}

// visit tours sites, which it may reorder.
func (b *builder) visit(sites []sim.Pos, want brief) {
	if len(sites) == 0 || !b.playing() {
		return
	}
	slices.Sort(sites)
	// Plan on the mine as it will be once the falling rocks have landed.
	const settling = 8
	start := len(b.trail)
	for n := 0; n < settling && len(b.g.Loose()) > 0 && b.changes < historyChanges && b.advance(wait); n++ {
	}
	sites = slices.DeleteFunc(sites, func(p sim.Pos) bool { return !b.cells[p].IsOpen() })
	order := b.itinerary.arrange(sites, want)
	b.rewind(start)

	for _, p := range order {
		if !b.playing() {
			break
		}
		e := b.tune.quick
		if len(b.trail) == start {
			e.detour = far
		}
		above := p + b.stride
		crack := b.cells[above] == sim.HigherOrderRock || b.At(above) == sim.HigherOrderRock
		if c := b.cells[p]; c == sim.Lambda || c == sim.Razor && b.g.Razors() < spareRazors {
			b.follow(leg{goal: p}, e)
		}
		if crack && b.playing() {
			b.follow(leg{goal: above}, e)
		}
	}
	b.leave()
	// Keeping copies the trail, so it is done ever more rarely.
	if len(b.trail) > len(b.best.steps)+len(b.best.steps)/16 || !b.playing() {
		b.best, _ = b.keep(b.best)
	}
}

// glean goes after whatever is left, nearest first, and then to the lift.
func (b *builder) glean() {
	b.best, _ = b.keep(b.best)
	e := b.tune.thorough
	tried := map[sim.Pos]bool{}
	// Failures are slow, so they are rationed; what is gained earns more of them.
	peak := b.best.score
	until := b.spent + int64(5000+b.Size()/4)
	for b.playing() && peak-b.g.Score() < b.stake() && b.spent < until {
		goal := b.nearestPrize(tried)
		if goal == sim.NoPos {
			break
		}
		tried[goal] = true
		e.detour = far
		b.trim()
		before := b.g.Score()
		b.run(leg{goal: goal}, e)
		if b.g.Score() > before {
			until += 4 * int64(b.g.Score()-before)
			peak = max(peak, b.g.Score())
			delete(tried, goal)
		}
		if b.g.Score() > b.best.score+b.best.score/64 {
			b.best, _ = b.keep(b.best)
		}
	}
	b.leave()
	b.best, _ = b.keep(b.best)
}

// stake returns how many points gleaning may lose in the hope of later gains.
func (b *builder) stake() int {
	const hope = 8
	if left := b.Lambdas() - b.g.Collected(); left > hope || !b.winnable {
		return 300 + b.Width() + b.Height()
	}
	return 300 + (sim.WinPoints-sim.AbortPoints)*b.Lambdas()
}

// nearestPrize returns the nearest untried lambda or higher-order rock, or NoPos.
// It counts on trampolines, razors and on shifting rocks.
func (b *builder) nearestPrize(tried map[sim.Pos]bool) sim.Pos {
	f := &b.field
	f.begin(b.g.Robot(), sim.NoPos)
	for p := f.pop(); p != sim.NoPos && b.working(); p = f.pop() {
		b.ticks += 2
		if c := b.cells[p]; (c == sim.Lambda || c == sim.HigherOrderRock || c == sim.Razor && b.g.Razors() == 0 && b.Growing()) && !tried[p] && !b.hopeless(p) {
			return p
		}
		for _, d := range b.offsets[:4] {
			q, cost := p+d, 1
			switch c := b.cells[q]; {
			case c.IsTrampoline():
				q = b.Target(c)
			case c.IsRock(), c == sim.Beard && b.g.Razors() > 0:
				cost += shiftToll
			case !c.IsOpen():
				continue
			}
			if b.row(q)+b.Settings().Waterproof > b.g.WaterLevel() {
				f.offer(q, f.distance(p)+cost, cost)
			}
		}
	}
	return sim.NoPos
}
