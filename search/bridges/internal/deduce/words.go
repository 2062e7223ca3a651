package deduce

import (
	"fmt"
	"strings"

	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

// maxTold is the number of a chain's bridges that a story spells out.
const maxTold = 8

// move words a forced move: what to do, then why.
func (game *Game) move(kind string, link int32, count int8, why string) *Move {
	action := "Draw " + bridgeName(count) + " "
	if game.drawn[link] > 0 {
		action = "Double the bridge "
	}
	return &Move{kind, link, count, action + between(game.g, link) + ". " + why}
}

func name(is *graph.Island) string { return fmt.Sprintf("the %d at (%d,%d)", is.Need, is.Row, is.Col) }

func between(g *graph.Graph, link int32) string {
	return "between " + name(&g.Islands[g.Links[link].A]) + " and " + name(&g.Islands[g.Links[link].B])
}

func span(g *graph.Graph, link int32) string {
	a, b := &g.Islands[g.Links[link].A], &g.Islands[g.Links[link].B]
	return fmt.Sprintf("(%d,%d)-(%d,%d)", a.Row, a.Col, b.Row, b.Col)
}

func bridgeName(count int8) string {
	if count == graph.Most {
		return "a double bridge"
	}
	return "a bridge"
}

func needs(is *graph.Island, lacking int8) string {
	noun := "more bridge"
	if int(lacking) == is.Need {
		noun = "bridge"
	}
	return "T" + name(is)[1:] + " needs " + plural(int(lacking), noun)
}

func supposing(drawn int8) string {
	if drawn == 0 {
		return "Suppose there were none."
	}
	return "Suppose it stayed single."
}

// story tells how a supposition leads to a contradiction.
func (t *trial) story(chain []event, end *deadEnd) string {
	var forced []string
	for _, e := range chain[:min(len(chain), maxTold)] {
		forced = append(forced, bridgeName(e.after.Min)+" "+span(t.g, e.link))
	}
	if len(chain) > maxTold {
		forced = append(forced, fmt.Sprintf("%d more", len(chain)-maxTold))
	}
	story := ""
	if len(forced) > 0 {
		story = "That would force " + list(forced) + ". "
	}
	island := name(&t.g.Islands[end.island])
	switch {
	case end.crossing != nil:
		return story + "Then " + span(t.g, end.crossing[0]) + " would cross " + span(t.g, end.crossing[1]) + "."
	case end.group != nil:
		return story + "Then " + island + " would be cut off in a group of " + plural(len(end.group), "island") + "."
	case end.overfull:
		return story + "Then " + island + " would have too many bridges."
	}
	return story + "Then " + island + " could not get enough bridges."
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// list joins phrases as "a, b and c".
func list(phrases []string) string {
	last := len(phrases) - 1
	if last < 1 {
		return strings.Join(phrases, "")
	}
	return strings.Join(phrases[:last], ", ") + " and " + phrases[last]
}
