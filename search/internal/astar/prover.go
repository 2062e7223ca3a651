package astar

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// What the work of a prover costs, in nodes.
const (
	nodesPerState = 3
	probesPerNode = 8
	writesPerNode = 8
	edgesPerNode  = 300
)

// prover is one worker's depth-first search.
type prover struct {
	team       *team
	g          *sim.Game
	board      *board
	bound      *heuristic.Bound
	cacheBytes int64 // of the bound

	w       *job.Worker
	target  int
	route   sim.Route // the prefix included
	reasons []facts   // by depth
	stopped bool      // what search returns is then no bound
	tooDeep bool      // the path has outgrown its memory
}

// moveBounds has a bound for each of job.Moves.
type moveBounds [len(job.Moves)]int

func newProver(t *team, g *sim.Game, bound *heuristic.Bound) *prover {
	return &prover{team: t, g: g, board: newBoard(g), bound: bound, route: slices.Clone(t.job.Prefix)}
}

// growCaches gives the bound more memory as the search goes on, so that a short one takes little.
func (p *prover) growCaches(nodes int64) {
	const bytesPerNode, first, factor = 16, 1 << 20, 4
	want := int64(first)
	for want < p.team.cacheBytes && want/bytesPerNode < nodes {
		want *= factor
	}
	if want = min(want, p.team.cacheBytes); want > p.cacheBytes {
		p.bound.Reserve(want)
		p.cacheBytes = want
	}
}

// search returns a bound for the game as it stands, and leaves its reasons in
// p.reasons[depth]. The bound is at most the target, which rises with each better route.
func (p *prover) search(depth int) int {
	g, reasons, best := p.g, p.emptyReasons(depth), p.g.Score()
	p.w.Offer("astar", best, p.route)
	p.target = max(p.target, p.w.Best().Score)
	if g.Outcome() != sim.Playing {
		return best
	}
	key, known := p.board.key(g), claim{reasons: reasons, steps: g.Steps()}
	found, probes := p.team.table.find(key, p.board.truth, p.target, &known)
	if p.spend(probes/probesPerNode + len(g.Changes())/writesPerNode); found {
		return known.bound
	}
	if p.spend(nodesPerState); p.stopped {
		return best
	}
	if p.team.marks != nil {
		place, mark := p.team.mark(key, g.Steps())
		place.Store(mark)
		defer place.CompareAndSwap(mark, 0)
	}
	if best = max(best, p.tryMoves(depth)); !p.stopped {
		p.team.table.add(key, p.board.truth, claim{reasons, g.Steps(), best})
	}
	return best
}

func (p *prover) emptyReasons(depth int) facts {
	if depth == len(p.reasons) {
		const frameBytes = 1000 // of the stack and the game's history
		p.reasons = append(p.reasons, make(facts, len(p.board.truth)))
		p.tooDeep = int64(depth)*int64(frameBytes+8*len(p.board.truth)) > p.team.stackBytes
	}
	clear(p.reasons[depth])
	return p.reasons[depth]
}

func (p *prover) spend(nodes int) {
	if !p.w.Spend(nodes+p.bound.Work()/edgesPerNode) || p.tooDeep || p.team.finished.Load() {
		p.stopped = true
	}
}

// tryMoves searches the moves whose bounds are over the target, the highest first, and returns a bound for all.
func (p *prover) tryMoves(depth int) int {
	bounds, best := p.boundMoves(p.reasons[depth]), heuristic.Blocked
	putOff := make([]sim.Move, 0, len(bounds))
	for tried := 0; !p.stopped; tried++ {
		i := slices.Index(bounds[:], slices.Max(bounds[:]))
		if bounds[i] <= p.target {
			best = max(best, bounds[i])
			break
		}
		bounds[i] = heuristic.Blocked
		if bound, ok := p.try(job.Moves[i], depth, tried > 0); ok {
			best = max(best, bound)
		} else {
			putOff = append(putOff, job.Moves[i])
		}
	}
	for i := 0; i < len(putOff) && !p.stopped; i++ {
		bound, _ := p.try(putOff[i], depth, false)
		best = max(best, bound)
	}
	return best
}

// try searches on after a move, and adds to the reasons of this depth. If it
// may put the move off, it does so when another prover is there.
func (p *prover) try(move sim.Move, depth int, mayPutOff bool) (bound int, tried bool) {
	g := p.g
	g.Step(move)
	p.board.apply(g.Changes())
	if mayPutOff && p.team.marks != nil {
		if place, mark := p.team.mark(p.board.key(g), g.Steps()); place.Load() == mark {
			p.board.revert(g.Changes())
			g.Undo()
			return 0, false
		}
	}
	p.route = append(p.route, move)
	bound = p.search(depth + 1)
	p.route = p.route[:len(p.route)-1]
	p.board.undo(g, move, p.reasons[depth+1])
	p.reasons[depth].addAll(p.reasons[depth+1])
	return bound, true
}

// boundMoves bounds each move by the key alone. A move that is over the target
// but cannot be made is a wait, so it only adds to the reasons.
func (p *prover) boundMoves(reasons facts) (bounds moveBounds) {
	g, position := p.g, p.bound.Position(p.g)
	for i, move := range job.Moves {
		bounds[i] = heuristic.Blocked
		if move == sim.Wait && !p.waitMatters() || move == sim.Shave && (g.Razors() == 0 || !p.board.hasBeards()) {
			continue
		}
		if bound := p.bound.After(&position, move, p.target); bound <= p.target || move == sim.Wait || g.Useful(move) {
			bounds[i] = bound
		} else {
			p.board.whyUseless(reasons, g.Robot(), move)
		}
	}
	return bounds
}

// waitMatters reports whether a wait might change more than the step and the
// water. The first step opens the lift of a mine without lambdas.
func (p *prover) waitMatters() bool {
	return len(p.g.Loose()) > 0 || p.board.growth > 0 || p.g.Steps() == 0
}
