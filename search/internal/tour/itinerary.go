package tour

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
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

// Itinerary orders sites by walking distances on the grid as it stands.
// One goroutine owns it.
type Itinerary struct {
	ground *grid.Ground
	tolls  grid.Tolls
	marked []bool    // by cell: the sites that are being looked for
	sites  []sim.Pos // sorted; then the robot and the end
	count  int       // without those two
	memos  []memo
	tour   tour

	winding  bool    // walks are much longer than straight lines
	centre   sim.Pos // of the search that radiate has left in the field
	radiated int     // cells of that search
}

// NewItinerary returns an itinerary for the ground.
func NewItinerary(ground *grid.Ground, tolls grid.Tolls) *Itinerary {
	return &Itinerary{ground: ground, tolls: tolls, marked: make([]bool, ground.Size())}
}

// siteAt returns the site at p, or -1.
func (it *Itinerary) siteAt(p sim.Pos) int32 {
	if !it.marked[p] {
		return -1
	}
	i, _ := slices.BinarySearch(it.sites[:it.count], p)
	it.ground.Meter.Tick(4)
	return int32(i)
}

// nearest appends the nearest marked sites, up to the capacity of links.
func (it *Itinerary) nearest(links []link, from int32, cells int) []link {
	f := &it.ground.Field
	it.ground.Search(it.sites[from], sim.NoPos, &it.tolls)
	for n := 1; n <= cells && len(links) < cap(links) && (n%1024 != 0 || it.ground.Meter.Going()); n++ {
		p := f.Pop()
		if p == sim.NoPos {
			break
		}
		if f.Distance(p) < f.Level() {
			continue
		}
		if site := it.siteAt(p); site >= 0 && site != from {
			links = append(links, link{site, int32(f.Distance(p))})
		}
		it.ground.SpreadEitherWay(p)
	}
	return links
}

func (it *Itinerary) measure(a, b int32, limit int) int {
	gr, f := it.ground, &it.ground.Field
	p, q := min(it.sites[a], it.sites[b]), max(it.sites[a], it.sites[b])
	if p == sim.NoPos {
		return 0
	}
	gr.Meter.Tick(1)
	straight := gr.Apart(p, q)
	if straight >= limit {
		return straight
	}
	gr.Meter.Tick(2)
	m := &it.memos[grid.Scramble(uint32(p)+grid.Scramble(uint32(q)))%uint32(len(it.memos))]
	if m.a == p && m.b == q && (m.exact || int(m.length) >= limit) {
		return int(m.length)
	}
	*m = memo{p, q, grid.Far, false}
	if it.winding {
		m.length, m.exact = it.radiate(it.sites[b], it.sites[a], limit)
		return int(m.length)
	}
	it.ground.Search(p, q, &it.tolls)
	for range measureCells {
		at := f.Pop()
		if at == sim.NoPos {
			break
		}
		if m.exact = at == q; m.exact || straight+f.Level() >= limit {
			m.length = int32(straight + f.Level())
			break
		}
		it.ground.SpreadEitherWay(at)
	}
	return int(m.length)
}

// radiate measures by a search without aim, which the next question about the same centre takes up again.
// Among walls an aim helps little, and the tour asks many questions in a row about one site.
func (it *Itinerary) radiate(centre, p sim.Pos, limit int) (length int32, exact bool) {
	f := &it.ground.Field
	if centre != it.centre {
		it.ground.Search(centre, sim.NoPos, &it.tolls)
		it.centre, it.radiated = centre, 0
	}
	for ; ; it.radiated++ {
		if d := f.Distance(p); d >= 0 && d <= f.Level() {
			return int32(d), true
		}
		if f.Level() >= limit {
			return int32(f.Level()), false
		}
		next := f.Pop()
		if next == sim.NoPos || it.radiated >= windingCells {
			it.radiated = windingCells
			return grid.Far, false
		}
		it.ground.SpreadEitherWay(next)
	}
}

// Request says what tour is wanted.
type Request struct {
	Finish sim.Pos // where it ends; NoPos is anywhere
	Kicks  int     // per ten sites
	Rough  bool    // the nearest site next, and no improvement
	Price  int     // the most steps that a site is worth
	Steps  int     // the longest that it may be
	Scope  int     // cells searched for the next site before the rest are given up
}

// Arrange returns, in a short order, those of the sorted sites that are worth walking to.
func (it *Itinerary) Arrange(sites []sim.Pos, want Request) []sim.Pos {
	it.reset(sites, want.Finish)
	it.chain(want)
	if !want.Rough {
		it.connect(it.tour.order)
		it.shorten(want)
	}
	return it.ordered()
}

// reset starts on an empty tour of the sorted sites.
func (it *Itinerary) reset(sites []sim.Pos, finish sim.Pos) {
	gr, t := it.ground, &it.tour
	it.count, it.sites = len(sites), append(slices.Clip(sites), gr.Game.Robot(), finish)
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
func (it *Itinerary) ordered() []sim.Pos {
	t := &it.tour
	ordered := make([]sim.Pos, 0, len(t.order))
	for _, site := range t.order[1 : len(t.order)-1] {
		ordered = append(ordered, it.sites[site])
	}
	return ordered
}

// shorten improves the tour, and drops the sites that do not pay or that there is no time for.
func (it *Itinerary) shorten(want Request) {
	gr, t := it.ground, &it.tour
	t.descend()
	const longestRun = 4
	if it.winding {
		t.prune(want.Price, 2*longestRun, 0)
		t.descend()
	}
	for price := 16; price > 1 && t.length > want.Steps && it.going(); price = price * 7 / 8 {
		t.prune(price, longestRun, want.Steps)
		t.descend()
	}
	t.kickAtRandom(gr.Meter.Worker.Rand, want.Kicks*len(t.edges)/10)
}

func (it *Itinerary) mark(sites []sim.Pos, on bool) {
	for _, p := range sites {
		it.marked[p] = on
	}
}

// chain makes the first tour by going to the nearest site again and again.
func (it *Itinerary) chain(want Request) {
	t := &it.tour
	start, end := int32(it.count), int32(it.count+1)
	it.mark(it.sites[:it.count], true)
	t.order = append(t.order, start)
	var room [1]link
	blind := want.Rough && !it.ground.Cramped // beyond the scope, go by straight lines
	for at := start; len(t.order) <= it.count && it.ground.Meter.Going(); {
		cells := want.Scope
		if at == start && !blind {
			cells = grid.Far
		}
		next := it.nearest(room[:0], at, cells)
		if len(next) == 0 && blind {
			next = append(next, it.straightest(at))
		}
		if len(next) == 0 {
			break
		}
		at = next[0].to
		it.marked[it.sites[at]] = false
		t.order, t.edges = append(t.order, at), append(t.edges, next[0].length)
	}
	it.mark(it.sites[:it.count], false)
	last := 0
	if finish := it.sites[end]; finish != sim.NoPos && !want.Rough {
		last = min(it.measure(t.order[len(t.order)-1], end, grid.Far), measureCells)
		clear(it.memos)
	}
	t.order, t.edges = append(t.order, end), append(t.edges, int32(last))
	for _, e := range t.edges {
		t.length += int(e)
	}
}

// straightest returns the marked site that is nearest if nothing is in the way. There must be one.
func (it *Itinerary) straightest(from int32) link {
	best := link{length: grid.Far}
	for site, p := range it.sites[:it.count] {
		if it.marked[p] {
			if length := int32(it.ground.Apart(p, it.sites[from])); length < best.length {
				best = link{int32(site), length}
			}
		}
	}
	it.ground.Meter.Tick(it.count / 4)
	return best
}

// connect finds each of the sites' neighbours among them, and wakes it.
func (it *Itinerary) connect(sites []int32) {
	t := &it.tour
	for _, site := range sites {
		if int(site) < it.count {
			it.marked[it.sites[site]] = true
		}
	}
	for at, site := range t.order {
		t.place[site] = int32(at)
	}
	t.near = make([][]link, len(it.sites))
	links := make([]link, neighbours*len(sites))
	for at, site := range sites {
		if it.sites[site] != sim.NoPos && it.ground.Meter.Going() {
			t.near[site] = it.nearest(links[at*neighbours:][:0:neighbours], site, nearCells)
			t.wake(site)
		}
	}
	it.mark(it.sites[:it.count], false)

	walked, straight := 0, 0
	for site, near := range t.near {
		for _, l := range near {
			walked, straight = walked+int(l.length), straight+it.ground.Apart(it.sites[site], it.sites[l.to])
		}
	}
	it.winding, it.centre = walked > straight+straight/2, sim.NoPos
}

// going charges the tour's work, and reports whether to go on.
func (it *Itinerary) going() bool {
	it.ground.Meter.Tick(it.tour.ticks + 4)
	it.tour.ticks = 0
	return it.ground.Meter.Going()
}

// Winding reports whether the last tour's walks were much longer than straight lines.
func (it *Itinerary) Winding() bool { return it.winding }
