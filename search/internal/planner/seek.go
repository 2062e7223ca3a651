package planner

import (
	"math/bits"
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

const (
	unit       = 16 // the cost of one step in a seek
	tableSize  = 1 << 15
	maxStates  = 1 << 17
	haltEvery  = 32 // steps
	crackSteps = 1  // from below a higher-order rock: aside and back, less the step up that is saved
)

// effort says how hard a seek tries.
type effort struct {
	states int // to play, besides a share for the length of the leg
	crowd  int // states per robot cell
	digs   int // states per robot cell and layout of rocks; 0 is any number
	noise  int // the most that chance adds to the cost of a step
	room   int // cells that must lie open to the robot at the end
	detour int // steps beyond a straight line; see survey
}

// state is a node of a seek. It is queued on an estimate and played when it is popped.
type state struct {
	parent int32
	depth  int32
	cost   int32
	prize  sim.Pos // where the goal is now; NoPos once it is taken
	robot  sim.Pos
	rocks  uint32 // a hash of how rocks have moved
	dug    uint32 // and of the cells emptied near them
	step   step
	final  bool // it ends the leg, and its cost includes what it buries
}

type slot struct{ key, count uint32 }

// seeker is the memory of a best-first search over real states of the game. The
// states form a tree, and the one game walks about it by undoing and playing.
type seeker struct {
	states  []state
	heap    []uint64 // estimate, then the newest first
	at      int32    // the state that the game is in
	path    []step
	table   [tableSize]slot
	salt    uint32
	mask    uint32
	closest sim.Pos // the robot's cell that came nearest to the goal
	victim  sim.Pos // a lambda that the chosen way buries
}

// seek looks for a cheap way to take the goal that leaves the robot free and buries
// nothing, guided by the last survey, and plays it. States that differ only in earth
// far from any rock count as one.
func (r *runner) seek(goal sim.Pos, e effort) result {
	k := &r.seeker
	origin := r.g.Robot()
	length := max(r.field.distance(origin), 0)
	budget := min(e.states+6*length, maxStates)
	k.salt++
	k.mask = min(uint32(1)<<bits.Len(uint(8*budget)), tableSize) - 1
	k.states = append(k.states[:0], state{prize: goal, robot: origin})
	k.heap, k.at, k.closest, k.victim = k.heap[:0], 0, origin, sim.NoPos
	// Long legs lean on the survey, or they would try every way of the same length.
	weight := unit + 1 + min(length/4, unit/2)
	nearest := length
	halt, haltAt := int32(0), length // a safe state some way along

	r.branch(0, goal, origin, weight, e)
	for played := 0; len(k.heap) > 0; played++ {
		if played >= budget || !r.working() || r.changes > 2*historyChanges {
			// Out of patience: settle for a way that buries something.
			if i := slices.IndexFunc(k.states, func(s state) bool { return s.final }); i >= 0 {
				return r.choose(int32(i))
			}
			return r.giveUp(halt)
		}
		i := k.pop()
		if k.states[i].final {
			return r.choose(i)
		}
		if !r.enter(i, e) {
			continue
		}
		s := &k.states[i]
		if s.prize == sim.NoPos && r.safe(e.room) {
			buried := r.buried(i)
			if buried == 0 {
				k.victim = sim.NoPos
				return r.choose(i)
			}
			s.final = true
			k.push(i, int(s.cost)+buried*r.tune.burial)
			continue
		}
		if d := r.field.distance(s.robot); d > 0 && d < nearest {
			nearest, k.closest = d, s.robot
			if d <= haltAt-haltEvery && d >= haltEvery/2 && s.prize == goal && r.safe(e.room) {
				halt, haltAt = i, d
			}
		}
		if r.g.Outcome() == sim.Playing {
			r.branch(i, goal, origin, weight, e)
		}
	}
	r.travel(0)
	if !r.roomy(origin, e.room) {
		return shutIn
	} else if len(k.states) < 32 {
		return doomed
	}
	return r.giveUp(halt)
}

// giveUp ends a seek that has not reached its goal, at the halt if there is one.
func (r *runner) giveUp(halt int32) result {
	if halt == 0 {
		r.travel(0)
		return failed
	}
	r.choose(halt)
	return partway
}

// choose adds the way to state i to the trail.
func (r *runner) choose(i int32) result {
	k := &r.seeker
	r.travel(0)
	k.path = k.path[:0]
	for ; i != 0; i = k.states[i].parent {
		k.path = append(k.path, k.states[i].step)
	}
	for _, s := range slices.Backward(k.path) {
		r.advance(s)
	}
	return reached
}

// travel brings the game to a state that has been played before.
func (r *runner) travel(to int32) {
	k := &r.seeker
	k.path = k.path[:0]
	for from, i := k.at, to; from != i; {
		if k.states[from].depth >= k.states[i].depth {
			r.retract()
			from = k.states[from].parent
		} else {
			k.path = append(k.path, k.states[i].step)
			i = k.states[i].parent
		}
	}
	for _, s := range slices.Backward(k.path) {
		r.try(s)
	}
	k.at = to
}

// enter plays state i for the first time, and reports whether it is alive and new.
func (r *runner) enter(i int32, e effort) bool {
	k := &r.seeker
	s := &k.states[i]
	r.travel(s.parent)
	changes := r.try(s.step)
	k.at = i
	r.ticks += 4
	if r.g.Outcome().Dead() {
		return false
	}
	s.robot = r.g.Robot()
	if s.prize == s.robot && (r.g.Outcome() == sim.Win || changes[0].Old != sim.HigherOrderRock) {
		s.prize = sim.NoPos
	}
	for n, c := range changes {
		switch {
		case c.Old == sim.HigherOrderRock && c.Pos == s.prize:
			if s.prize = landing(changes, n); s.prize == sim.NoPos {
				return false
			}
		case c.New == sim.Robot && c.Old != sim.Empty && r.nearRock(c.Pos), c.Old == sim.Beard:
			s.dug += scramble(uint32(c.Pos))
		}
		if c.New.IsRock() && r.apart(c.Pos, s.robot) < 8 {
			s.rocks += scramble(^uint32(c.Pos))
			s.cost += rockfall
		}
	}
	place := uint32(s.robot) ^ scramble(uint32(s.prize)+k.salt<<8) + uint32(r.g.Air()/3)<<26
	layout := scramble(place) + s.rocks + 1
	return k.count(scramble(layout)+s.dug+1) == 1 && (e.digs == 0 || k.count(layout) <= uint32(e.digs)) && k.count(place) <= uint32(e.crowd)
}

// landing returns where the higher-order rock went that changes[n] removes, or NoPos.
func landing(changes []sim.Change, n int) sim.Pos {
	if changes[n].New == sim.Robot {
		return changes[0].Pos // pushed
	}
	if n+1 < len(changes) && (changes[n+1].New == sim.Lambda || changes[n+1].New == sim.HigherOrderRock) {
		return changes[n+1].Pos
	}
	return sim.NoPos
}

// nearRock reports whether emptying p can let a rock move.
func (r *runner) nearRock(p sim.Pos) bool {
	c, above := r.cells, p+r.stride
	return c[p-1].IsRock() || c[p+1].IsRock() || c[above].IsRock() || c[above-1].IsRock() || c[above+1].IsRock()
}

// branch queues the useful commands of state i, which the game is in.
func (r *runner) branch(i int32, goal, origin sim.Pos, weight int, e effort) {
	k := &r.seeker
	parent := k.states[i]
	for s := left; s <= shave; s++ {
		child := parent
		child.parent, child.depth, child.step = i, parent.depth+1, s
		child.cost += unit
		to := parent.robot + r.offsets[s]
		switch c := r.cells[to]; {
		case s == wait:
			if !r.restless(parent.robot) {
				continue
			}
		case !c.IsOpen() && !r.g.Useful(s.move()):
			continue
		case s == shave:
			child.cost += int32(unit * (r.shaveToll() - 2))
		case c.IsTrampoline():
			to = r.Target(c)
		case c == sim.Lambda:
			child.cost -= unit / 4
		case r.cells[to+r.stride].IsRock():
			child.cost += rockfall
		}
		if e.noise > 0 {
			child.cost += int32(r.w.Rand.Uint32() % uint32(e.noise))
		}
		estimate := r.estimate(to, parent.prize, goal, origin)
		if s == shave {
			estimate = max(estimate-r.shaveToll(), 0)
		}
		k.states = append(k.states, child)
		k.push(int32(len(k.states)-1), int(child.cost)+weight*estimate)
	}
	r.ticks += 8
}

// restless reports whether a rock is moving near p, so that waiting may help.
func (r *runner) restless(p sim.Pos) bool {
	loose := r.g.Loose()
	return len(loose) > 16 || slices.ContainsFunc(loose, func(q sim.Pos) bool { return r.apart(p, q) < 8 })
}

// estimate returns the steps from p to the prize, which began at goal.
func (r *runner) estimate(p, prize, goal, origin sim.Pos) int {
	if prize == sim.NoPos {
		return max(r.g.WaterLevel()+1-r.row(p), 0)
	}
	aim, extra := prize, 0
	if r.cells[prize] == sim.HigherOrderRock {
		if extra = crackSteps; r.cells[prize-r.stride].IsOpen() || r.cells[prize-r.stride] == sim.Robot {
			aim -= r.stride
		}
	}
	straight := r.apart(p, aim)
	if prize != goal || aim != prize && straight < 3 {
		return straight + extra
	}
	if d := r.field.distance(p); d > 0 || p == goal {
		return d + extra
	}
	// The survey stopped short of p, so the way from there is at least this long.
	return max(straight, r.field.distance(origin)+2-r.apart(p, origin)) + extra + 1
}

// safe reports whether the robot can go on from here.
func (r *runner) safe(room int) bool {
	if room == 0 || r.g.Outcome() != sim.Playing {
		return true
	}
	robot := r.g.Robot()
	if depth := r.g.WaterLevel() + 1 - r.row(robot); depth > 0 && depth+2 > r.g.Air() {
		return false
	}
	return r.roomy(robot, room)
}

// buried counts the lambdas, and the lift, that the rocks which moved on the way
// to state i have shut in. The game is in that state.
func (r *runner) buried(i int32) int {
	k := &r.seeker
	var moved [32]sim.Pos
	rocks := moved[:0]
	if k.states[i].rocks == 0 || r.g.Outcome() != sim.Playing {
		return 0
	}
	for at := i; at != 0; at = k.states[at].parent {
		for _, c := range r.g.Changes() {
			if c.New.IsRock() && len(rocks) < cap(rocks) {
				rocks = append(rocks, c.Pos)
			}
		}
		r.travel(k.states[at].parent)
	}
	r.travel(i)
	count := 0
	for _, p := range rocks {
		if !r.cells[p].IsRock() {
			continue
		}
		for _, d := range r.offsets[:4] {
			if c := r.cells[p+d]; c == sim.Lambda && !r.roomy(p+d, lambdaRoom) {
				count++
				if k.victim == sim.NoPos {
					k.victim = p + d
				}
			}
		}
		if lift := r.Lift(); lift != sim.NoPos && r.apart(p, lift) <= 3 && !r.liftClear() {
			count++
		}
	}
	return count
}

// liftClear reports whether the lift can be walked to from some way off.
func (r *runner) liftClear() bool {
	for _, d := range r.offsets[:4] {
		p := r.Lift() + d
		if c := r.cells[p]; c == sim.Robot || c.IsOpen() && r.roomy(p, lambdaRoom) {
			return true
		}
	}
	return false
}

// count returns how often key has been counted in this seek. A collision forgets.
func (k *seeker) count(key uint32) uint32 {
	s := &k.table[scramble(key)&k.mask]
	if s.key != key {
		*s = slot{key: key}
	}
	s.count++
	return s.count
}

func (k *seeker) push(i int32, estimate int) {
	entry := uint64(estimate)<<32 | uint64(^uint32(i))
	k.heap = append(k.heap, entry)
	h := k.heap
	at := len(h) - 1
	for ; at > 0 && h[(at-1)/2] > entry; at = (at - 1) / 2 {
		h[at] = h[(at-1)/2]
	}
	h[at] = entry
}

func (k *seeker) pop() int32 {
	h := k.heap
	first, last := h[0], h[len(h)-1]
	at := 0
	for child := 1; child < len(h)-1; child = 2*at + 1 {
		if h[child+1] < h[child] {
			child++
		}
		if h[child] >= last {
			break
		}
		h[at], at = h[child], child
	}
	h[at], k.heap = last, h[:len(h)-1]
	return int32(^uint32(first))
}
