package deduce

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

// An option is one way to complete an island: the bridges added in each direction.
type option [graph.Directions]int8

// space returns the most that each direction of an island could be given, and their sum.
func space(is *graph.Island, room []graph.Range) (most option, total int8) {
	for dir, link := range is.Links {
		if link != graph.None {
			most[dir] = room[link].Max - room[link].Min
			total += most[dir]
		}
	}
	return most, total
}

// options lists the ways to share out some bridges.
func options(most option, bridges int8) []option {
	var all []option
	for up := range most[graph.Up] + 1 {
		for left := range most[graph.Left] + 1 {
			for right := range most[graph.Right] + 1 {
				if down := bridges - up - left - right; 0 <= down && down <= most[graph.Down] {
					all = append(all, option{graph.Up: up, graph.Left: left, graph.Right: right, graph.Down: down})
				}
			}
		}
	}
	return all
}

// common finds a bridge that all of an island's options have: one for which the
// other directions have no room. An island with a single option is preferred.
func (game *Game) common(room []graph.Range, lacking []int8) *Move {
	best := graph.None
	for i := range game.g.Islands {
		most, total := space(&game.g.Islands[i], room)
		if lacking[i] == 0 || total-slices.Max(most[:]) >= lacking[i] {
			continue
		}
		if total == lacking[i] {
			best = i
			break
		}
		if best == graph.None {
			best = i
		}
	}
	if best == graph.None {
		return nil
	}
	is := &game.g.Islands[best]
	most, total := space(is, room)
	dir := slices.Index(most[:], slices.Max(most[:]))
	elsewhere, link := total-most[dir], is.Links[dir]
	why := needs(is, lacking[best]) + ", and this is the only direction open to it."
	if elsewhere > 0 {
		why = fmt.Sprintf("%s and has room for only %d in other directions, so all its options have this in common.", needs(is, lacking[best]), elsewhere)
	}
	return game.move(Common, link, game.drawn[link]+lacking[best]-elsewhere, why)
}

// A deadOption would cut off a group of some size.
type deadOption struct {
	option
	group int
}

// isolation finds a bridge that all of an island's options have, once those that
// would cut a group off are ruled out. It prefers the smallest groups.
func (game *Game) isolation(ctx context.Context, t *trial, lacking []int8, suspects []bool) (*Move, error) {
	var best *Move
	least := 0
	for i := range game.g.Islands {
		is := &game.g.Islands[i]
		if !slices.ContainsFunc(is.Links[:], func(link int32) bool { return link != graph.None && suspects[link] }) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		shared, dead := sift(t, is, lacking[i])
		for dir, added := range shared {
			if added == 0 {
				continue
			}
			relevant := slices.DeleteFunc(slices.Clone(dead), func(d deadOption) bool { return d.option[dir] >= added })
			effort := 0
			for _, d := range relevant {
				effort += d.group
			}
			if link := is.Links[dir]; best == nil || effort < least {
				best = game.move(Isolation, link, game.drawn[link]+added, isolationReason(is, lacking[i], relevant))
				least = effort
			}
		}
	}
	return best, nil
}

// sift tries each option of an island. It returns what those that keep the
// islands together have in common, and the others.
func sift(t *trial, is *graph.Island, lacking int8) (shared option, dead []deadOption) {
	most, _ := space(is, t.ranges)
	shared = most
	for _, o := range options(most, lacking) {
		t.complete(is, o)
		if end := t.cutOff(); end != nil {
			dead = append(dead, deadOption{o, len(end.group)})
		} else {
			for dir := range shared {
				shared[dir] = min(shared[dir], o[dir])
			}
		}
		t.undo()
	}
	return shared, dead
}

func isolationReason(is *graph.Island, lacking int8, dead []deadOption) string {
	var why strings.Builder
	why.WriteString(needs(is, lacking) + ".")
	for _, d := range dead {
		fmt.Fprintf(&why, " Adding %v would cut off a group of %s.", d.option, plural(d.group, "island"))
	}
	return why.String() + " Every other option has this bridge."
}

// String says where an option's bridges go: "1 to the left and 2 downwards".
func (o option) String() string {
	var parts []string
	for dir, way := range [...]string{graph.Up: "upwards", graph.Left: "to the left", graph.Right: "to the right", graph.Down: "downwards"} {
		if o[dir] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", o[dir], way))
		}
	}
	return list(parts)
}
