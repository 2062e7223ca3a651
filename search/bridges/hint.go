package bridges

import (
	"context"
	"errors"
	"iter"

	"github.com/lambdalifter/lifter/search/bridges/internal/deduce"
)

// A Kind says what sort of step a hint is.
type Kind string

// The first three kinds are moves that every solution needs, easiest first.
const (
	// Common is a bridge that all of an island's remaining options have.
	Common Kind = deduce.Common
	// Isolation is one that they all have but those that would cut a group off.
	Isolation Kind = deduce.Isolation
	// Refutation is one without which the puzzle leads to a contradiction.
	Refutation Kind = deduce.Refutation
	// Choice means that no move is forced. The bridge is one that some solution has.
	Choice Kind = deduce.Choice
	// Mistake points out a drawn bridge that has to go, or to become single.
	Mistake Kind = deduce.Mistake
	// Solved means that nothing is left to do. It has no bridge.
	Solved Kind = "solved"
)

// A Step is a hint.
type Step struct {
	Kind Kind `json:"kind"`
	// Bridge has the pair's count after the move, or for a Mistake its count as drawn.
	Bridge Bridge `json:"bridge,omitzero"`
	// Text gives the move and its reason in plain words.
	Text string `json:"text"`
}

// Hint returns the next step from the bridges already drawn. The error is the
// context's, or ErrNoSolution if there is none even with no bridges drawn.
func Hint(ctx context.Context, p *Puzzle) (Step, error) {
	for step, err := range Steps(ctx, p) {
		return step, err
	}
	return Step{Kind: Solved, Text: "The puzzle is solved."}, nil
}

// Steps yields the chain of hints from the bridges already drawn to a solution,
// each given the moves before it. A Mistake or an error, as from Hint, ends it.
func Steps(ctx context.Context, p *Puzzle) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		g := p.graph()
		drawn, stray := p.place(g)
		if stray != nil {
			why := Check(p.Bare().With(*stray))
			yield(Step{Mistake, *stray, "The bridge " + stray.span() + " is wrong, because " + why.Error() + "."}, nil)
			return
		}
		for game := deduce.NewGame(g, drawn); ; {
			move, err := game.Next(ctx)
			if errors.Is(err, deduce.ErrUnsolvable) {
				err = ErrNoSolution
			}
			if err != nil {
				yield(Step{}, err)
				return
			}
			if move == nil {
				return
			}
			step := Step{Kind(move.Kind), bridgeOn(g, move.Link, move.Count), move.Text}
			if !yield(step, nil) || step.Kind == Mistake {
				return
			}
		}
	}
}
