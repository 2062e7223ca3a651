// Package tour puts places in a short order to walk.
//
// A first order comes from going to the nearest place again and again. It is then
// shortened by exchanging two or three of its edges at a time, and by kicks: random
// exchanges that are kept only if the shortening after them makes up for them.
//
// Distances are taken to be the same in both directions and never to change. Neither
// is quite true in a mine, so a tour is advice to a search and not a route.
package tour

import (
	"math/rand/v2"
	"slices"
)

// neighbours is how many of the nearest sites a site's new links are drawn from.
const neighbours = 8

// link leads to a site.
type link struct{ to, length int32 }

// tour is an order of sites with both ends fixed, shortened by sequential 2-opt and
// 3-opt moves and by kicks that are kept only if they pay. Edge e joins places e and
// e+1 of the order. A tip is one end of an edge: 2e is its first and 2e+1 its second.
type tour struct {
	order  []int32 // sites
	place  []int32 // by site; -1 if it is not on the tour
	edges  []int32 // lengths
	near   [][]link
	length int

	// measure returns the distance between two sites, or any number from limit up if it is no less.
	measure func(a, b int32, limit int) int
	going   func() bool // reports whether there is time to go on

	queue   []int32 // sites whose edges may be improvable
	queued  []bool
	journal []edit
	ticks   int
}

// edit undoes a reversal of the places from i to j, or, if j is negative, a change to the length of edge i.
type edit struct{ i, j, length int32 }

func (t *tour) site(tip int) int32 { return t.order[(tip+1)/2] }

func (t *tour) wake(site int32) {
	if !t.queued[site] {
		t.queued[site] = true
		t.queue = append(t.queue, site)
	}
}

// descend makes improving moves until there are none.
func (t *tour) descend() {
	for len(t.queue) > 0 && t.going() {
		site := t.queue[len(t.queue)-1]
		t.queue, t.queued[site] = t.queue[:len(t.queue)-1], false
		if at := 2 * int(t.place[site]); !t.improve(at - 1) {
			t.improve(at)
		}
	}
}

func (t *tour) valid(tip int) bool { return uint(tip) < uint(2*len(t.edges)) }

// improve makes the first move it finds that gives the site at tip t2 a nearer neighbour.
func (t *tour) improve(t2 int) bool {
	if !t.valid(t2) {
		return false
	}
	t1 := t2 ^ 1
	for _, first := range t.near[t.site(t2)] {
		gain := int(t.edges[t2/2] - first.length)
		if gain <= 0 {
			break
		}
		at := 2 * int(t.place[first.to])
		for t3 := at - 1; t3 <= at; t3++ {
			if !t.valid(t3) || t3/2 == t2/2 {
				continue
			}
			t4, gain := t3^1, gain+int(t.edges[t3/2])
			if t3&1 == t2&1 {
				if last := t.measure(t.site(t4), t.site(t1), gain); last < gain {
					t.reverse(min(t2, t3)/2+1, max(t2, t3)/2)
					t.setEdge(min(t2, t3)/2, [2]int{int(first.length), last}[t2&1])
					t.setEdge(max(t2, t3)/2, [2]int{last, int(first.length)}[t2&1])
					return true
				}
			}
			if t.deepen([6]int{t1, t2, t3, t4}, int(first.length), gain) {
				return true
			}
		}
	}
	return false
}

// deepen looks for a third edge to exchange, after the first four tips.
func (t *tour) deepen(tips [6]int, firstLength, gain int) bool {
	for _, second := range t.near[t.site(tips[3])] {
		gain := gain - int(second.length)
		if gain <= 0 {
			break
		}
		t.ticks++
		at := 2 * int(t.place[second.to])
		for t5 := at - 1; t5 <= at; t5++ {
			if !t.valid(t5) || t5/2 == tips[0]/2 || t5/2 == tips[2]/2 {
				continue
			}
			tips[4], tips[5] = t5, t5^1
			x, ok := classify(&tips)
			if !ok {
				continue
			}
			gain := gain + int(t.edges[t5/2])
			if last := t.measure(t.site(tips[5]), t.site(tips[0]), gain); last < gain {
				var lengths [6]int
				for n, length := range [6]int{last, firstLength, firstLength, int(second.length), int(second.length), last} {
					lengths[x.rank[n]] = length
				}
				t.exchange(min(tips[0], tips[2], t5)/2, median(tips[0], tips[2], t5)/2, max(tips[0], tips[2], t5)/2, x, lengths)
				return true
			}
		}
	}
	return false
}

func median(a, b, c int) int { return max(min(a, b), min(max(a, b), c)) }

// rejoining says how three cut edges are joined again. Their tips are ranked 0 to 5 along the tour.
type rejoining struct {
	rank        [6]int // by the order in which the tips were chosen
	head, trail int    // the ranks that are joined to 0 and to 5
}

// classify reports whether joining tips 1 to 2, 3 to 4 and 5 to 0 leaves one path.
func classify(tips *[6]int) (x rejoining, ok bool) {
	a, b, c := tips[0]/2, tips[2]/2, tips[4]/2
	for n, tip := range tips {
		x.rank[n] = tip&1 + 2*(below(a, tip/2)+below(b, tip/2)+below(c, tip/2))
	}
	var mate [6]int
	for n := 1; n < 6; n += 2 {
		p, q := x.rank[n], x.rank[(n+1)%6]
		mate[p], mate[q] = q, p
	}
	x.head, x.trail = mate[0], mate[5]
	return x, x.head == 2 && x.trail == 3 || x.head == 3 && (x.trail == 1 || x.trail == 2) || x.head == 4 && x.trail == 2
}

func below(a, b int) int {
	if a < b {
		return 1
	}
	return 0
}

// exchange cuts edges i < j < k and rejoins them; lengths are the new edges' by the rank of either tip.
func (t *tour) exchange(i, j, k int, x rejoining, lengths [6]int) {
	if x.trail != 1 {
		t.reverse(i+1, j)
	}
	if x.head != 4 {
		t.reverse(j+1, k)
	}
	middle := j
	if x.head != 2 {
		t.reverse(i+1, k)
		middle = i + k - j
	}
	t.setEdge(i, lengths[0])
	t.setEdge(middle, lengths[[...]int{2: 1, 3: 4, 4: 3}[x.head]])
	t.setEdge(k, lengths[5])
}

func (t *tour) setEdge(e, length int) {
	t.journal = append(t.journal, edit{int32(e), -1, t.edges[e]})
	t.length += length - int(t.edges[e])
	t.edges[e] = int32(length)
	t.wake(t.order[e])
	t.wake(t.order[e+1])
}

func (t *tour) reverse(i, j int) {
	t.journal = append(t.journal, edit{i: int32(i), j: int32(j)})
	t.flip(i, j)
}

func (t *tour) flip(i, j int) {
	slices.Reverse(t.order[i : j+1])
	slices.Reverse(t.edges[i:j])
	for n, site := range t.order[i : j+1] {
		t.place[site] = int32(i + n)
	}
	t.ticks += (j - i) / 8
}

// kickAtRandom tries so many kicks, each within a short stretch.
func (t *tour) kickAtRandom(rng *rand.Rand, kicks int) {
	const stretch, longestJoin = 12, 150
	for ; kicks > 0 && len(t.edges) > 3 && t.going(); kicks-- {
		i := rng.IntN(len(t.edges) - 2)
		j := min(i+1+rng.IntN(stretch), len(t.edges)-2)
		t.kick(i, j, min(j+1+rng.IntN(stretch), len(t.edges)-1), longestJoin)
	}
}

// kick swaps the stretches between edges i < j < k, descends, and takes it all back if the tour got longer.
func (t *tour) kick(i, j, k, limit int) {
	var lengths [6]int
	for _, join := range [...][3]int{{0, 2 * i, 2*j + 1}, {4, 2 * k, 2*i + 1}, {5, 2 * j, 2*k + 1}} {
		if lengths[join[0]] = t.measure(t.site(join[1]), t.site(join[2]), limit); lengths[join[0]] >= limit {
			return
		}
	}
	before := t.length
	t.journal = t.journal[:0]
	t.exchange(i, j, k, rejoining{head: 3, trail: 2}, lengths)
	if t.descend(); t.length <= before {
		return
	}
	for _, e := range slices.Backward(t.journal) {
		if e.j < 0 {
			t.edges[e.i] = e.length
		} else {
			t.flip(int(e.i), int(e.j))
		}
	}
	t.length = before
}

// prune drops runs of up to longest sites that cost more than price each, until the tour is no longer than enough.
func (t *tour) prune(price, longest, enough int) {
	order, edges := t.order[:1], t.edges[:0]
	link := int(t.edges[0]) // from the last site kept to place at
	for at := 1; at < len(t.order); at++ {
		walk := link
		for n := 1; n <= longest && at+n < len(t.order) && t.length > enough; n++ {
			walk += int(t.edges[at+n-1])
			if walk <= n*price {
				continue
			}
			if direct := t.measure(t.order[at+n], order[len(order)-1], walk-n*price); direct < walk-n*price {
				for _, site := range t.order[at : at+n] {
					t.place[site] = -1
				}
				t.length -= walk - direct
				at, link = at+n, direct
				t.wake(t.order[at])
				t.wake(order[len(order)-1])
				break
			}
		}
		site, length := t.order[at], link
		if at < len(t.edges) {
			link = int(t.edges[at])
		}
		t.place[site] = int32(len(order))
		order, edges = append(order, site), append(edges, int32(length))
	}
	t.order, t.edges = order, edges
}
