package deduce

import (
	"slices"

	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

// An event narrows the range of one link.
type event struct {
	link          int32
	before, after graph.Range
	previous      int   // the link's event before this one, or none
	causes        []int // the events from which it follows
}

const none = -1

// A deadEnd is a contradiction: an island that cannot get its number, a group
// that is cut off, or a bridge that would cross another.
type deadEnd struct {
	island   int32   // the island, or one of the group
	group    []int32 // if that is the trouble
	overfull bool
	crossing []int32 // the two links, if that is the trouble
	causes   []int
}

// A trial follows a supposition and remembers why each thing followed, so that
// it can be told and undone.
type trial struct {
	g      *graph.Graph
	ranges []graph.Range
	events []event
	latest []int // by link: its last event, or none
	seen   []int // by island: the stamp of the last flood to reach it
	stamp  int
}

func newTrial(g *graph.Graph, ranges []graph.Range) *trial {
	return &trial{g: g, ranges: ranges, latest: slices.Repeat([]int{none}, len(ranges)), seen: make([]int, len(g.Islands))}
}

func (t *trial) narrow(link int32, to graph.Range, causes ...int) {
	if to != t.ranges[link] {
		t.events = append(t.events, event{link, t.ranges[link], to, t.latest[link], causes})
		t.ranges[link], t.latest[link] = to, len(t.events)-1
	}
}

func (t *trial) undo() {
	for _, e := range slices.Backward(t.events) {
		t.ranges[e.link], t.latest[e.link] = e.before, none
	}
	t.events = t.events[:0]
}

// complete gives an island one of its options, and applies only what that shows
// at a glance: crossed links close, as do those of neighbours that are now full.
func (t *trial) complete(is *graph.Island, o option) {
	for dir, link := range is.Links {
		if link != graph.None {
			count := t.ranges[link].Min + o[dir]
			t.narrow(link, graph.Range{Min: count, Max: count})
		}
	}
	for at := range len(t.events) {
		t.closeCrossed(at)
		l := &t.g.Links[t.events[at].link]
		for _, i := range []int32{l.A, l.B} {
			if least, _ := t.total(i); least == int8(t.g.Islands[i].Need) {
				t.balance(i)
			}
		}
	}
}

// follow applies the islands' numbers and the crossings, nearest consequences
// first, and returns the contradiction that it meets, if any.
func (t *trial) follow() *deadEnd {
	for at := 0; at < len(t.events); at++ {
		l := &t.g.Links[t.events[at].link]
		if end := t.closeCrossed(at); end != nil {
			return end
		}
		for _, i := range []int32{l.A, l.B} {
			if end := t.balance(i); end != nil {
				return end
			}
		}
	}
	return t.cutOff()
}

func (t *trial) closeCrossed(at int) *deadEnd {
	e := t.events[at]
	if e.before.Min > 0 || e.after.Min == 0 {
		return nil
	}
	for _, crossed := range t.g.Links[e.link].Crosses {
		if t.ranges[crossed].Min > 0 {
			return &deadEnd{crossing: []int32{e.link, crossed}, causes: []int{at, t.latest[crossed]}}
		}
		t.narrow(crossed, graph.Range{}, at)
	}
	return nil
}

// total returns the fewest and the most bridges that an island's links allow.
func (t *trial) total(i int32) (least, most int8) {
	for _, link := range t.g.Islands[i].Links {
		if link != graph.None {
			least, most = least+t.ranges[link].Min, most+t.ranges[link].Max
		}
	}
	return least, most
}

// balance narrows an island's links to what its options allow.
func (t *trial) balance(i int32) *deadEnd {
	is := &t.g.Islands[i]
	least, most := t.total(i)
	need := int8(is.Need)
	if least > need || most < need {
		return &deadEnd{island: i, overfull: least > need, causes: t.eventsAt(is, graph.None, least > need)}
	}
	for _, link := range is.Links {
		if link == graph.None {
			continue
		}
		r := t.ranges[link]
		if floor := r.Max - (most - need); floor > r.Min {
			t.narrow(link, graph.Range{Min: floor, Max: r.Max}, t.eventsAt(is, link, false)...)
		}
		if ceiling := r.Min + (need - least); ceiling < r.Max {
			t.narrow(link, graph.Range{Min: t.ranges[link].Min, Max: ceiling}, t.eventsAt(is, link, true)...)
		}
	}
	return nil
}

// eventsAt returns the events that last raised, or lowered, each of an island's links but one.
func (t *trial) eventsAt(is *graph.Island, except int32, raised bool) []int {
	var found []int
	for _, link := range is.Links {
		if link != graph.None && link != except {
			found = append(found, t.lastChange(link, raised))
		}
	}
	return found
}

func (t *trial) lastChange(link int32, raised bool) int {
	at := t.latest[link]
	for ; at != none; at = t.events[at].previous {
		if e := &t.events[at]; raised && e.after.Min > e.before.Min || !raised && e.after.Max < e.before.Max {
			break
		}
	}
	return at
}

// cutOff returns the smallest group that the links closed by the trial have cut off, if any.
func (t *trial) cutOff() *deadEnd {
	var smallest []int32
	for _, e := range t.events {
		if e.after.Max == 0 {
			if group := t.separated(&t.g.Links[e.link]); group != nil && (smallest == nil || len(group) < len(smallest)) {
				smallest = group
			}
		}
	}
	if smallest == nil {
		return nil
	}
	t.stamp += 2
	for _, i := range smallest {
		t.seen[i] = t.stamp
	}
	end := &deadEnd{island: smallest[0], group: smallest}
	for at, e := range t.events {
		if l := &t.g.Links[e.link]; e.after.Max == 0 && (t.seen[l.A] == t.stamp) != (t.seen[l.B] == t.stamp) {
			end.causes = append(end.causes, at)
		}
	}
	return end
}

// separated floods from both ends of a closed link in step. It returns nil if
// the floods meet, and otherwise the islands of the one that ran dry.
func (t *trial) separated(l *graph.Link) []int32 {
	t.stamp += 2
	floods := [2][]int32{{l.A}, {l.B}}
	t.seen[l.A], t.seen[l.B] = t.stamp, t.stamp+1
	for at := 0; ; at++ {
		for side, flood := range floods {
			if at == len(flood) {
				return flood
			}
			for _, link := range t.g.Islands[flood[at]].Links {
				if link == graph.None || t.ranges[link].Max == 0 {
					continue
				}
				next := t.g.Links[link].Other(flood[at])
				if t.seen[next] < t.stamp {
					t.seen[next], floods[side] = t.stamp+side, append(floods[side], next)
				} else if t.seen[next] != t.stamp+side {
					return nil
				}
			}
		}
	}
}

// chain returns, in order, the forced bridges on which a contradiction rests.
// The first event is left out as the supposition.
func (t *trial) chain(end *deadEnd) []event { return t.chainFrom(1, end) }

func (t *trial) chainFrom(first int, end *deadEnd) []event {
	needed := make([]bool, len(t.events))
	need := func(causes []int) {
		for _, at := range causes {
			if at != none {
				needed[at] = true
			}
		}
	}
	need(end.causes)
	var chain []event
	for at := len(t.events) - 1; at >= first; at-- {
		if e := t.events[at]; needed[at] {
			need(e.causes)
			if e.after.Min > e.before.Min {
				chain = append(chain, e)
			}
		}
	}
	slices.Reverse(chain)
	return chain
}
