package search

import (
	"errors"
	"fmt"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

// evaluator returns what makes a worker's evaluation, or nil if Lifter's own judgement plays.
func (o Options) evaluator() func(*sim.Map) func(*sim.Game) int {
	if o.Evaluate != nil {
		return func(*sim.Map) func(*sim.Game) int { return o.Evaluate }
	}
	return o.NewEvaluator
}

// validateEvaluation refuses the options that a search with a user's evaluation would ignore.
func (o Options) validateEvaluation() error {
	switch {
	case o.evaluator() == nil:
	case o.Evaluate != nil && o.NewEvaluator != nil:
		return errors.New("set Evaluate or NewEvaluator, not both")
	case o.Strategy != "" && o.Strategy != Auto && o.Strategy != Beam:
		return fmt.Errorf("the strategy %s takes no evaluation; choose beam", o.Strategy)
	case o.Weights != heuristic.DefaultWeights():
		return errors.New("a search with your own evaluation would ignore the weights; leave them unset")
	}
	return nil
}
