package beam

import (
	"cmp"
	"math"
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// solution is a route with its score, and the cell that it was sent to dig, if any.
type solution struct {
	route sim.Route
	score int
	dug   sim.Pos
}

func (b *searcher) wins(s solution) bool { return job.BeatsAborts(b.m, s.route, s.score) }

// history is what a worker has learned from its earlier passes.
type history struct {
	passes  int
	shutOut int      // of 1024: how often recent routes opened the lift but could not get to it
	elite   solution // as good as the best route, from which it may have drifted
	episode
}

// episode is a run of passes that improve on one another. Starting afresh after
// a while gets a worker out of the basin of one route.
//
// Until it has a win, an episode mostly backs up from its hopeful route. The
// route with the best score is a poor guide for that: it often gave up the win
// early on, to save steps.
type episode struct {
	current  solution
	hopeful  solution // to the furthest state that could still win; scored by its lambdas
	failures int      // in hundredths of a full pass
	strict   bool     // its passes keep the way to the lift clear
	guiding  bool     // it guides the pass under way
}

// change is how a pass treats the order of its guide's goals.
type change int

const (
	keep    change = iota // for a short and wide pass
	kick                  // swap two stretches and mend the seams
	tidy                  // keep it, or go to the nearest local optimum
	reorder               // search for the shortest order
	hurry                 // go first to one group of goals, or on an errand
	changes
)

// choosePass picks the guide, the start and the width of the next pass, and how its tour is shuffled.
func (b *searcher) choosePass() heuristic.Shuffle {
	const maxRounds, maxRadius = 30, 16
	if b.failures > 100*b.weights.Of(heuristic.Episode) {
		b.episode = episode{strict: !b.strict && b.shutOut > 128}
	}
	if shared := b.w.Best(); shared.Score > b.elite.score {
		b.elite = solution{route: shared.Route, score: shared.Score}
	}
	b.pass = pass{horizon: b.m.StepLimit(), forWin: true, needsWin: b.wins(b.elite)}
	hoping := b.chooseGuide()
	b.deadline = math.MaxInt
	for _, s := range [...]solution{b.current, b.guide.solution} {
		if b.wins(s) {
			b.deadline = len(s.route)
		}
	}
	b.scatter = !b.wins(b.current) && !b.wins(b.guide.solution) && b.oneIn(4)
	b.chooseWidth()

	b.plain = b.needsWin && b.chance(heuristic.Plain)
	shuffle := heuristic.Shuffle{Jitter: int(b.around(heuristic.Jitter)) >> b.rng.IntN(3), Rounds: 1 + b.rng.IntN(maxRounds)}
	if len(b.guide.route) <= len(b.prefix) {
		b.guide.route, b.start = b.prefix, len(b.prefix)
		return shuffle
	}
	b.chooseStart(hoping)
	b.forWin = hoping || b.wins(b.guide.solution) || b.oneIn(2)
	how := change(b.rng.IntN(int(changes)))
	if hoping && how <= kick {
		how = hurry
	}
	switch how {
	case keep:
		shuffle.Rounds, b.horizon, b.width = 0, b.start+30+b.rng.IntN(60), 2*b.width
	case kick:
		shuffle.Kicks, shuffle.Rounds, shuffle.Repair = 1, 1, true
	case tidy:
		shuffle.Rounds = b.rng.IntN(2)
	case hurry:
		shuffle.Rounds, shuffle.Radius = shuffle.Rounds*b.rng.IntN(2), 1+b.rng.IntN(maxRadius)
		if b.oneIn(2) {
			b.start = len(b.prefix) + b.rng.IntN(b.start-len(b.prefix)+1)
		}
	}
	return shuffle
}

// chooseGuide picks the route to improve, if any, and reports whether it is the hopeful one.
func (b *searcher) chooseGuide() (hoping bool) {
	b.guiding = true
	switch {
	case b.current.score == 0 && b.hopeful.score == 0 || b.chance(heuristic.Fresh):
		b.guide.solution = solution{}
	case b.chance(heuristic.Elitism):
		b.guide.solution, b.guiding = b.elite, false
	case !b.wins(b.current) && (b.needsWin || !b.oneIn(4)):
		b.guide.solution = solution{route: b.hopeful.route, dug: b.hopeful.dug}
		return true
	default:
		b.guide.solution = b.current
	}
	return false
}

func (b *searcher) chooseStart(hoping bool) {
	free := len(b.guide.route) - len(b.prefix)
	kept := b.rng.IntN(free + 1)
	if hoping && b.oneIn(2) {
		kept = free - kept>>b.rng.IntN(4)
	} else if b.oneIn(4) {
		kept = b.rng.IntN(kept/4 + 1)
	}
	b.start = len(b.prefix) + kept
}

// chooseWidth draws from a range that widens slowly, as far as memory allows.
func (b *searcher) chooseWidth() {
	b.passes++
	sixteenths := int64(8 + min(b.passes, 8) + b.passes/32)
	width := int64(b.weights.Of(heuristic.Width)) * sixteenths / 16 << b.rng.IntN(4) / 4
	if b.scatter {
		width *= 2
	}
	// Two layers of grids, tours and candidates, in a pass that may be twice as wide.
	stateBytes := int64(b.m.Size() + 20*b.m.Lambdas() + 800)
	b.width = int(max(1, min(width, b.memory/2/(4*stateBytes), 1<<20)))
}

// finishPass learns from the pass that has ended.
func (b *searcher) finishPass() {
	b.plans.release(b.layer)
	if b.guiding {
		b.failures += min(100, 1+100*(b.step-b.start)/max(30, len(b.current.route)))
		if b.hope.collected > b.hopeful.score && !b.wins(b.current) || b.best.score > b.current.score {
			b.failures = 0
		}
		// Equal results replace the old ones, so that the search drifts.
		if b.hope.collected >= b.hopeful.score {
			b.hopeful = solution{slices.Clone(b.routeTo(b.hope.link)), b.hope.collected, b.errands[dig]}
		}
		if b.best.score >= b.current.score {
			b.current = b.bestSolution()
		}
	}
	if b.best.score >= b.elite.score {
		b.elite = b.bestSolution()
	}
	if b.horizon == b.m.StepLimit() && !b.wins(b.guide.solution) {
		b.replay(b.bestRoute())
		b.shutOut -= b.shutOut / 8
		if b.g.Collected() == b.m.Lambdas() && b.g.Outcome() != sim.Win {
			b.shutOut += 1024 / 8
		}
	}
}

func (b *searcher) bestSolution() solution {
	return solution{slices.Clone(b.bestRoute()), b.best.score, cmp.Or(b.errands[dig], b.guide.dug)}
}
