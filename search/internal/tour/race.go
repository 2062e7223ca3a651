package tour

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

// race fits as many sites as it can into a tour that the water is chasing. It
// tears out a few runs of neighbouring sites, puts back what fits before its
// deadline, and keeps the result unless it is worse by more than a falling threshold.
type race struct {
	it       *Itinerary
	tour     *tour
	deadline []int32 // by site: the last step at which it may be reached
	arrival  []int32 // by place
	slack    []int32 // by place: the delay that it and all later places can bear
	pool     []int32 // sites to put back
	price    int     // steps that a site is worth
}

// Race improves route, an order of some of the sorted sites, and arrives at finish at most delay steps later than it does.
func (it *Itinerary) Race(sites, route []sim.Pos, finish sim.Pos, delay, rounds int) []sim.Pos {
	const longestLeg, hottest = 200, 8 // steps
	gr, t, rng := it.ground, &it.tour, it.ground.Meter.Worker.Rand
	it.reset(sites, finish)
	t.order = append(t.order, int32(it.count))
	for _, p := range route {
		if site, ok := slices.BinarySearch(sites, p); ok && t.place[site] < 0 {
			t.place[site], t.order = 0, append(t.order, int32(site))
		}
	}
	t.order = append(t.order, int32(it.count+1))
	for at, site := range t.order[1:] {
		t.edges = append(t.edges, int32(min(it.measure(t.order[at], site, longestLeg), longestLeg)))
	}
	all := make([]int32, len(it.sites))
	for site := range all {
		all[site] = int32(site)
	}
	it.connect(all)

	c := race{it: it, tour: t, price: 7 + rng.IntN(6)}
	c.setDeadlines(rng.IntN(min(gr.Settings().Waterproof/8, 8)+1), delay)
	var order, edges []int32
	worth := c.worth()
	for n := rounds * len(t.order); n > 0 && len(t.order) > 2 && it.going(); n-- {
		order, edges = append(order[:0], t.order...), append(edges[:0], t.edges...)
		c.ruin()
		c.recreate()
		if threshold := 1 + n/(rounds*len(order)/hottest+1); c.slack[0] >= 0 && c.worth() >= worth-rng.IntN(threshold) {
			worth = c.worth()
			continue
		}
		for _, site := range t.order {
			t.place[site] = -1
		}
		t.order, order, t.edges, edges = order, t.order, edges, t.edges
		c.retime()
	}
	c.price, c.pool = sim.AbortPoints, all[:it.count]
	c.recreate()
	return it.ordered()
}

// setDeadlines allows each site until it is dive rows under water, or as long as the tour takes now.
// The end is allowed a delay.
func (c *race) setDeadlines(dive, delay int) {
	gr, t := c.it.ground, c.tour
	flooding := int64(gr.Settings().Flooding)
	c.deadline = make([]int32, len(c.it.sites))
	for site, p := range c.it.sites {
		steps := int64(gr.Row(p)+dive-gr.Settings().Water)*flooding - int64(gr.Game.Steps())
		c.deadline[site] = int32(max(min(steps, grid.Far), 0))
	}
	if end := len(c.it.sites) - 1; c.it.sites[end] == sim.NoPos {
		c.deadline[end] = grid.Far
	} else {
		c.deadline[end] = 0
	}
	c.retime()
	for at, site := range t.order {
		c.deadline[site] = max(c.deadline[site], c.arrival[at])
	}
	c.deadline[len(c.deadline)-1] += int32(delay)
	c.retime()
}

func (c *race) worth() int { return c.price*len(c.arrival) - int(c.arrival[len(c.arrival)-1]) }

// retime derives places, arrivals and slack from the order.
func (c *race) retime() {
	t := c.tour
	n := len(t.order)
	c.arrival, c.slack = slices.Grow(c.arrival[:0], n)[:n], slices.Grow(c.slack[:0], n)[:n]
	c.arrival[0] = 0
	for e, length := range t.edges {
		c.arrival[e+1] = c.arrival[e] + length
	}
	least := int32(grid.Far)
	for at := n - 1; at >= 0; at-- {
		site := t.order[at]
		least = min(least, c.deadline[site]-c.arrival[at])
		t.place[site], c.slack[at] = int32(at), least
	}
	t.ticks += n / 6
}

// ruin takes out up to three runs that pass near one another, and pools them with their idle neighbours.
func (c *race) ruin() {
	const longestRun, longestJoin = 7, 60
	t, rng := c.tour, c.it.ground.Meter.Worker.Rand
	c.pool = c.pool[:0]
	near := t.near[t.order[rng.IntN(len(t.order)-1)]]
	for runs := 1 + rng.IntN(3); runs > 0 && len(near) > 0; runs-- {
		at := int(t.place[near[rng.IntN(len(near))].to])
		if at < 0 {
			continue
		}
		n := 1 + rng.IntN(longestRun)
		first := max(at-rng.IntN(n), 1)
		after := min(first+n, len(t.order)-1)
		join := c.it.measure(t.order[first-1], t.order[after], longestJoin)
		if join >= longestJoin {
			continue
		}
		for _, site := range t.order[first:after] {
			t.place[site], c.pool = -1, append(c.pool, site)
		}
		t.order, t.edges = slices.Delete(t.order, first, after), slices.Delete(t.edges, first, after)
		t.edges[first-1] = int32(join)
		c.retime()
	}
	for _, site := range c.pool {
		for _, l := range t.near[site] {
			if t.place[l.to] < 0 && !slices.Contains(c.pool, l.to) {
				c.pool = append(c.pool, l.to)
			}
		}
	}
	rng.Shuffle(len(c.pool), func(a, b int) { c.pool[a], c.pool[b] = c.pool[b], c.pool[a] })
}

// recreate inserts the pooled sites, the cheap ones first.
func (c *race) recreate() {
	for _, price := range [...]int{c.price / 2, c.price} {
		for _, site := range c.pool {
			if c.tour.place[site] < 0 {
				c.insert(site, price)
			}
		}
	}
}

// insert puts site beside the neighbour where it adds least, if that is within price and every deadline.
func (c *race) insert(site int32, price int) {
	t := c.tour
	best, added := -1, price+1
	var lengths [2]int
	for _, l := range t.near[site] {
		at := int(t.place[l.to])
		t.ticks++
		// The tips of the neighbour's two edges, and across each the site that the new one must also reach.
		for tip := 2*at - 1; tip <= 2*at; tip++ {
			if !t.valid(tip) {
				continue
			}
			e := tip / 2
			limit := min(added, int(c.slack[e+1])+1) + int(t.edges[e]-l.length)
			var both [2]int
			both[tip&1], both[tip&1^1] = int(l.length), c.it.measure(site, t.site(tip^1), limit)
			if both[tip&1^1] < limit && int(c.arrival[e])+both[0] <= int(c.deadline[site]) {
				best, added, lengths = e, both[0]+both[1]-int(t.edges[e]), both
			}
		}
	}
	if best >= 0 {
		t.edges[best] = int32(lengths[0])
		t.order, t.edges = slices.Insert(t.order, best+1, site), slices.Insert(t.edges, best+1, int32(lengths[1]))
		c.retime()
	}
}
