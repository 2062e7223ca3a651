package beam

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

var debug = os.Getenv("DBG") != ""

// fullBlame is the blame of a lambda that every recent pass has left behind.
const fullBlame = 1024

// history is what a worker has learned from its earlier passes.
type history struct {
	passes int
	blame  []int32 // by position
	episode
	mode int
	own  bool // the guide is the episode's
}

// episode is a run of passes that improve on one another.
type episode struct {
	current  solution
	hopeful  solution // scored by lambdas collected
	failures int
	strict   bool
}

func (b *searcher) won(score int, route sim.Route) bool {
	return score+len(route) > sim.AbortPoints*b.m.Lambdas()
}

// choosePass picks the guide, the start and the width of the next pass, and how its tour is shuffled.
func (b *searcher) choosePass() heuristic.Shuffle {
	rng := b.w.Rand
	b.passes++
	b.width = b.weights.Of(heuristic.Width)
	b.width = max(1, b.width*(8+min(b.passes, 8)+b.passes/32)/16<<rng.IntN(4)/4)
	b.width = min(b.width, int(b.memory/4/int64(b.m.Size()+24*b.m.Lambdas()+800)))
	b.horizon = b.m.StepLimit()
	b.forWin, b.own = true, true
	shuffle := heuristic.Shuffle{Jitter: int(b.around(heuristic.Jitter)), Rounds: 1 + rng.IntN(30)}

	if b.failures > 100*b.weights.Of(heuristic.X3) {
		b.episode = episode{strict: !b.strict && b.blame[b.m.Lift()] > fullBlame/8}
	}
	best := b.w.Best()
	b.needsWin, b.deadline = b.won(best.Score, best.Route), 1<<30
	if b.won(b.current.score, b.current.route) {
		b.deadline = int32(len(b.current.route))
	}
	if b.current.score == 0 && b.hopeful.score == 0 || rng.IntN(100) < b.weights.Of(heuristic.Fresh) {
		b.guide.solution, b.start, b.mode = solution{}, 0, 0
		return shuffle
	}
	b.guide.solution = b.current
	hoping := false
	switch {
	case rng.IntN(100) < b.weights.Of(heuristic.X4):
		b.guide.solution, b.own = solution{best.Route, best.Score, b.current.errand}, best.Score == b.current.score
	case !b.won(b.current.score, b.current.route) && (b.won(best.Score, best.Route) || rng.IntN(4) > 0):
		b.guide.solution, hoping = solution{route: b.hopeful.route, errand: b.hopeful.errand}, true
	}
	if b.won(b.guide.score, b.guide.route) {
		b.deadline = int32(len(b.guide.route))
	}
	b.start = rng.IntN(len(b.guide.route) + 1)
	if hoping && rng.IntN(2) == 0 {
		b.start = len(b.guide.route) - b.start>>rng.IntN(4)
	} else if rng.IntN(4) == 0 {
		b.start = rng.IntN(b.start/4 + 1)
	}
	if !hoping && !b.won(b.guide.score, b.guide.route) && rng.IntN(2) == 0 {
		b.forWin = false
	}
	b.mode = 1 + rng.IntN(5)
	if hoping && b.mode <= 2 {
		b.mode = 5
	}
	switch b.mode {
	case 1:
		shuffle.Rounds = 0
		b.horizon = b.start + 30 + rng.IntN(60)
		b.width *= 2
	case 2:
		shuffle.Kicks, shuffle.Rounds, shuffle.Repair = 1, 1, true
	case 3:
		shuffle.Rounds = rng.IntN(2)
	case 5:
		shuffle.Rounds, shuffle.Radius = shuffle.Rounds*rng.IntN(2), 1+rng.IntN(16)
		if rng.IntN(2) == 0 {
			b.start = rng.IntN(b.start + 1)
		}
	}
	return shuffle
}

// finishPass learns from the pass that has ended.
func (b *searcher) finishPass() {
	b.over()
	b.release()
	if debug {
		fmt.Fprintf(os.Stderr, "P mode %d w %d start %d end %d guide %d got %d hope %d nodes %d gain %t cell %d var %d rev %d noise %d dig %t rew %d eff %d exit %d stage %d strict %t %s\n", b.mode, b.width, b.start, b.step, b.guide.score, b.best.score, b.hope.collected, len(b.trail), b.best.score > b.guide.score, b.cellCap, b.variants, b.revisits, b.noise, b.digKey > 0, b.cellCost[sim.Lambda], b.effort, b.exit, b.stageCap, b.strict, b.hopeful.route)
	}
	if b.own {
		b.failures += min(100, 100*(b.step-b.start)/max(30, len(b.current.route)))
		if b.hope.collected >= b.hopeful.score {
			if b.hope.collected > b.hopeful.score && !b.won(b.current.score, b.current.route) {
				b.failures = 0
			}
			b.hopeful = solution{slices.Clone(b.routeTo(b.hope.link)), b.hope.collected, b.errand}
		}
		if b.best.score >= b.current.score {
			if b.best.score > b.current.score {
				b.failures = 0
			}
			b.current = solution{slices.Clone(b.bestRoute()), b.best.score, cmp.Or(b.errand, b.guide.errand)}
		}
	}
	if b.horizon < b.m.StepLimit() || b.won(b.guide.score, b.guide.route) {
		return
	}
	b.g.Restore(&b.origin)
	for _, move := range b.bestRoute() {
		b.g.Step(move)
	}
	for p, c := range b.g.Cells() {
		b.blame[p] -= b.blame[p] / 8
		if c == sim.Lambda || c == sim.OpenLift && b.g.Outcome() != sim.Win {
			b.blame[p] += fullBlame / 8
		}
	}
}
