// Package deduce finds moves that a person could find, and says why they hold.
//
// Every hint starts from the drawn bridges alone, so that it can be verified on
// the board. Rules are tried from the easiest: one island's options, options
// that cut a group off, a guess followed to a contradiction, and at last the
// solver, which makes the hints complete but can give no short reason.
package deduce

import (
	"context"
	"errors"
	"slices"

	"github.com/lambdalifter/lifter/search/bridges/internal/cdcl"
	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

// The kinds of move, which package bridges documents.
const (
	Common     = "common"
	Isolation  = "isolation"
	Refutation = "refutation"
	Choice     = "choice"
	Mistake    = "mistake"
)

// ErrUnsolvable means that there is no solution whatever is drawn.
var ErrUnsolvable = errors.New("unsolvable")

// A Move raises a link to Count bridges, or says that Count is a mistake.
type Move struct {
	Kind  string
	Link  int32
	Count int8
	Text  string
}

// maxWitnesses bounds the solutions that a game remembers.
const maxWitnesses = 256

// A Game is a puzzle being played by hints. One goroutine owns it.
type Game struct {
	g     *graph.Graph
	drawn []int8
	// witnesses are solutions that include the drawn bridges. A link on which one
	// of them has no more than is drawn cannot be forced, and needs no thought.
	witnesses [][]int8
}

// NewGame starts from the given count on each link, and takes over the slice.
func NewGame(g *graph.Graph, drawn []int8) *Game { return &Game{g: g, drawn: drawn} }

// Next returns the next move and plays it, unless it is a mistake. It returns
// nil when the puzzle is solved.
func (game *Game) Next(ctx context.Context) (*Move, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(game.witnesses) == 0 {
		solution, err := solve(ctx, game.g, game.g.Ranges(game.drawn))
		if err != nil {
			return nil, err
		}
		if solution == nil {
			return game.mistake(ctx)
		}
		game.witnesses = append(game.witnesses, solution)
	}
	if slices.Equal(game.drawn, game.witnesses[0]) {
		return nil, nil
	}
	move, err := game.easiest(ctx)
	if err != nil {
		return nil, err
	}
	game.drawn[move.Link] = move.Count
	game.witnesses = slices.DeleteFunc(game.witnesses, func(w []int8) bool { return w[move.Link] < move.Count })
	return move, nil
}

func solve(ctx context.Context, g *graph.Graph, ranges []graph.Range) ([]int8, error) {
	return cdcl.New(g, ranges).Next(ctx)
}

func (game *Game) easiest(ctx context.Context) (*Move, error) {
	room, lacking := game.g.Room(game.drawn), game.g.Lacking(game.drawn)
	if move := game.common(room, lacking); move != nil {
		return move, nil
	}
	t, suspects := newTrial(game.g, room), game.suspects()
	if move, err := game.isolation(ctx, t, lacking, suspects); move != nil || err != nil {
		return move, err
	}
	if move, err := game.refutation(ctx, t, suspects); move != nil || err != nil {
		return move, err
	}
	if move, err := game.search(ctx, suspects); move != nil || err != nil {
		return move, err
	}
	return game.choice(), nil
}

// suspects marks the links on which every witness has more than is drawn.
func (game *Game) suspects() []bool {
	suspects := slices.Repeat([]bool{true}, len(game.drawn))
	for _, w := range game.witnesses {
		game.acquit(suspects, w)
	}
	return suspects
}

func (game *Game) acquit(suspects []bool, witness []int8) {
	for link, count := range game.drawn {
		suspects[link] = suspects[link] && witness[link] > count
	}
}

// refutation supposes of each link that it gets no further bridge, and keeps
// the contradiction with the shortest story.
func (game *Game) refutation(ctx context.Context, t *trial, suspects []bool) (*Move, error) {
	var best *Move
	shortest := 0
	for link := range int32(len(suspects)) {
		if !suspects[link] {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		count := game.drawn[link]
		t.narrow(link, graph.Range{Min: count, Max: count})
		if end := t.follow(); end != nil {
			if chain := t.chain(end); best == nil || len(chain) < shortest {
				best = game.move(Refutation, link, count+1, supposing(count)+" "+t.story(chain, end))
				shortest = len(chain)
			}
		}
		t.undo()
	}
	return best, nil
}

// search asks the solver of each link whether it can do without a further bridge.
func (game *Game) search(ctx context.Context, suspects []bool) (*Move, error) {
	ranges := game.g.Ranges(game.drawn)
	for link, count := range game.drawn {
		if !suspects[link] {
			continue
		}
		ranges[link].Max = count
		witness, err := solve(ctx, game.g, ranges)
		if err != nil {
			return nil, err
		}
		if witness == nil {
			why := supposing(count) + " No short argument refutes that, but a complete search finds no solution."
			return game.move(Refutation, int32(link), count+1, why), nil
		}
		ranges[link].Max = graph.Most
		game.acquit(suspects, witness)
		if len(game.witnesses) < maxWitnesses {
			game.witnesses = append(game.witnesses, witness)
		}
	}
	return nil, nil
}

// choice picks the further bridge that the most witnesses have, which keeps them useful.
func (game *Game) choice() *Move {
	votes := make([]int, len(game.drawn))
	for _, w := range game.witnesses {
		for link, count := range game.drawn {
			if w[link] > count {
				votes[link]++
			}
		}
	}
	link := int32(slices.Index(votes, slices.Max(votes)))
	count := game.drawn[link] + 1
	return &Move{Choice, link, count, "No move is forced: a free choice remains between several solutions. One of them has " +
		bridgeName(count) + " " + between(game.g, link) + "."}
}
