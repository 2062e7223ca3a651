package heuristic

import (
	"math"

	"github.com/lambdalifter/lifter/sim"
)

// trees bounds a tour from below by a spanning tree, after Held and Karp.
//
// A walk from the robot through a set of stops to the lift is a spanning tree of
// the stops plus one edge at each end, in which every stop has two edges. Adding
// a price to each edge at a stop therefore adds twice the price to every walk,
// but changes which tree is lightest. Any prices give a valid bound; a few rounds
// of raising them where the tree branches give a much tighter one.
type trees struct {
	n       int
	between []int32 // scaled; the shorter direction
	toLift  []int32 // scaled
	initial []int32 // prices tuned for the whole set

	cache  []tree  // direct-mapped, by set
	prices []int32 // n for each entry of the cache
	work   int

	trial, degree, gap, parent, outside []int32 // scratch
}

// tree is the bound for one set, without the robot's edge.
type tree struct {
	set    stopSet
	weight int32
}

type stopSet [maxBoundLambdas / 64]uint64

const (
	priceScale  = 64 // prices are in these parts of a step
	cacheBits   = 14
	firstRounds = 200
	laterRounds = 12
)

func newTrees(b *Bound) trees {
	n := len(b.stops)
	t := trees{n: n, between: make([]int32, n*n), toLift: make([]int32, n), initial: make([]int32, n)}
	all := make([]int32, n)
	for i, a := range b.stops {
		all[i], t.toLift[i] = int32(i), b.d.from(a.pos, b.lift)*priceScale
		for j, c := range b.stops {
			t.between[i*n+j] = min(b.d.from(a.pos, c.field), b.d.from(c.pos, a.field)) * priceScale
		}
	}
	t.forget()
	if n > b.exact.n {
		t.tune(b, sim.NewGame(b.m).Robot(), all, t.initial, firstRounds, 2*priceScale)
	}
	return t
}

// forget gives t an empty cache and scratch memory of its own.
func (t *trees) forget() {
	t.cache, t.prices = nil, nil
	for _, scratch := range []*[]int32{&t.trial, &t.degree, &t.gap, &t.parent, &t.outside} {
		*scratch = make([]int32, t.n)
	}
}

// shortest returns a length that no walk from the robot through the stops to the lift is below.
func (t *trees) shortest(b *Bound, robot sim.Pos, stops []int32) int32 {
	if t.cache == nil {
		t.cache, t.prices = make([]tree, 1<<cacheBits), make([]int32, t.n<<cacheBits)
	}
	var set stopSet
	for _, i := range stops {
		set[i/64] |= 1 << (i % 64)
	}
	var hash uint64
	for _, word := range set {
		hash = (hash ^ hash>>32 + word) * 0x9E3779B97F4A7C15
	}
	slot := int(hash >> (64 - cacheBits))
	entry, prices := &t.cache[slot], t.prices[slot*t.n:][:t.n]
	if entry.set != set {
		copy(prices, t.initial)
		*entry = tree{set, t.tune(b, robot, stops, prices, laterRounds, priceScale)}
	}
	edge, _ := t.entrance(b, robot, stops, prices)
	return (entry.weight + edge + priceScale - 1) / priceScale
}

// entrance returns the robot's cheapest edge and the stop that it leads to.
func (t *trees) entrance(b *Bound, robot sim.Pos, stops, prices []int32) (edge, stop int32) {
	edge = math.MaxInt32
	for _, i := range stops {
		if e := b.d.from(robot, b.stops[i].field)*priceScale + prices[i]; e < edge {
			edge, stop = e, i
		}
	}
	return edge, stop
}

// tune improves prices in place for a robot at this cell, and returns the weight of their tree.
func (t *trees) tune(b *Bound, robot sim.Pos, stops, prices []int32, rounds, stride int32) int32 {
	copy(t.trial, prices)
	best, weight := int32(math.MinInt32), int32(0)
	for round := range rounds {
		w := t.weigh(stops, t.trial)
		edge, first := t.entrance(b, robot, stops, t.trial)
		t.degree[first]++
		if w+edge > best {
			best, weight = w+edge, w
			copy(prices, t.trial)
		}
		step := 1 + stride*(rounds-round)/rounds*(rounds-round)/rounds
		for _, i := range stops {
			t.trial[i] += step * (t.degree[i] - 2)
		}
	}
	t.work += int(rounds) * len(stops) * len(stops) / 2
	return weight
}

// weigh returns the priced weight of the lightest tree with its edge to the
// lift, by Prim's algorithm, and leaves the stops' degrees in t.degree.
func (t *trees) weigh(stops, prices []int32) int32 {
	weight, last := int32(0), stops[0]
	for _, i := range stops {
		weight -= 2 * prices[i]
		t.degree[i] = 0
		if t.toLift[i]+prices[i] < t.toLift[last]+prices[last] {
			last = i
		}
	}
	weight += t.toLift[last] + prices[last]
	t.degree[last]++

	outside := t.outside[:len(stops)-1]
	copy(outside, stops[1:])
	gap, parent := t.gap[:len(outside)], t.parent[:len(outside)]
	for k := range gap {
		gap[k] = math.MaxInt32
	}
	for joined := stops[0]; len(outside) > 0; {
		row, next := t.between[int(joined)*t.n:], 0
		for k, i := range outside {
			if e := row[i] + prices[joined] + prices[i]; e < gap[k] {
				gap[k], parent[k] = e, joined
			}
			if gap[k] < gap[next] {
				next = k
			}
		}
		joined, weight = outside[next], weight+gap[next]
		t.degree[joined]++
		t.degree[parent[next]]++
		end := len(outside) - 1
		outside[next], gap[next], parent[next] = outside[end], gap[end], parent[end]
		outside = outside[:end]
	}
	return weight
}
