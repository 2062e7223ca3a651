package beam

import (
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
	passes  int
	blame   []int32 // by position
	current solution
	failures int
	mode    int
}

// choosePass picks the guide, the start and the width of the next pass, and how its tour is shuffled.
func (b *searcher) choosePass() heuristic.Shuffle {
	rng := b.w.Rand
	b.passes++
	b.width = b.weights.Of(heuristic.Width)
	b.width = max(1, b.width*(8+min(b.passes, 8)+b.passes/16)/16<<rng.IntN(4)/4)
	b.width = min(b.width, int(b.memory/4/int64(b.m.Size()+24*b.m.Lambdas()+800)))
	b.horizon = b.m.StepLimit()
	b.forWin = true
	shuffle := heuristic.Shuffle{Jitter: int(b.around(heuristic.Jitter)), Rounds: 1 + rng.IntN(30)}

	best := b.w.Best()
	if b.passes <= 2 || rng.IntN(100) < b.weights.Of(heuristic.Fresh) {
		b.guide.solution, b.start, b.mode = solution{}, 0, 0
		return shuffle
	}
	b.guide.solution = b.current
	if rng.IntN(3) == 0 {
		b.guide.solution = solution{best.Route, best.Score}
	}
	b.start = rng.IntN(max(1, len(b.guide.route)))
	if rng.IntN(4) == 0 {
		b.start = rng.IntN(b.start/4 + 1)
	}
	if b.guide.score+len(b.guide.route) <= sim.AbortPoints*b.m.Lambdas() && rng.IntN(4) == 0 {
		b.forWin = false
	}
	b.mode = 1 + rng.IntN(4)
	switch b.mode {
	case 1:
		shuffle.Rounds = 0
		b.horizon = b.start + 30 + rng.IntN(60)
		b.width *= 2
	case 2:
		shuffle.Kicks, shuffle.Rounds, shuffle.Repair = 1, 1, true
	case 3:
		shuffle.Rounds = rng.IntN(2)
	}
	return shuffle
}

// finishPass learns from the pass that has ended.
func (b *searcher) finishPass() {
	b.over()
	b.release()
	route := b.bestRoute()
	if debug {
		fmt.Fprintf(os.Stderr, "P mode %d w %d start %d end %d guide %d got %d nodes %d gain %t cell %d var %d rev %d noise %d dig %t rew %d eff %d exit %d\n", b.mode, b.width, b.start, b.step, b.guide.score, b.best.score, len(b.trail), b.best.score > b.guide.score, b.cellCap, b.variants, b.revisits, b.noise, b.digging, b.cellCost[sim.Lambda], b.effort, b.exit)
	}
	b.failures++
	own := b.guide.score == b.current.score
	switch {
	case b.mode == 0 && (b.best.score > b.current.score || b.failures > 40), own && b.best.score > b.current.score:
		b.current, b.failures = solution{slices.Clone(route), b.best.score}, 0
	case own && b.best.score == b.current.score:
		b.current.route = slices.Clone(route)
	}
	if b.horizon < b.m.StepLimit() {
		return
	}
	b.g.Restore(&b.origin)
	for _, move := range route {
		b.g.Step(move)
	}
	for p, c := range b.g.Cells() {
		b.blame[p] -= b.blame[p] / 8
		if c == sim.Lambda {
			b.blame[p] += fullBlame / 8
		}
	}
}
