package bridges

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/lambdalifter/lifter/search/bridges/internal/cdcl"
	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

// ErrNoSolution is the error of a puzzle that has been shown to have no solution.
var ErrNoSolution = errors.New("no solution")

// Solve returns a solution that includes the bridges already drawn, of which a
// single one may have become double. The error is ErrNoSolution or the context's.
func Solve(ctx context.Context, p *Puzzle) ([]Bridge, error) {
	found, err := Solutions(ctx, p, 1)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, ErrNoSolution
	}
	return found[0], nil
}

// Solutions returns different solutions as Solve finds them: limit of them, or
// all if there are fewer. If the context ends first, it returns those that it
// has with the context's error.
func Solutions(ctx context.Context, p *Puzzle, limit int) ([][]Bridge, error) {
	g := p.graph()
	drawn, stray := p.place(g)
	if stray != nil {
		return nil, nil
	}
	var found [][]Bridge
	for solver := cdcl.New(g, g.Ranges(drawn)); len(found) < limit; {
		counts, err := solver.Next(ctx)
		if counts == nil {
			return found, err
		}
		found = append(found, bridgesOf(g, counts))
	}
	return found, nil
}

// Moves returns the bridges that could be drawn next without crossing another
// or exceeding an island's number. Each Count is the pair's count after the move.
func (p *Puzzle) Moves() []Bridge {
	g := p.graph()
	drawn, _ := p.place(g)
	after := make([]int8, len(drawn))
	for link, r := range g.Room(drawn) {
		if r.Min < r.Max {
			after[link] = r.Min + 1
		}
	}
	return bridgesOf(g, after)
}

func (p *Puzzle) graph() *graph.Graph { return graph.New(p.cols, p.cells) }

// place returns the count drawn on each link, and a drawn bridge that fits no link, if any.
func (p *Puzzle) place(g *graph.Graph) (drawn []int8, stray *Bridge) {
	drawn = make([]int8, len(g.Links))
	for _, b := range p.drawn {
		if link := findLink(g, b); link != graph.None && 0 < b.Count && b.Count <= graph.Most {
			drawn[link] = int8(b.Count)
		} else if stray == nil {
			stray = &b
		}
	}
	return drawn, stray
}

func findLink(g *graph.Graph, b Bridge) int32 {
	from, found := slices.BinarySearchFunc(g.Islands, b, func(is graph.Island, b Bridge) int {
		return cmp.Or(cmp.Compare(is.Row, b.Row1), cmp.Compare(is.Col, b.Col1))
	})
	if found {
		for _, link := range g.Islands[from].Links[graph.Right:] {
			if link != graph.None && bridgeOn(g, link, 0) == (Bridge{b.Row1, b.Col1, b.Row2, b.Col2, 0}) {
				return link
			}
		}
	}
	return graph.None
}

func bridgeOn(g *graph.Graph, link int32, count int8) Bridge {
	a, b := &g.Islands[g.Links[link].A], &g.Islands[g.Links[link].B]
	return Bridge{a.Row, a.Col, b.Row, b.Col, int(count)}
}

// bridgesOf lists the links that are in use, in reading order.
func bridgesOf(g *graph.Graph, counts []int8) []Bridge {
	list := make([]Bridge, 0, len(counts))
	for i := range g.Islands {
		for _, link := range g.Islands[i].Links[graph.Right:] {
			if link != graph.None && counts[link] > 0 {
				list = append(list, bridgeOn(g, link, counts[link]))
			}
		}
	}
	return list
}
