package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

const (
	memoSize     = 1 << 17
	nearCells    = 4096 // cells searched for a site's neighbours
	measureCells = 4096 // cells searched for one distance
	windingCells = 1 << 14
)

// memo is a remembered distance, or a number that it is known to reach.
type memo struct {
	a, b   sim.Pos
	length int32
	exact  bool
}

// itinerary orders sites by walking distances on the grid as it stands.
// Rocks count as walls and trampolines are left out, so distances are symmetric.
type itinerary struct {
	r     *runner
	sites []sim.Pos // sorted; then the robot and the end
	count int       // without those two
	memos []memo
	tour  tour

	winding  bool    // walks are much longer than straight lines
	centre   sim.Pos // of the search that radiate has left in the field
	radiated int     // cells of that search
}

// toll returns what it costs to enter or to leave p.
func (it *itinerary) toll(p sim.Pos) int {
	if r := it.r; r.gated(p) {
		return r.tune.gate
	} else if r.cells[p] == sim.Beard {
		return it.r.shaveToll() / 2
	}
	return 0
}

// spread offers the neighbours of p, which the field has just popped.
func (it *itinerary) spread(p sim.Pos) {
	r, f, cells := it.r, &it.r.field, it.r.cells
	here, toll := f.distance(p), 1+it.toll(p)
	for m, d := range r.offsets[:4] {
		q := p + d
		c, cost := cells[q], toll
		if !c.IsOpen() && c != sim.Robot && (c != sim.Beard || r.g.Razors() == 0) {
			continue
		}
		if known := f.distance(q); known >= 0 && known <= here+cost {
			continue
		}
		if c == sim.Beard || cells[q+r.stride].IsRock() {
			cost += it.toll(q)
		}
		if cost > 1 && step(m) >= down && r.gated(max(p, q)) {
			continue // the rock would follow the robot down
		}
		f.offer(q, here+cost, cost+f.toward[m])
	}
	r.ticks += 2
}

// siteAt returns the site at p, or -1. The runner's filled marks every site.
func (it *itinerary) siteAt(p sim.Pos) int32 {
	if !it.r.filled[p] {
		return -1
	}
	i, _ := slices.BinarySearch(it.sites[:it.count], p)
	it.r.ticks += 4
	return int32(i)
}

// nearest appends the nearest marked sites, up to the capacity of links.
func (it *itinerary) nearest(links []link, from int32, cells int) []link {
	f := &it.r.field
	f.begin(it.sites[from], sim.NoPos)
	for n := 1; n <= cells && len(links) < cap(links) && (n%1024 != 0 || it.r.working()); n++ {
		p := f.pop()
		if p == sim.NoPos {
			break
		}
		if f.distance(p) < f.level {
			continue
		}
		if site := it.siteAt(p); site >= 0 && site != from {
			links = append(links, link{site, int32(f.distance(p))})
		}
		it.spread(p)
	}
	return links
}

func (it *itinerary) measure(a, b int32, limit int) int {
	r, f := it.r, &it.r.field
	p, q := min(it.sites[a], it.sites[b]), max(it.sites[a], it.sites[b])
	if p == sim.NoPos {
		return 0
	}
	r.ticks++
	straight := r.apart(p, q)
	if straight >= limit {
		return straight
	}
	r.ticks += 2
	m := &it.memos[scramble(uint32(p)+scramble(uint32(q)))%uint32(len(it.memos))]
	if m.a == p && m.b == q && (m.exact || int(m.length) >= limit) {
		return int(m.length)
	}
	*m = memo{p, q, far, false}
	if it.winding {
		m.length, m.exact = it.radiate(it.sites[b], it.sites[a], limit)
		return int(m.length)
	}
	f.begin(p, q)
	for n := 0; n < measureCells && f.queued > 0; n++ {
		at := f.pop()
		if m.exact = at == q; m.exact || straight+f.level >= limit {
			m.length = int32(straight + f.level)
			break
		}
		it.spread(at)
	}
	return int(m.length)
}

// radiate measures by a search without aim, which the next question about the same centre takes up again.
// Among walls an aim helps little, and the tour asks many questions in a row about one site.
func (it *itinerary) radiate(centre, p sim.Pos, limit int) (length int32, exact bool) {
	f := &it.r.field
	if centre != it.centre {
		f.begin(centre, sim.NoPos)
		it.centre, it.radiated = centre, 0
	}
	for ; ; it.radiated++ {
		if d := f.distance(p); d >= 0 && d <= f.level {
			return int32(d), true
		}
		if f.level >= limit {
			return int32(f.level), false
		}
		if f.queued == 0 || it.radiated >= windingCells {
			return far, false
		}
		it.spread(f.pop())
	}
}

// brief says what tour is wanted.
type brief struct {
	finish sim.Pos // where it ends; NoPos is anywhere
	kicks  int     // per ten sites
	hasty  bool    // the nearest site next, and no improvement
	steps  int     // the longest that it may be
	scope  int     // cells searched for the next site before the rest are given up
}

// arrange returns, in a short order, those of the sorted sites that are worth walking to.
func (it *itinerary) arrange(sites []sim.Pos, b brief) []sim.Pos {
	it.reset(sites, b.finish)
	it.chain(b)
	if !b.hasty {
		it.connect(it.tour.order)
		it.shorten(b)
	}
	return it.ordered()
}

// reset starts on an empty tour of the sorted sites.
func (it *itinerary) reset(sites []sim.Pos, finish sim.Pos) {
	r, t := it.r, &it.tour
	it.count, it.sites = len(sites), append(slices.Clip(sites), r.g.Robot(), finish)
	memos := min(32*len(it.sites), memoSize)
	it.memos = slices.Grow(it.memos[:0], memos)[:memos]
	clear(it.memos)
	*t = tour{
		measure: it.measure, going: it.going,
		place: slices.Repeat([]int32{-1}, len(it.sites)), queued: make([]bool, len(it.sites)),
	}
	it.winding = false
}

// ordered returns the tour without its two ends.
func (it *itinerary) ordered() []sim.Pos {
	t := &it.tour
	ordered := make([]sim.Pos, 0, len(t.order))
	for _, site := range t.order[1 : len(t.order)-1] {
		ordered = append(ordered, it.sites[site])
	}
	return ordered
}

// shorten improves the tour, and drops the sites that do not pay or that there is no time for.
func (it *itinerary) shorten(b brief) {
	r, t := it.r, &it.tour
	t.descend()
	const longestRun = 4
	if it.winding {
		t.prune(sim.AbortPoints, 2*longestRun, 0)
		t.descend()
	}
	for price := 16; price > 1 && t.length > b.steps && it.going(); price = price * 7 / 8 {
		t.prune(price, longestRun, b.steps)
		t.descend()
	}
	const stretch, longestJoin = 12, 150
	for n := b.kicks * len(t.edges) / 10; n > 0 && len(t.edges) > 3 && it.going(); n-- {
		i := r.w.Rand.IntN(len(t.edges) - 2)
		j := min(i+1+r.w.Rand.IntN(stretch), len(t.edges)-2)
		t.kick(i, j, min(j+1+r.w.Rand.IntN(stretch), len(t.edges)-1), longestJoin)
	}
}

func (it *itinerary) mark(sites []sim.Pos, on bool) {
	for _, p := range sites {
		it.r.filled[p] = on
	}
}

// chain makes the first tour by going to the nearest site again and again.
func (it *itinerary) chain(b brief) {
	t := &it.tour
	start, end := int32(it.count), int32(it.count+1)
	it.mark(it.sites[:it.count], true)
	t.order = append(t.order, start)
	var room [1]link
	blind := b.hasty && !it.r.cramped // beyond the scope, go by straight lines
	for at := start; len(t.order) <= it.count && it.r.working(); {
		cells := b.scope
		if at == start && !blind {
			cells = far
		}
		next := it.nearest(room[:0], at, cells)
		if len(next) == 0 && blind {
			next = append(next, it.straightest(at))
		}
		if len(next) == 0 {
			break
		}
		at = next[0].to
		it.r.filled[it.sites[at]] = false
		t.order, t.edges = append(t.order, at), append(t.edges, next[0].length)
	}
	it.mark(it.sites[:it.count], false)
	last := 0
	if finish := it.sites[end]; finish != sim.NoPos && !b.hasty {
		last = min(it.measure(t.order[len(t.order)-1], end, far), measureCells)
		clear(it.memos)
	}
	t.order, t.edges = append(t.order, end), append(t.edges, int32(last))
	for _, e := range t.edges {
		t.length += int(e)
	}
}

// straightest returns the marked site that is nearest if nothing is in the way. There must be one.
func (it *itinerary) straightest(from int32) link {
	best := link{length: far}
	for site, p := range it.sites[:it.count] {
		if it.r.filled[p] {
			if length := int32(it.r.apart(p, it.sites[from])); length < best.length {
				best = link{int32(site), length}
			}
		}
	}
	it.r.ticks += it.count / 4
	return best
}

// connect finds each of the sites' neighbours among them, and wakes it.
func (it *itinerary) connect(sites []int32) {
	t := &it.tour
	for _, site := range sites {
		if int(site) < it.count {
			it.r.filled[it.sites[site]] = true
		}
	}
	for at, site := range t.order {
		t.place[site] = int32(at)
	}
	t.near = make([][]link, len(it.sites))
	links := make([]link, neighbours*len(sites))
	for at, site := range sites {
		if it.sites[site] != sim.NoPos && it.r.working() {
			t.near[site] = it.nearest(links[at*neighbours:][:0:neighbours], site, nearCells)
			t.wake(site)
		}
	}
	it.mark(it.sites[:it.count], false)

	walked, straight := 0, 0
	for site, near := range t.near {
		for _, l := range near {
			walked, straight = walked+int(l.length), straight+it.r.apart(it.sites[site], it.sites[l.to])
		}
	}
	it.winding, it.centre = walked > straight+straight/2, sim.NoPos
}

// going charges the tour's work, and reports whether to go on.
func (it *itinerary) going() bool {
	it.r.ticks += it.tour.ticks + 4
	it.tour.ticks = 0
	return it.r.working()
}
