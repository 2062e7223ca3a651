package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// style is the choices that make one pass differ from another.
type style struct {
	band   int  // rows toured at a time; 0 is as many as make blocks square
	lead   int  // rows left to the water, in eighths of what it should gain during a band
	dive   int  // how deep the water may be over a band when its tour ends
	width  int  // of a band, in eighths of what can be cleared as fast as the water rises
	block  int  // sites of a band toured at a time
	kicks  int  // per ten sites
	upward bool // sweep from the bottom even if the mine is dry
	hasty  bool // take the nearest site next, and plan no further
}

// isSite reports whether the robot has business at p.
func (r *runner) isSite(p sim.Pos) bool {
	c := r.cells[p]
	return c == sim.Lambda || c == sim.Razor && r.bearded || c.IsOpen() && r.cells[p+r.stride] == sim.HigherOrderRock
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
	for again := true; again; again = b.glean() {
		b.sweep(s)
	}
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
	x, y := b.xy(b.g.Robot())
	band := strip{length: b.Width(), along: 1, across: b.stride}
	lines := b.Height()
	upward := b.floods || s.upward
	if !upward && b.Width() > b.Height() {
		band, lines, y = strip{length: b.Height(), along: b.stride, across: 1}, b.Width(), x
	}
	if s.band == 0 { // square blocks, in bands of equal height
		area := int64(s.block) * int64(b.Width()*b.Height()) / int64(max(b.Lambdas(), 1))
		bands := max(int64(lines)/max(int64(isqrt(area)), area/int64(band.length)), 1)
		s.band = (lines-1)/int(bands) + 1
	}
	for line := 1; line <= lines && b.playing(); line += band.lines {
		last, want := min(line+s.band-1, lines), brief{kicks: s.kicks, hasty: s.hasty, steps: far}
		if b.floods {
			line, last, want.steps = b.aboveWater(line, s)
		}
		if line > lines {
			break
		}
		if b.floods {
			band.skip, band.length = b.columns(s)
		}
		band.first, band.lines = line, last+1-line
		if !upward && y > lines/2 {
			band.first = lines + 1 - last
		}
		b.cross(band, s.block, want)
	}
}

// strip is a band of whole rows or whole columns.
type strip struct {
	first, lines  int
	skip, length  int     // the part of each line that belongs to it
	along, across sim.Pos // from a cell to the next on its line, and to the next line
}

// appendSites appends the sites that lie at place n of the strip's lines.
func (b *builder) appendSites(sites []sim.Pos, s strip, n int) []sim.Pos {
	p := sim.Pos(s.first)*s.across + sim.Pos(s.skip+n)*s.along
	for range s.lines {
		if b.isSite(p) {
			sites = append(sites, p)
		}
		p += s.across
	}
	b.ticks += 1 + s.lines/4
	return sites
}

// cross tours a band in blocks of about size sites, from the end nearer the robot to the
// other. One tour of the whole band might run back along a trail that beards have closed.
func (b *builder) cross(band strip, size int, want brief) {
	var sites []sim.Pos
	count := 0
	for n := 1; n <= band.length && b.working(); n++ {
		sites = b.appendSites(sites[:0], band, n)
		count += len(sites)
	}
	blocks := max((count+size/2)/size, 1)
	size = count/blocks + 1
	here, y := b.xy(b.g.Robot())
	if band.along != 1 {
		here = y
	}
	deadline := len(b.trail) + want.steps
	sites = sites[:0]
	for n := 1; n <= band.length && b.playing(); n++ {
		if 2*(here-band.skip) > band.length {
			sites = b.appendSites(sites, band, band.length+1-n)
		} else {
			sites = b.appendSites(sites, band, n)
		}
		for ; len(sites) > size && blocks > 1; blocks-- {
			want.finish, want.steps = sites[size], (deadline-len(b.trail))/blocks
			b.visit(sites[:size], want)
			sites = sites[size:]
		}
	}
	want.finish, want.steps = sim.NoPos, deadline-len(b.trail)
	b.visit(sites, want)
}

// visit tours sites, which it may reorder.
func (b *builder) visit(sites []sim.Pos, want brief) {
	if len(sites) == 0 || !b.playing() {
		return
	}
	slices.Sort(sites)
	order := b.order(sites, want)
	if len(order) < len(sites)/4 && !b.itinerary.winding {
		// Either the sites are shut off or the robot is. Setting out for one shows which, and mends the latter.
		e := b.tune.quick
		e.detour = far
		before := len(b.trail)
		if b.follow(leg{goal: sites[len(sites)-1]}, e); len(b.trail) != before {
			order = b.order(sites, want)
		}
	}

	start := len(b.trail)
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

// order plans a tour on the mine as it will be once the falling rocks have landed.
func (b *builder) order(sites []sim.Pos, want brief) []sim.Pos {
	const settling = 8
	b.trim()
	defer b.rewind(len(b.trail))
	for range settling {
		if len(b.g.Loose()) == 0 || b.changes > historyChanges || !b.advance(wait) {
			break
		}
	}
	open := slices.DeleteFunc(slices.Clone(sites), func(p sim.Pos) bool { return !b.cells[p].IsOpen() || b.hopeless(p) })
	// The first site may be anywhere. The others are looked for in the area that they cover, and a margin.
	want.scope = int(min(int64(4*len(sites)+64)*int64(b.Size())/int64(max(b.Lambdas(), 1)), far))
	if want.hasty && !b.cramped {
		want.scope = 64 + want.scope/(len(sites)+16)
	}
	return b.itinerary.arrange(open, want)
}
