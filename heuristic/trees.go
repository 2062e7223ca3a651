package heuristic

import (
	"math"
	"math/bits"
	"slices"
)

// trees bounds a tour from below by a spanning tree, after Held and Karp.
//
// A walk from the robot through a set of stops to its end is a spanning tree of
// the stops plus one edge at each end, in which every stop has two edges. Adding
// a price to each edge at a stop therefore adds twice the price to every walk,
// but changes which tree is lightest. Any prices give a valid bound; a few rounds
// of raising them where the tree branches give a much tighter one. A set starts
// from the prices of the set that it came from.
type trees struct {
	width  int     // prices for each entry of the cache
	cache  []tree  // direct-mapped, by set
	prices []int32 // by entry, then by stop
	shift  int
	first  []int32 // the prices of the first set, for those whose parent is forgotten

	// Scratch for the set being tuned, by the index of a stop in members. Lengths are scaled.
	members                          []int32
	between, fromRobot, toEnd        []int32
	trial, degree, gap, parent, rest []int32
}

// tree is the bound for one set, without the robot's edge.
type tree struct {
	key    uint64
	weight int32
}

const (
	treeBytes  = 16
	priceScale = 64 // prices are in these parts of a step
)

// tuning says how long prices are tuned, and by how much they move at first.
type tuning struct{ rounds, stride int32 }

var (
	fromScratch = tuning{100, 2 * priceScale}
	fromFirst   = tuning{24, priceScale}
	fromParent  = tuning{8, priceScale / 3}
)

func newTrees(width int, bytes int64) trees {
	size := bits.Len64(uint64(max(bytes/int64(treeBytes+4*width), 2))) - 1
	t := trees{
		width: width, cache: make([]tree, 1<<size), prices: make([]int32, width<<size), shift: 64 - size,
		between: make([]int32, width*width),
	}
	for _, scratch := range []*[]int32{&t.fromRobot, &t.toEnd, &t.trial, &t.degree, &t.gap, &t.parent, &t.rest} {
		*scratch = make([]int32, width)
	}
	return t
}

func (t *trees) place(key uint64) (*tree, []int32) {
	slot := int(key * 0x9E3779B97F4A7C15 >> t.shift)
	return &t.cache[slot], t.prices[slot*t.width:][:t.width]
}

// tree returns the prices of p's lambdas, by stop, and the weight of their tree.
func (b *Bound) tree(p, parent *Position, goals *goals) (weight int32, prices []int32) {
	t := &b.trees
	entry, prices := t.place(p.setKey())
	if entry.key == p.setKey() {
		return entry.weight, prices
	}
	how, start := fromFirst, t.first
	if start == nil {
		how, start = fromScratch, make([]int32, t.width)
	} else if parent != nil {
		if e, known := t.place(parent.setKey()); e.key == parent.setKey() {
			how, start = fromParent, known
		}
	}
	copy(prices, start)
	b.load(p, goals, prices)
	*entry = tree{p.setKey(), t.tune(prices, how)}
	if t.first == nil {
		t.first = slices.Clone(prices)
	}
	b.walks.work += int(how.rounds+4) * (p.listed + 4) * p.listed / 2
	return entry.weight, prices
}

// load fills the scratch memory for p's lambdas. An edge between two is their distance in the shorter direction.
func (b *Bound) load(p *Position, goals *goals, prices []int32) {
	t := &b.trees
	t.members = p.left.appendTo(t.members[:0])
	n := len(t.members)
	for i, stop := range t.members {
		at, to := b.stops.cells[stop], goals.stops[stop]
		t.trial[i], t.fromRobot[i], t.toEnd[i] = prices[stop], b.d.From(p.at, to)*priceScale, b.d.From(at, goals.end)*priceScale
		for j, other := range t.members[:i] {
			length := min(b.d.From(at, goals.stops[other]), b.d.From(b.stops.cells[other], to)) * priceScale
			t.between[i*n+j], t.between[j*n+i] = length, length
		}
	}
}

// tune leaves the best prices that it finds for the loaded set in prices, and returns the weight of their tree.
func (t *trees) tune(prices []int32, how tuning) (weight int32) {
	best, trial := int32(math.MinInt32), t.trial[:len(t.members)]
	for round := range how.rounds {
		w := t.weigh(trial)
		if total := w + t.attach(t.fromRobot, trial); total > best {
			best, weight = total, w
			for i, stop := range t.members {
				prices[stop] = trial[i]
			}
		}
		left := how.rounds - round
		step, isTour := 1+how.stride*left/how.rounds*left/how.rounds, true
		for i := range trial {
			trial[i] += step * (t.degree[i] - 2)
			isTour = isTour && t.degree[i] == 2
		}
		if isTour {
			break
		}
	}
	return weight
}

// attach adds the cheapest of these edges to the tree, and returns its priced length.
func (t *trees) attach(edges, prices []int32) int32 {
	best := 0
	for i, price := range prices {
		if edges[i]+price < edges[best]+prices[best] {
			best = i
		}
	}
	t.degree[best]++
	return edges[best] + prices[best]
}

// weigh returns the priced weight of the lightest tree with its edge to the
// end, by Prim's algorithm, and leaves the stops' degrees in t.degree.
func (t *trees) weigh(prices []int32) (weight int32) {
	n := len(prices)
	for i, price := range prices {
		weight -= 2 * price
		t.degree[i], t.rest[i], t.gap[i] = 0, int32(i+1), math.MaxInt32
	}
	weight += t.attach(t.toEnd, prices)
	for joined, rest := int32(0), t.rest[:n-1]; len(rest) > 0; {
		row, gap, parent := t.between[int(joined)*n:][:n], t.gap[:len(rest)], t.parent[:len(rest)]
		next, least, price := 0, int32(math.MaxInt32), prices[joined]
		for k, i := range rest {
			g, from := gap[k], parent[k]
			if e := row[i] + price + prices[i]; e < g {
				g, from = e, joined
			}
			if gap[k], parent[k] = g, from; g < least {
				next, least = k, g
			}
		}
		joined, weight = rest[next], weight+least
		t.degree[joined]++
		t.degree[parent[next]]++
		end := len(rest) - 1
		rest[next], gap[next], parent[next] = rest[end], gap[end], parent[end]
		rest = rest[:end]
	}
	return weight
}
