package tour

import (
	"cmp"
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

// surface stands for the site before a dive's first, and after its last.
const surface = -1

// dive is some sites that one breath is enough for.
type dive struct {
	sites  []int32
	edges  []int32 // to each site, and from the last to the surface
	length int
}

// site returns the site at a place, which may lie just outside the dive.
func (d *dive) site(at int) int32 {
	if at < 0 || at == len(d.sites) {
		return surface
	}
	return d.sites[at]
}

// diver shares sites out among dives. Like a race, it tears out a few runs of neighbours, puts each site
// back where it adds least, and keeps the result unless that is worse by more than a falling threshold.
type diver struct {
	it     *Itinerary
	air    int
	ascent []int   // by site
	diveOf []int32 // by site; -1 while it is torn out
	dives  []dive
	length int // of them all

	pool   []int32
	before []savedDive // the dives that this round has changed
}

type savedDive struct {
	index int32
	dive
}

// Dives cuts the sorted sites, which are under water, into dives of at most air steps, in the order to
// take them. It tries so many changes for each site, and drops the dives that cost more than price a site.
func (it *Itinerary) Dives(sites []sim.Pos, air, rounds, price int) [][]sim.Pos {
	const hottest = 10 // steps
	gr, rng := it.ground, it.ground.Meter.Worker.Rand
	it.reset(sites, sim.NoPos)
	it.chain(Request{Scope: grid.Far})
	order := it.tour.order[1 : len(it.tour.order)-1]
	it.connect(order)

	v := diver{it: it, air: air, ascent: make([]int, len(sites)), diveOf: make([]int32, len(sites))}
	for site, p := range sites {
		v.ascent[site] = gr.Ascent(p)
	}
	v.cut(order)
	for all, n := rounds*len(order), rounds*len(order); n > 0 && it.going(); n-- {
		length := v.length
		v.before = v.before[:0]
		v.ruin(order[rng.IntN(len(order))])
		v.recreate()
		if v.length > length+rng.IntN(1+n/(all/hottest+1)) {
			v.revert()
			v.length = length
		}
	}
	return v.inOrder(price)
}

// cut makes the first dives of a tour, by coming up whenever the air would not last for the next site.
func (v *diver) cut(order []int32) {
	for _, site := range order {
		if last := len(v.dives) - 1; last >= 0 {
			d := &v.dives[last]
			at := len(d.sites)
			if there := v.measure(d.site(at-1), site, v.air); d.length-int(d.edges[at])+there+v.ascent[site] <= v.air {
				v.insert(site, int32(last), at, there, v.ascent[site])
				continue
			}
		}
		v.dives = append(v.dives, dive{edges: []int32{0}})
		v.before = v.before[:0]
		v.insert(site, int32(len(v.dives)-1), 0, v.ascent[site], v.ascent[site])
	}
}

func (v *diver) measure(a, b int32, limit int) int {
	switch {
	case a == b:
		return 0
	case a == surface || b == surface:
		return v.ascent[max(a, b)]
	}
	return v.it.measure(a, b, limit)
}

// change returns a dive that is about to be changed.
func (v *diver) change(index int32) *dive {
	d := &v.dives[index]
	if !slices.ContainsFunc(v.before, func(s savedDive) bool { return s.index == index }) {
		v.before = slices.Grow(v.before, 1)[:len(v.before)+1]
		s := &v.before[len(v.before)-1]
		*s = savedDive{index, dive{append(s.sites[:0], d.sites...), append(s.edges[:0], d.edges...), d.length}}
		v.it.tour.ticks += 2 + len(d.sites)/8
	}
	return d
}

func (v *diver) revert() {
	for i := range v.before {
		s := &v.before[i]
		v.dives[s.index], s.dive = s.dive, v.dives[s.index]
		for _, site := range v.dives[s.index].sites {
			v.diveOf[site] = s.index
		}
	}
}

// insert puts site at a place of a dive, with the steps to it and on from it.
func (v *diver) insert(site, index int32, at, there, on int) {
	d := v.change(index)
	added := there + on - int(d.edges[at])
	d.edges[at] = int32(there)
	d.sites, d.edges = slices.Insert(d.sites, at, site), slices.Insert(d.edges, at+1, int32(on))
	d.length, v.length, v.diveOf[site] = d.length+added, v.length+added, index
}

// ruin tears up to three runs out of the dives that pass near a site.
func (v *diver) ruin(centre int32) {
	const longestRun = 8
	near, rng := v.it.tour.near, v.it.ground.Meter.Worker.Rand
	v.pool = v.pool[:0]
	for runs := 1 + rng.IntN(3); runs > 0 && len(near[centre]) > 0; runs-- {
		centre = near[centre][rng.IntN(len(near[centre]))].to
		if v.diveOf[centre] < 0 {
			continue
		}
		d, n := v.change(v.diveOf[centre]), 1+rng.IntN(longestRun)
		first := max(slices.Index(d.sites, centre)-rng.IntN(n), 0)
		after, old := min(first+n, len(d.sites)), 0
		for _, edge := range d.edges[first : after+1] {
			old += int(edge)
		}
		join := min(v.measure(d.site(first-1), d.site(after), old), old)
		for _, site := range d.sites[first:after] {
			v.diveOf[site], v.pool = -1, append(v.pool, site)
		}
		d.sites, d.edges = slices.Delete(d.sites, first, after), slices.Delete(d.edges, first, after)
		d.edges[first], d.length, v.length = int32(join), d.length+join-old, v.length+join-old
	}
}

// recreate puts the torn-out sites back, by chance or the deepest first.
func (v *diver) recreate() {
	rng := v.it.ground.Meter.Worker.Rand
	rng.Shuffle(len(v.pool), func(a, b int) { v.pool[a], v.pool[b] = v.pool[b], v.pool[a] })
	if rng.IntN(2) == 0 {
		slices.SortStableFunc(v.pool, func(a, b int32) int { return cmp.Compare(v.ascent[b], v.ascent[a]) })
	}
	for _, site := range v.pool {
		v.place(site)
	}
}

// place puts site beside the neighbour where it adds least, or else into a dive of its own.
func (v *diver) place(site int32) {
	index, place, there, on := int32(-1), 0, v.ascent[site], v.ascent[site]
	added := there + on + 1
	for _, l := range v.it.tour.near[site] {
		if v.diveOf[l.to] < 0 {
			continue
		}
		d := &v.dives[v.diveOf[l.to]]
		at := slices.Index(d.sites, l.to)
		v.it.tour.ticks += 2 + at/16
		for side := range 2 {
			edge := int(d.edges[at+side])
			limit := min(added, v.air+1-d.length) + edge - int(l.length)
			var both [2]int
			both[1-side], both[side] = int(l.length), v.measure(site, d.site(at-1+2*side), limit)
			if both[side] < limit {
				index, place, there, on, added = v.diveOf[l.to], at+side, both[0], both[1], both[0]+both[1]-edge
			}
		}
	}
	if index < 0 {
		if index = int32(slices.IndexFunc(v.dives, func(d dive) bool { return len(d.sites) == 0 })); index < 0 {
			index, v.dives = int32(len(v.dives)), append(v.dives, dive{edges: []int32{0}})
		}
		v.it.tour.ticks += len(v.dives) / 8
	}
	v.insert(site, index, place, there, on)
}

// inOrder returns the dives that pay, along the surface from the side that the robot is on.
func (v *diver) inOrder(price int) (dives [][]sim.Pos) {
	gr := v.it.ground
	column := func(p sim.Pos) int { return int(p % gr.Stride()) }
	for _, d := range v.dives {
		if d.length < price*len(d.sites) {
			places := make([]sim.Pos, len(d.sites))
			for at, site := range d.sites {
				places[at] = v.it.sites[site]
			}
			dives = append(dives, places)
		}
	}
	slices.SortStableFunc(dives, func(a, b []sim.Pos) int {
		return cmp.Compare(column(a[0])+column(a[len(a)-1]), column(b[0])+column(b[len(b)-1]))
	})
	at := column(gr.Game.Robot())
	if 2*at > gr.Width() {
		slices.Reverse(dives)
	}
	for _, d := range dives {
		if in, out := column(d[0])-at, column(d[len(d)-1])-at; max(in, -in) > max(out, -out) {
			slices.Reverse(d)
		}
		at = column(d[len(d)-1])
	}
	return dives
}
