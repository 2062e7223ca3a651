package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/lossy"
	"github.com/lambdalifter/lifter/search/internal/tree"
	"github.com/lambdalifter/lifter/sim"
)

const (
	unit       = 16      // the cost of one step in a seek
	rockfall   = 1       // the cost of each move of a rock
	maxStates  = 1 << 17 // that one seek plays
	haltEvery  = 32      // steps between the places where a long leg may stop partway
	sight      = 8       // cells from the robot within which moving rocks matter
	breakSteps = 1       // from below a higher-order rock: aside and back, less the step up that is saved
)

// effort says how hard a seek tries.
type effort struct {
	states int // to play, besides a share for the length of the leg
	crowd  int // states per robot cell
	digs   int // states per robot cell and layout of rocks; 0 is any number
	noise  int // the most that chance adds to the cost of a step
	room   int // cells that must lie open to the robot at the end
	detour int // steps beyond a straight line; see survey

	breathes bool // a way that the air will not last for is not tried
}

// state is what a seek knows of a node. It is queued on an estimate and played when it is popped.
type state struct {
	cost  int32
	prize sim.Pos // where the goal is now; NoPos once it is taken
	robot sim.Pos
	rocks uint32 // a hash of how rocks have moved
	dug   uint32 // and of the cells emptied near them
	final bool   // it ends the leg, and its cost includes what it buries
}

// seeker is a best-first search over real states of the game, for the way of one leg.
// States that differ only in earth far from any rock count as one.
type seeker struct {
	ground *grid.Ground
	burial int // the cost of burying a lambda

	effort       effort
	goal, origin sim.Pos
	weight       int // of the estimate, where a step's is unit

	tree   tree.Tree
	walker tree.Walker
	states []state // by node
	queue  queue
	seen   lossy.Table[int32]

	// What the last seek found.
	way      sim.Route
	length   int     // that the survey gave it
	closest  sim.Pos // the robot's cell that came nearest to the goal
	obstacle sim.Pos // the cell after it, by the survey
	victim   sim.Pos // a lambda that the way buries
}

// seek looks for a cheap way to take the goal that leaves the robot free and buries
// nothing, guided by the last survey. It leaves the game as it was.
func (k *seeker) seek(goal sim.Pos, e effort) result {
	gr, g := k.ground, k.ground.Game
	k.effort, k.goal, k.origin, k.closest, k.victim = e, goal, g.Robot(), g.Robot(), sim.NoPos
	length := max(gr.Field.Distance(k.origin), 0)
	k.length = length
	// Long legs lean on the survey, or they would try every way of the same length.
	k.weight = unit + 1 + min(length/4, unit/2)
	g.Confine(func(p sim.Pos) bool { return gr.Apart(p, k.origin) <= length+2*sight })
	k.tree.Reset()
	k.walker.Begin(&k.tree, g)
	k.states, k.queue = append(k.states[:0], state{prize: goal, robot: k.origin}), k.queue[:0]

	end, found := k.search(length)
	k.goTo(tree.Root)
	g.Undo()
	k.way = k.tree.AppendRoute(k.way[:0], end)
	if next := gr.Field.Downhill(k.closest); k.obstacle == sim.NoPos && found == failed && next != grid.Directions {
		k.obstacle = k.closest + gr.Offsets[next]
	}
	const fewStates = 32
	if len(k.queue) == 0 && found != reached {
		if !gr.Roomy(k.origin, e.room) {
			return shutIn
		} else if len(k.states) < fewStates {
			return dying
		}
	}
	return found
}

// search returns the node that ends the leg, or else a safe one some way along.
func (k *seeker) search(length int) (tree.Node, result) {
	gr := k.ground
	budget, changes := min(k.effort.states+6*length, maxStates), 0
	k.seen.Reset(min(8*budget, mostSeen))
	nearest, halt, haltAt := length, tree.Root, length
	k.branch(tree.Root)
	for ; len(k.queue) > 0 && budget > 0 && changes < 16*historyChanges && gr.Meter.Going(); budget-- {
		n := k.queue.pop()
		if k.states[n].final {
			return n, reached
		}
		if !k.enter(n) {
			continue
		}
		changes += len(gr.Game.Changes())
		s := &k.states[n]
		if s.prize == sim.NoPos && k.safe() {
			buried := k.buried(n)
			if buried == 0 {
				k.victim = sim.NoPos
				return n, reached
			}
			s.final = true
			k.queue.push(n, int(s.cost)+buried*k.burial)
			continue
		}
		if d := gr.Field.Distance(s.robot); d > 0 && d < nearest {
			nearest, k.closest = d, s.robot
			if d <= haltAt-haltEvery && d >= haltEvery/2 && s.prize == k.goal && k.safe() {
				halt, haltAt = n, d
			}
		}
		if gr.Game.Outcome() == sim.Playing {
			k.branch(n)
		}
	}
	if n := slices.IndexFunc(k.states, func(s state) bool { return s.final }); n >= 0 {
		return tree.Node(n), reached // out of patience, so a way that buries something will do
	}
	if halt != tree.Root {
		return halt, partway
	}
	return tree.Root, failed
}

func (k *seeker) goTo(n tree.Node) {
	k.walker.GoTo(n)
	k.ground.Meter.Tick(1 + job.TicksPerChange*k.walker.Work())
}

// enter plays a node for the first time, and reports whether it is alive and new.
func (k *seeker) enter(n tree.Node) bool {
	gr, g, s := k.ground, k.ground.Game, &k.states[n]
	k.goTo(k.tree.Parent(n))
	whole := g.At(s.prize) == sim.HigherOrderRock // entering its cell is then a push, which takes nothing
	k.goTo(n)
	gr.Meter.Tick(4)
	if g.Outcome().Dead() || gr.Breached() {
		return false
	}
	if s.robot = g.Robot(); s.prize == s.robot && !whole {
		s.prize = sim.NoPos
	}
	changes := g.Changes()
	for i, c := range changes {
		switch {
		case c.Old == sim.HigherOrderRock && c.Pos == s.prize:
			if s.prize = grid.Landing(changes, i); s.prize == sim.NoPos {
				return false
			}
		case c.New == sim.Robot && c.Old != sim.Empty && gr.NearRock(c.Pos), c.Old == sim.Beard:
			s.dug += grid.Scramble(uint32(c.Pos))
		}
		if c.New.IsRock() && gr.Apart(c.Pos, s.robot) < sight {
			s.rocks += grid.Scramble(^uint32(c.Pos))
			s.cost += rockfall
		}
	}
	place := uint32(s.robot) ^ grid.Scramble(uint32(s.prize)) + uint32(g.Air()/3)<<26
	layout := grid.Scramble(place) + s.rocks + 1
	e := &k.effort
	return k.count(grid.Scramble(layout)+s.dug+1) == 1 && (e.digs == 0 || k.count(layout) <= e.digs) && k.count(place) <= e.crowd
}

// branch queues the useful commands of a node, which the game is in.
func (k *seeker) branch(n tree.Node) {
	gr, parent := k.ground, k.states[n]
	for s := step(0); s <= shave; s++ {
		child, to, saved := parent, s.aim(gr.Terrain, parent.robot), 0
		child.cost += unit
		switch c := gr.Cells[to]; {
		case s == wait:
			if !slices.ContainsFunc(gr.Game.Loose(), func(p sim.Pos) bool { return gr.Apart(p, to) < sight }) {
				continue
			}
		case !c.IsOpen() && !gr.Game.Useful(s.move()):
			continue
		case s == shave && !gr.MayShave(), gr.Shut.Has(c):
			continue
		case s == shave:
			saved = gr.ShaveToll()
			child.cost += int32(unit * (saved - 2))
		case c.IsTrampoline():
			to = gr.Target(c)
		case c == sim.Lambda:
			child.cost -= unit / 4
		case gr.Cells[to+gr.Offsets[grid.Up]].IsRock():
			child.cost += rockfall
		}
		if k.effort.noise > 0 {
			child.cost += int32(gr.Meter.Worker.Rand.Uint32() % uint32(k.effort.noise))
		}
		k.states = append(k.states, child)
		k.queue.push(k.tree.Add(n, s.move()), int(child.cost)+k.weight*max(k.estimate(to, parent.prize)-saved, 0))
	}
	gr.Meter.Tick(8)
}

// estimate returns the steps from p to the prize, which began at the goal.
func (k *seeker) estimate(p, prize sim.Pos) int {
	gr := k.ground
	if prize == sim.NoPos {
		return gr.Ascent(p)
	}
	aim, extra := prize, 0
	if gr.Cells[prize] == sim.HigherOrderRock {
		extra = breakSteps
		if below := prize + gr.Offsets[grid.Down]; gr.Cells[below].IsOpen() || gr.Cells[below] == sim.Robot {
			aim = below
		}
	}
	straight := gr.Apart(p, aim)
	if prize != k.goal || aim != prize && straight < 3 {
		return straight + extra
	}
	if d := gr.Field.Distance(p); d > 0 || p == k.goal {
		return d + extra
	}
	// The survey stopped short of p, so the way from there is at least this long.
	return max(straight, gr.Field.Distance(k.origin)+2-gr.Apart(p, k.origin)) + extra + 1
}

// safe reports whether the robot can go on from here.
func (k *seeker) safe() bool {
	gr, g := k.ground, k.ground.Game
	if k.effort.room == 0 || g.Outcome() != sim.Playing {
		return true
	}
	if ascent := gr.Ascent(g.Robot()); ascent > 0 && ascent+gr.AirMargin() > g.Air() {
		return false
	}
	return gr.Roomy(g.Robot(), k.effort.room) && !gr.AboutToBreach()
}

// buried counts the lambdas, and the lift, that the rocks which moved on the way
// to a node have shut in. The game is in that node's state.
func (k *seeker) buried(n tree.Node) (count int) {
	gr := k.ground
	if k.states[n].rocks == 0 || gr.Game.Outcome() != sim.Playing {
		return 0
	}
	var moved [32]sim.Pos
	rocks := moved[:0]
	for at := n; at != tree.Root; at = k.tree.Parent(at) {
		k.goTo(at)
		for _, c := range gr.Game.Changes() {
			if c.New.IsRock() && len(rocks) < cap(rocks) {
				rocks = append(rocks, c.Pos)
			}
		}
	}
	k.goTo(n)
	for _, p := range rocks {
		if !gr.Cells[p].IsRock() {
			continue
		}
		b := gr.BurialBy(p)
		if count += b.Lambdas; b.Exit {
			count++
		}
		if k.victim == sim.NoPos {
			k.victim = b.Victim
		}
	}
	return count
}

// mostSeen limits the keys that a seek has room to count.
const mostSeen = 1<<15 - 1

// count returns how often key has now been seen.
func (k *seeker) count(key uint32) int {
	n := k.seen.At(uint64(key))
	*n++
	return int(*n)
}
