package explain

import (
	"cmp"
	"context"
	"slices"

	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/sim"
)

// largestSearched is the most cells of a mine in which a win is searched for.
const largestSearched = 12_000

// WinState is what became of the win.
type WinState string

// The states.
const (
	Won        WinState = "won"
	Possible   WinState = "possible"   // the route stopped while it could still win
	Lost       WinState = "lost"       // at some step
	Impossible WinState = "impossible" // from the start; always proved
	Unknown    WinState = notKnown     // no win was found, not even from the start, and none was ruled out
)

// Win says what became of the win.
type Win struct {
	State WinState `json:"state"`
	// Step and Move are the move that made a win impossible, if it was Lost.
	Step int    `json:"step,omitempty"`
	Move string `json:"move,omitempty"`
	// Proved says that the state is certain. If that is Lost, there is a win that
	// shares all the moves before Step, and none that shares that one too.
	Proved bool `json:"proved"`
	// ProvedBy, if set, is a step after which a win is proved impossible.
	ProvedBy int `json:"proved_by,omitempty"`
	// Prefix is the route's moves before Step, or all of them if the win was still
	// Possible. Route, if set, is a win that begins so.
	Prefix string `json:"prefix,omitempty"`
	Route  string `json:"route,omitempty"`
	// FirstLoss, if set, is the first of the things that a win needs to go out of
	// reach. Lift says that it is the lift, not a lambda.
	FirstLoss *Loss `json:"first_loss,omitempty"`
	Lift      bool  `json:"lift,omitempty"`
}

// chance is what is proved about winning along a route. Either step may be noStep.
type chance struct {
	possible   int       // the last step after which a win was found
	route      sim.Route // that win, or nil if only its score is known
	impossible int       // the first step after which there is proved to be none
	searched   bool      // the bot looked for wins after later steps, and found none
}

// allInReachUntil returns the last step after which no goal can have been lost yet.
func (c chance) allInReachUntil(m *sim.Map) int {
	if needsAllLambdas(m) {
		return c.possible
	}
	return noStep
}

// needsAllLambdas is false only of a mine whose lift is open from the start.
func needsAllLambdas(m *sim.Map) bool { return m.At(m.Lift()) != sim.OpenLift }

// neededGoals returns the lost goals without which there is no win.
func (h *history) neededGoals(goals []*goal) []*goal {
	return slices.DeleteFunc(slices.Clone(goals), func(g *goal) bool {
		return !g.lost || g.index != theLift && !needsAllLambdas(h.m)
	})
}

// lastChance looks for the last step after which the game could be won. It goes
// back from the first proved loss in growing strides until it finds a win, and
// then bisects. A step that no search settles counts as too late.
func (h *history) lastChance(ctx context.Context, goals []*goal, best *Best, work effort) (chance, error) {
	c := chance{possible: noStep, impossible: noStep}
	if h.end.Outcome() == sim.Win {
		return c, nil
	}
	late := h.last + 1
	if late == len(h.moves) {
		c.impossible = late // the game ended there
	}
	for _, g := range h.neededGoals(goals) {
		late = min(late, g.to)
		c.impossible = late
	}
	if best != nil && best.Score > sim.AbortPoints*h.m.Lambdas() && late > 0 { // only a win scores so much
		c.possible, c.route = sharedMoves(h.moves[:h.last], best.Route), best.Route
	}
	if h.m.Size() > largestSearched {
		return c, nil
	}

	c.searched = work.botNodes > 0
	small := h.m.Simplified()
	for stride := 1; late-c.possible > 1; stride *= 2 {
		step := max(late-stride, (c.possible+late)/2)
		if c.possible == noStep {
			step = max(late-stride, 0)
		}
		route, none, err := findWin(ctx, small, h.moves[:step], work)
		switch {
		case err != nil:
			return c, err
		case route != nil:
			c.possible, c.route = step, route
		case none:
			late, c.impossible = step, step
		default:
			late = step
		}
	}
	return c, nil
}

func sharedMoves(a, b sim.Route) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// findWin returns a win that begins with prefix, or reports that there is none, or neither.
func findWin(ctx context.Context, m *sim.Map, prefix sim.Route, work effort) (win sim.Route, none bool, err error) {
	win, none = exhaust(m, prefix, work.searchCells/m.Size())
	if win != nil || none || work.botNodes == 0 {
		return win, none, ctx.Err()
	}
	result, err := search.Solve(ctx, m, search.Options{Prefix: prefix, Nodes: work.botNodes, Seed: 1})
	if sim.Play(m, result.Route).Outcome() == sim.Win {
		win = result.Route
	}
	return win, false, cmp.Or(err, ctx.Err())
}

// verdict puts the search and the judges together. Where the search has nothing
// to say, the fatal move is taken to be the one behind the first loss.
func (h *history) verdict(goals []*goal, c chance) Win {
	switch {
	case h.end.Outcome() == sim.Win:
		return Win{State: Won, Proved: true}
	case c.possible == len(h.moves):
		return Win{State: Possible, Proved: true, Prefix: h.moves.String(), Route: c.route.String()}
	}
	w := Win{State: Lost, Step: c.impossible, ProvedBy: max(c.impossible, 0)}
	if needed := h.neededGoals(goals); len(needed) > 0 {
		began := func(g *goal) int { return cmp.Or(g.Loosened, g.Step) }
		first := slices.MinFunc(needed, func(a, b *goal) int {
			return cmp.Or(began(a)-began(b), cmp.Compare(uint(a.provedAt), uint(b.provedAt))) // noStep comes last
		})
		w.FirstLoss, w.Lift = &first.Loss, first.index == theLift
		if w.Step == noStep || began(first) < w.Step {
			w.Step = began(first)
		}
	}
	if c.possible != noStep && (c.searched || w.Step != noStep && w.Step <= c.possible) {
		w.Step = c.possible + 1
	}
	switch w.Step {
	case noStep:
		return Win{State: Possible, Prefix: h.moves.String()}
	case 0:
		if w.State, w.Proved = Impossible, c.impossible == 0; !w.Proved {
			w.State = Unknown
		}
		return w
	case c.possible + 1:
		w.Route, w.Proved = c.route.String(), w.Step == c.impossible
	}
	w.Prefix, w.Move = h.moves[:w.Step-1].String(), h.moves[w.Step-1:w.Step].String()
	return w
}
