package deduce

import (
	"context"
	"fmt"
	"slices"

	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

// An Impasse is why a puzzle has no solution.
type Impasse struct {
	Islands []int32 // that cannot all be satisfied, in order
	Forced  []int8  // by link: the bridges that the reason supposes drawn, or nil
	Reason  string
}

// FindImpasse explains an unsolvable puzzle.
//
// It looks first for islands whose neighbours have too little to give, and for a
// group out of sight of the rest. Then it draws the bridges that are forced until
// it meets a contradiction, and blames the islands around that. A wrong number can
// lie some way from the contradiction that it causes. Where only a complete search
// finds one, all the islands that are left open share the blame.
func FindImpasse(ctx context.Context, g *graph.Graph) Impasse {
	if islands, reason := shortOfNeighbours(g); islands != nil {
		return Impasse{Islands: islands, Reason: reason}
	}
	if islands := smallestGroup(g); len(islands) < len(g.Islands) {
		return Impasse{Islands: islands, Reason: fmt.Sprintf("No bridge can join the group of %s with %s to the rest.",
			plural(len(islands), "island"), name(&g.Islands[islands[0]]))}
	}
	var found Impasse
	t := newTrial(g, g.Ranges(nil))
	if end := t.force(ctx, false); end != nil {
		found.Islands, found.Reason = t.around(end), "Suppose that every forced bridge is drawn. "+t.story(nil, end)
	} else if end := t.force(ctx, true); end != nil {
		found.Islands, found.Reason = t.around(end), "Suppose that every forced bridge is drawn, and none that leads to a contradiction. "+t.story(nil, end)
	} else {
		found.Islands = t.undecided()
		found.Reason = "The forced bridges leave " + plural(len(found.Islands), "island") + " open, and no choice among them works."
	}
	for _, r := range t.ranges {
		found.Forced = append(found.Forced, r.Min)
	}
	total := 0
	for _, is := range g.Islands {
		total += is.Need
	}
	if total%2 != 0 {
		found.Reason += fmt.Sprintf(" The numbers add up to %d, but each bridge has two ends, so the sum must be even.", total)
	}
	return found
}

// shortOfNeighbours finds the islands that need more than their neighbours can give.
func shortOfNeighbours(g *graph.Graph) (islands []int32, reason string) {
	room := g.Room(make([]int8, len(g.Links)))
	for i := range g.Islands {
		is := &g.Islands[i]
		if _, most := space(is, room); int(most) < is.Need {
			if islands = append(islands, int32(i)); len(islands) == 1 {
				reason = fmt.Sprintf("%s, but its neighbours can take only %d.", needs(is, int8(is.Need)), most)
			}
		}
	}
	if len(islands) > 1 {
		reason += " The same goes for " + plural(len(islands)-1, "other island") + "."
	}
	return islands, reason
}

// smallestGroup returns the smallest set of islands that no link leaves.
func smallestGroup(g *graph.Graph) (smallest []int32) {
	seen := make([]bool, len(g.Islands))
	for first := range int32(len(g.Islands)) {
		if seen[first] {
			continue
		}
		seen[first] = true
		group := []int32{first}
		for at := 0; at < len(group); at++ {
			for _, next := range neighbours(g, group[at]) {
				if !seen[next] {
					seen[next], group = true, append(group, next)
				}
			}
		}
		if smallest == nil || len(group) < len(smallest) {
			smallest = group
		}
	}
	slices.Sort(smallest)
	return smallest
}

func neighbours(g *graph.Graph, island int32) (found []int32) {
	for _, link := range g.Islands[island].Links {
		if link != graph.None {
			found = append(found, g.Links[link].Other(island))
		}
	}
	return found
}

// force narrows the ranges by the islands' numbers, and then by refuting the
// counts at their ends, until it meets a contradiction or nothing more follows.
// Unless it may rule bridges out by refuting them, it only adds bridges, and the
// contradiction can be seen on a board that has them.
func (t *trial) force(ctx context.Context, ruleOut bool) *deadEnd {
	for i := range int32(len(t.g.Islands)) {
		if end := t.balance(i); end != nil {
			return end
		}
	}
	end := t.follow()
	probe := newTrial(t.g, slices.Clone(t.ranges))
	// Going round the links, it stops after a whole round with no change.
	for link, unchanged := 0, 0; end == nil && unchanged < len(t.ranges) && ctx.Err() == nil; link = (link + 1) % len(t.ranges) {
		unchanged++
		if narrowed := probe.withoutRefuted(int32(link), ruleOut); narrowed != t.ranges[link] {
			t.narrow(int32(link), narrowed)
			end, unchanged = t.follow(), 0
			copy(probe.ranges, t.ranges)
		}
	}
	return end
}

// withoutRefuted returns a link's range less an end that leads to a contradiction.
func (t *trial) withoutRefuted(link int32, ruleOut bool) graph.Range {
	refuted := func(count int8) bool {
		defer t.undo()
		t.narrow(link, graph.Range{Min: count, Max: count})
		return t.follow() != nil
	}
	switch r := t.ranges[link]; {
	case r.Min < r.Max && refuted(r.Min):
		return graph.Range{Min: r.Min + 1, Max: r.Max}
	case r.Min < r.Max && ruleOut && refuted(r.Max):
		return graph.Range{Min: r.Min, Max: r.Max - 1}
	default:
		return r
	}
}

// around returns the islands at a contradiction, and at the last forced bridges that lead to it.
func (t *trial) around(end *deadEnd) []int32 {
	islands, links := end.group, end.crossing
	if islands == nil && links == nil {
		islands = append(neighbours(t.g, end.island), end.island)
	}
	chain := t.chainFrom(0, end)
	for _, e := range chain[max(0, len(chain)-maxTold):] {
		links = append(links, e.link)
	}
	for _, link := range links {
		islands = append(islands, t.g.Links[link].A, t.g.Links[link].B)
	}
	slices.Sort(islands)
	return slices.Compact(islands)
}

// undecided returns the islands that have a link whose count is still open.
func (t *trial) undecided() (islands []int32) {
	for i := range int32(len(t.g.Islands)) {
		if least, most := t.total(i); least < most {
			islands = append(islands, i)
		}
	}
	return islands
}
