package heuristic

import "github.com/lambdalifter/lifter/sim"

// Reach finds what the robot can still get to, by a flood fill over bit rows.
//
// The first round crosses only open cells and trampolines, and never steps down
// from under a rock. Each later round frees the rocks that the filled region
// could undermine, push or set sliding; when no rock gives, it spends a razor on
// the next layer of beard. Goals too deep to dive to and return from are lost.
//
// The fill hopes for the best about where a freed rock lands, so it misses some
// dead ends. It can also be wrong the other way, as it follows a pushed rock in
// one direction only. It guides a search and must not be used in a proof.
//
// One goroutine owns a Reach. A survey does not allocate once warm.
type Reach struct {
	// Hopeful lets a pushed rock vanish, where it would otherwise stay in the way.
	Hopeful bool
	// Dive is how many rows under the water's surface rocks can still be moved.
	// A negative number allows for the water to come.
	Dive int

	flood
	bits      []bit // by position
	inside    plane // not wall, and not the lift
	portals   plane // trampolines and targets at the start
	droppable plane // where a higher-order rock could still be made to fall
	razors    []sim.Pos
	jumps     []sim.Pos // the trampolines

	empty   plane // scratch for the later rounds
	freed   plane
	waiting []sim.Pos // goals not reached yet
	lost    []sim.Pos
	work    int
}

// Survey is what Reach found.
type Survey struct {
	Lost     []sim.Pos // goals out of reach; valid until the next survey
	Exit     int       // the rounds that the lift took
	LiftLost bool
}

// NewReach prepares to survey games on m.
func NewReach(m *sim.Map) *Reach {
	r := &Reach{flood: newFlood(m), bits: make([]bit, m.Size()), Dive: m.Settings().Waterproof / 2}
	r.inside = r.pick(isInside)
	r.portals = r.pick(func(c sim.Cell) bool { return c.IsTrampoline() || c.IsTarget() })
	r.empty, r.freed = r.newPlane(), r.newPlane()
	for p := range sim.Pos(m.Size()) {
		r.bits[p] = r.bit(p)
		if c := m.At(p); c == sim.Razor {
			r.razors = append(r.razors, p)
		} else if c.IsTrampoline() {
			r.jumps = append(r.jumps, p)
		}
	}
	r.findDroppable()
	return r
}

// findDroppable marks the cells above a gap in the walls, and those from which
// a rock can be pushed to one.
func (r *Reach) findDroppable() {
	r.droppable = r.newPlane()
	for changed := true; changed; {
		changed = false
		for i := r.first; i < r.end; i++ {
			pushed := r.droppable.east(i)&r.inside.west(i) | r.droppable.west(i)&r.inside.east(i)
			if more := r.inside[i] & (r.inside[i-r.words] | pushed) &^ r.droppable[i]; more != 0 {
				r.droppable[i] |= more
				changed = true
			}
		}
	}
}

// Survey fills from the robot until it has met the lift and every goal, or can go no further.
func (r *Reach) Survey(g *sim.Game, goals []sim.Pos) Survey {
	lift := r.m.Lift()
	s := Survey{LiftLost: true}
	liftOpen := r.begin(g, goals) && lift != sim.NoPos
	for round, shaves := 0, 0; ; round++ {
		r.work += r.end + len(r.waiting)/goalsPerWord
		r.spread()
		for r.jump(g) {
			r.spread()
		}
		waiting := r.waiting[:0]
		for _, p := range r.waiting {
			if !r.reached.has(r.bits[p]) {
				waiting = append(waiting, p)
			}
		}
		r.waiting = waiting
		if liftOpen && r.touches(r.bits[lift]) {
			s.LiftLost, s.Exit, liftOpen = false, round, false
		}
		if len(waiting) == 0 && !liftOpen {
			break
		}
		if !r.moveRocks(g) {
			if shaves >= r.razorsWithin(g) || !r.shave() {
				break
			}
			shaves++
		}
	}
	r.lost = append(r.lost, r.waiting...)
	s.Lost = r.lost
	return s
}

// In the unit of Work.
const goalsPerWord, cellsPerWord = 8, 16

// Work returns about how many words of the bit rows have been filled since the last call.
func (r *Reach) Work() int {
	work := r.work
	r.work = 0
	return work
}

// BeardRoom counts the empty cells that the beards will fill if nothing else changes.
func (r *Reach) BeardRoom(g *sim.Game) int {
	r.work += len(r.bits) / cellsPerWord
	r.classify(g.Cells(), r.inside, r.open, r.rocks, r.empty)
	grown := r.reached
	for i := range grown {
		grown[i] = r.inside[i] &^ (r.open[i] | r.rocks[i] | r.portals[i])
	}
	robot := r.bits[g.Robot()]
	grown[robot/64] &^= 1 << (robot % 64)
	r.empty.add(robot)
	beards := grown.count()
	wide := func(i int) uint64 { return grown[i] | grown.west(i) | grown.east(i) }
	grow := func(i int) bool {
		seeds := (wide(i-r.words) | wide(i) | wide(i+r.words)) & r.empty[i] &^ grown[i]
		if seeds != 0 {
			grown[i] |= run(seeds, r.empty[i])
		}
		return seeds != 0
	}
	for more := true; more; r.work += r.end / 2 {
		more = false
		for i := r.first; i < r.end; i++ {
			more = grow(i) || more
		}
		for i := r.end - 1; more && i >= r.first; i-- {
			grow(i)
		}
	}
	return grown.count() - beards
}

// begin opens the cells that can be walked and sorts out the goals that are
// lost whatever the fill finds. It reports whether the lift is shallow enough.
func (r *Reach) begin(g *sim.Game, goals []sim.Pos) bool {
	r.work += len(r.bits) / cellsPerWord
	r.classify(g.Cells(), r.inside, r.open, r.rocks, r.empty)
	clear(r.reached)
	r.seed(r.bits[g.Robot()])

	// A dive to depth d and back takes 2d−1 steps under water; one into the lift, d−1.
	level, air := g.WaterLevel(), r.m.Settings().Waterproof
	_, robotRow := r.m.XY(g.Robot())
	lowest := sim.Pos(min(max(0, level+1-(air+1)/2), robotRow) * r.stride)
	r.waiting, r.lost = r.waiting[:0], r.lost[:0]
	for _, p := range goals {
		if p < lowest && len(r.jumps) == 0 || g.At(p) == sim.HigherOrderRock && !r.droppable.has(r.bits[p]) {
			r.lost = append(r.lost, p)
		} else {
			r.waiting = append(r.waiting, p)
		}
	}
	_, liftRow := r.m.XY(r.m.Lift())
	return liftRow >= min(level-air, robotRow-g.Air()-1) || len(r.jumps) > 0
}

// jump takes every trampoline that the fill has come to, and reports whether there was one.
func (r *Reach) jump(g *sim.Game) (jumped bool) {
	for _, p := range r.jumps {
		if c := g.At(p); c.IsTrampoline() && !r.reached.has(r.bits[r.m.Target(c)]) && r.touches(r.bits[p]) {
			target := r.m.Target(c)
			r.seed(r.bits[target])
			for _, q := range r.jumps {
				if r.m.Target(r.m.At(q)) == target {
					r.unblock(int(r.bits[q]/64), 1<<(r.bits[q]%64))
				}
			}
			jumped = true
		}
	}
	return jumped
}

// unblock opens cells of word i, and lets the fill in where it is next to them.
func (r *Reach) unblock(i int, cells uint64) {
	r.open[i] |= cells
	r.reach(i, cells&r.beside(i))
}

// moveRocks frees every rock that could be moved now, and reports whether there was one.
func (r *Reach) moveRocks(g *sim.Game) (moved bool) {
	dry := r.first
	if level := g.WaterLevel(); level > 0 {
		dry += min(max(0, level-r.Dive), r.m.Height()) * r.words
	}
	free := r.empty // grows to every cell that could be emptied
	for i, reached := range r.reached {
		free[i] |= reached
	}
	for i := r.first; i < r.end; i++ {
		rocks, b := r.rocks[i], i-r.words
		r.freed[i] = 0
		if rocks == 0 || i < dry {
			continue
		}
		// Who digs under a rock must get out sideways, since it follows a step down.
		falls := free[b] & (^r.reached[b] | r.open.west(b) | r.open.east(b))
		slides := r.rocks[b] & (free.east(i)&free.east(b) | free.west(i)&free.west(b))
		east, west := rocks&r.reached.west(i)&free.east(i), rocks&r.reached.east(i)&free.west(i)
		r.freed[i] = rocks&(falls|slides) | east | west

		if r.Hopeful {
			continue
		}
		// A rock pushed along a floor into new ground is still in the way there.
		pushed := (east&^falls<<1 | west&^falls>>1) &^ r.reached[i] &^ free[b]
		r.rocks[i] |= pushed
		r.open[i] &^= pushed
		free[i] &^= pushed
	}
	for i := r.first; i < r.end; i++ {
		if freed := r.freed[i]; freed != 0 {
			r.rocks[i] &^= freed
			free[i] |= freed
			r.open[i] |= freed
			moved = true
		}
	}
	for i := r.first; i < r.end; i++ {
		if r.freed[i] != 0 {
			r.unblock(i, r.freed[i])
			if under := r.freed[i] & r.reached[i-r.words]; under != 0 {
				r.reach(i-2*r.words, under)
			}
		}
	}
	return moved
}

// razorsWithin counts the razors held or reached.
func (r *Reach) razorsWithin(g *sim.Game) int {
	n := g.Razors()
	for _, p := range r.razors {
		if g.At(p) == sim.Razor && r.reached.has(r.bits[p]) {
			n++
		}
	}
	return n
}

// shave frees the beards around the filled region, and reports whether there was one.
func (r *Reach) shave() (shaved bool) {
	for i := r.first; i < r.end; i++ {
		up, down := i+r.words, i-r.words
		near := r.beside(i) | r.reached.west(up) | r.reached.east(up) | r.reached.west(down) | r.reached.east(down)
		r.freed[i] = near & r.inside[i] &^ (r.open[i] | r.rocks[i] | r.portals[i])
	}
	for i := r.first; i < r.end; i++ {
		if r.freed[i] != 0 {
			r.unblock(i, r.freed[i])
			shaved = true
		}
	}
	return shaved
}

func isInside(c sim.Cell) bool { return c != sim.Wall && c != sim.ClosedLift && c != sim.OpenLift }
