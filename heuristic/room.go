package heuristic

import "github.com/lambdalifter/lifter/sim"

// room finds the cells that the robot may ever enter, together with those that
// may ever be empty, since each set enlarges the other. A rock may leave its
// cell if the cells that it would fall or slide into may be empty, or if the
// robot may stand on one side of it and the other may be empty. A beard may go
// if the robot may stand next to it and there is a razor. Both sets grow until
// no rule adds to them. A rock that is then in neither stays for good.
type room struct {
	layout
	g                            *sim.Game
	open, rocks, lambdas, beards plane // as they are now; beards only if there is a razor
	entered, emptied             plane
	portals                      []sim.Pos // trampolines and targets

	todo   []int32 // words for which a rule may add something
	queued []bool  // by word
}

// lastPortal is above every trampoline and target.
const lastPortal sim.Cell = 0x7F

func newRoom(g *sim.Game) *room {
	l, cells := newLayout(g.Map()), g.Cells()
	r := &room{
		layout: l, g: g, entered: l.newPlane(), emptied: l.kinds(cells, sim.Empty, sim.Empty),
		open: l.kinds(cells, sim.Empty, sim.Razor), rocks: l.kinds(cells, sim.Rock, sim.HigherOrderRock),
		lambdas: l.kinds(cells, sim.Lambda, sim.Lambda),
	}
	if g.Razors() > 0 || l.kinds(cells, sim.Razor, sim.Razor).count() > 0 {
		r.beards = l.kinds(cells, sim.Beard, sim.Beard)
	} else {
		r.beards = l.newPlane()
	}
	for p := range l.positions(l.kinds(cells, sim.OpenLift+1, lastPortal)) {
		r.portals = append(r.portals, p)
	}
	r.queued = make([]bool, len(r.entered))
	return r
}

// grow applies the rules until they add nothing.
func (r *room) grow() {
	for i := r.end - 1; i >= r.first; i-- {
		r.queue(i)
	}
	r.enter(r.g.Robot())
	for len(r.todo) > 0 {
		for len(r.todo) > 0 {
			i := int(r.todo[len(r.todo)-1])
			r.todo, r.queued[i] = r.todo[:len(r.todo)-1], false
			r.update(i)
		}
		r.jump()
	}
}

// update applies the rules to word i once.
func (r *room) update(i int) {
	entered, emptied, below, above := r.entered, r.emptied, i-r.words, i+r.words
	beside := entered.west(i) | entered.east(i) | entered[below] | entered[above]
	free := emptied[i]
	if rocks := r.rocks[i] &^ free; rocks != 0 {
		right := (r.rocks[below] | r.lambdas[below]) & emptied.east(i) & emptied.east(below)
		left := r.rocks[below] & emptied.west(i) & emptied.west(below)
		pushed := entered.west(i)&emptied.east(i) | entered.east(i)&emptied.west(i)
		free |= rocks & (emptied[below] | right | left | pushed)
	}
	if beards := r.beards[i]; beards != 0 {
		free |= beards & (beside | entered.west(below) | entered.east(below) | entered.west(above) | entered.east(above))
	}
	passable := r.open[i] | free
	walked := run((entered[i]|beside)&passable, passable)
	if free |= walked; walked != entered[i] || free != emptied[i] {
		entered[i], emptied[i] = walked, free
		r.queueAround(i)
	}
}

// jump enters the target of each trampoline that the robot may stand beside,
// and empties all trampolines that lead to it.
func (r *room) jump() {
	up := r.m.Stride()
	for _, p := range r.portals {
		c := r.g.At(p)
		if !c.IsTrampoline() {
			continue
		}
		for _, side := range [...]sim.Pos{p - 1, p + 1, p - up, p + up} {
			if r.entered.has(r.bit(side)) {
				r.enter(r.m.Target(c))
			}
		}
		if b := r.bit(p); r.entered.has(r.bit(r.m.Target(c))) && !r.emptied.has(b) {
			r.emptied.add(b)
			r.queueAround(int(b / 64))
		}
	}
}

func (r *room) enter(p sim.Pos) {
	if b := r.bit(p); !r.entered.has(b) {
		r.entered.add(b)
		r.emptied.add(b)
		r.queueAround(int(b / 64))
	}
}

func (r *room) queueAround(i int) {
	for _, row := range [...]int{i - r.words, i + r.words, i} {
		if r.words > 1 {
			r.queue(row - 1)
			r.queue(row + 1)
		}
		r.queue(row)
	}
}

func (r *room) queue(i int) {
	if r.first <= i && i < r.end && !r.queued[i] {
		r.queued[i] = true
		r.todo = append(r.todo, int32(i))
	}
}

// drops returns the cells from which a higher-order rock may come to break
// where the robot may enter. It breaks only after going down a row, so the
// stretch of entered cells that holds it needs an entered cell under it.
func (r *room) drops() plane {
	drops := r.newPlane()
	for i := r.first; i < r.end; i++ {
		drops[i] = run((r.entered[i-r.words]|drops[i-1]>>63)&r.entered[i], r.entered[i])
	}
	for i := r.end - 1; i >= r.first; i-- {
		drops[i] |= run(drops[i+1]<<63&r.entered[i], r.entered[i])
	}
	return drops
}
