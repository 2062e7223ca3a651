package deduce

import (
	"context"
	"fmt"

	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

// mistake explains drawn bridges that no solution includes. Only those beyond
// some solution of the bare puzzle can be to blame. It looks among them first
// for one that no solution has, then for one that the others exclude.
func (game *Game) mistake(ctx context.Context) (*Move, error) {
	g := game.g
	solution, err := solve(ctx, g, g.Ranges(nil))
	if err != nil {
		return nil, err
	}
	if solution == nil {
		return nil, ErrUnsolvable
	}
	var doubtful []int32
	trusted := make([]int8, len(g.Links))
	for link, count := range game.drawn {
		trusted[link] = min(count, solution[link])
		if count > solution[link] {
			doubtful = append(doubtful, int32(link))
		}
	}
	for _, together := range []bool{false, true} {
		ranges, verdict := g.Ranges(nil), "No solution has %s there."
		if together {
			ranges, verdict = g.Ranges(trusted), "No solution has %s there together with the others drawn."
		}
		for _, link := range doubtful {
			count, err := firstImpossible(ctx, g, ranges, link, game.drawn[link])
			if err != nil {
				return nil, err
			}
			if count > 0 {
				return game.blame(link, count, trusted, verdict), nil
			}
			if together {
				ranges[link].Min, trusted[link] = game.drawn[link], game.drawn[link]
			}
		}
	}
	return nil, ErrUnsolvable // not reached: the last link completes the drawn set, which has no solution
}

// firstImpossible returns the least count up to most that a link cannot have, or 0.
func firstImpossible(ctx context.Context, g *graph.Graph, ranges []graph.Range, link int32, most int8) (int8, error) {
	before := ranges[link]
	defer func() { ranges[link] = before }()
	for count := before.Min + 1; count <= most; count++ {
		ranges[link].Min = count
		if solution, err := solve(ctx, g, ranges); solution == nil {
			return count, err
		}
	}
	return 0, nil
}

// blame words the mistake of having count bridges on a link, with the
// contradiction that follows from the trusted bridges if there is a short one.
func (game *Game) blame(link int32, count int8, trusted []int8, verdict string) *Move {
	text := "The bridge " + between(game.g, link) + " is wrong. " + fmt.Sprintf(verdict, bridgeName(count))
	t := newTrial(game.g, game.g.Ranges(trusted))
	t.narrow(link, graph.Range{Min: count, Max: graph.Most})
	if end := t.follow(); end != nil {
		text += " Suppose it stays. " + t.story(t.chain(end), end)
	}
	return &Move{Mistake, link, game.drawn[link], text}
}
