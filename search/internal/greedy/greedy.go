// Package greedy walks to the nearest lambda, again and again.
//
// Each leg is a breadth-first search over the grid as it stands, played on the
// real game. When a move turns out to be blocked the leg is planned again, and
// when it kills, its cell is banned for a while. The walk never looks further
// ahead, so it buries lambdas and walls itself in; it is the baseline and the
// quick first answer.
package greedy

import (
	"cmp"
	"slices"

	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

const (
	cellsPerNode   = 32 // cells searched at the cost of one node
	changesPerNode = 8  // and cells changed
	offerPart      = 16 // a route is offered when it has grown by one part in so many
	patience       = 64 // failed legs in a row before the walk ends
)

var moves = [...]sim.Move{sim.Left, sim.Right, sim.Down, sim.Up}

// walker is the memory of one walk, owned by one goroutine.
type walker struct {
	w       *job.Worker
	g       *sim.Game
	offsets [len(moves)]sim.Pos
	seen    []bool
	queue   []visit
	leg     []visit
	banned  []sim.Pos
	route   sim.Route
}

// visit is a cell found by the search, with the visit and move that led to it.
type visit struct {
	pos  sim.Pos
	from int32
	move sim.Move
}

type strategy struct{ job *job.Job }

// New returns a strategy that walks once, for as long as its first run lasts.
func New(j *job.Job, _ int64) job.Strategy { return strategy{j} }

func (s strategy) Run(quota int64) error {
	err := s.job.RunAlone(quota, func(w *job.Worker) { walk(s.job.Start(), s.job.Prefix, w) })
	return cmp.Or(err, job.ErrExhausted)
}

// walk plays on from g, which the prefix led to, and offers the best place to stop.
func walk(g *sim.Game, prefix sim.Route, w *job.Worker) {
	s := g.Map().Stride()
	k := walker{w: w, g: g, offsets: [...]sim.Pos{-1, 1, -s, s}, seen: make([]bool, g.Map().Size()), route: slices.Clone(prefix)}
	bestScore, bestSteps, offered := g.Score(), len(prefix), len(prefix)
	for failures := 0; failures < patience && k.g.Outcome() == sim.Playing && w.Spend(1); failures++ {
		collected := k.g.Collected()
		if !k.plan() {
			if len(k.g.Loose()) == 0 && len(k.banned) == 0 {
				break
			}
			k.leg, k.banned = append(k.leg[:0], visit{pos: k.g.Robot(), move: sim.Wait}), k.banned[:0]
		}
		k.follow()
		if k.g.Collected() > collected {
			failures, k.banned = 0, k.banned[:0]
		}
		if k.g.Score() > bestScore {
			bestScore, bestSteps = k.g.Score(), len(k.route)
		}
		// An offer copies the route, so offers thin out as it grows.
		if bestSteps > offered+offered/offerPart {
			w.Offer("greedy", bestScore, k.route[:bestSteps])
			offered = bestSteps
		}
	}
	w.Offer("greedy", bestScore, k.route[:bestSteps])
}

// plan finds the leg to the nearest lambda or open lift.
func (k *walker) plan() bool {
	k.queue = append(k.queue[:0], visit{pos: k.g.Robot()})
	for _, p := range k.banned {
		k.seen[p] = true
	}
	found := k.search()
	for _, v := range k.queue {
		k.seen[v.pos] = false
	}
	for _, p := range k.banned {
		k.seen[p] = false
	}
	k.leg = k.leg[:0]
	for i := int32(len(k.queue) - 1); found && i > 0; i = k.queue[i].from {
		k.leg = append(k.leg, k.queue[i])
	}
	slices.Reverse(k.leg)
	return found
}

// search reports whether it found a goal, which is then last in the queue.
func (k *walker) search() bool {
	g := k.g
	for head := 0; head < len(k.queue); head++ {
		if head%cellsPerNode == cellsPerNode-1 && !k.w.Spend(1) {
			return false
		}
		p := k.queue[head].pos
		for i, d := range k.offsets {
			to, c := p+d, g.At(p+d)
			switch {
			case moves[i] == sim.Down && g.At(p-d).IsRock():
				continue // the rock would follow
			case c.IsTrampoline():
				to = g.Map().Target(c)
			case c.IsRock() && (d == 1 || d == -1) && g.At(to+d) == sim.Empty:
			case !c.IsOpen() && c != sim.OpenLift:
				continue
			}
			if k.seen[to] {
				continue
			}
			k.seen[to] = true
			k.queue = append(k.queue, visit{to, int32(head), moves[i]})
			if c == sim.Lambda || c == sim.OpenLift {
				return true
			}
		}
	}
	return false
}

// follow plays the leg for as long as it goes as planned.
func (k *walker) follow() {
	for _, v := range k.leg {
		k.g.Forget()
		k.g.Step(v.move)
		going := k.w.Spend(len(k.g.Changes()) / changesPerNode)
		if k.g.Outcome().Dead() || k.g.Robot() != v.pos {
			if k.g.Outcome().Dead() {
				k.banned = append(k.banned, v.pos)
			}
			k.g.Undo()
			return
		}
		k.route = append(k.route, v.move)
		if k.g.Outcome() != sim.Playing || !going {
			return
		}
	}
}
