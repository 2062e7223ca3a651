package heuristic

import "github.com/lambdalifter/lifter/sim"

// Far is the distance to a cell that cannot be reached. Longer ways count as far too.
const Far = 4000

// Tolls are the extra steps charged for crossing what is in the way now but may
// not be later. With no tolls, no distance exceeds the length of a real walk.
type Tolls struct {
	Rock, Beard int
	Portal      int // a trampoline or target crossed on foot
}

// Distances caches walking distances around walls and through trampolines. The
// distances from every cell to one goal are computed when first needed, and kept
// for each set of trampolines that is left. One goroutine owns a Distances.
type Distances struct {
	m       *sim.Map
	tolls   []int8 // by position; −1 is impassable
	portal  int8
	targets []sim.Pos
	sources map[sim.Pos][]sim.Pos // the trampolines, by target
	owner   []PortalSet           // by position: the target that a portal cell belongs to

	data   []uint16              // all fields; the first is zero everywhere
	fields map[PortalSet][]Field // by targets used, then by goal
	spare  [][]Field
	queue  []arrival
	work   int
}

// Field is where the distances to one goal start in Distances.data.
type Field int32

// Anywhere is the field of a tour that may end at any cell.
const Anywhere Field = 0

// PortalSet has one bit for each target.
type PortalSet uint16

// arrival is a cell in the search's queue, which must wait out its toll there.
type arrival struct {
	pos      sim.Pos
	distance uint16
	wait     int8
}

// NewDistances returns the distances of m with no tolls.
func NewDistances(m *sim.Map) *Distances {
	d := &Distances{
		m: m, tolls: make([]int8, m.Size()), owner: make([]PortalSet, m.Size()), data: make([]uint16, m.Size()),
		sources: map[sim.Pos][]sim.Pos{}, fields: map[PortalSet][]Field{},
	}
	for p := range sim.Pos(m.Size()) {
		c := m.At(p)
		if c == sim.Wall || p == m.Lift() {
			d.tolls[p] = -1
		} else if c.IsTrampoline() {
			target := m.Target(c)
			if d.owner[target] == 0 {
				d.owner[target] = 1 << len(d.targets)
				d.targets = append(d.targets, target)
			}
			d.owner[p] = d.owner[target]
			d.sources[target] = append(d.sources[target], p)
		}
	}
	for p := range sim.Pos(m.Size()) {
		if m.At(p).IsTarget() && d.owner[p] == 0 {
			d.tolls[p] = -1
		}
	}
	return d
}

// Reset forgets all distances, and charges tolls where g has rocks and beards.
// Tours made before must not be used again.
func (d *Distances) Reset(g *sim.Game, tolls Tolls) {
	for p, c := range g.Cells() {
		switch {
		case d.tolls[p] < 0:
		case c.IsRock():
			d.tolls[p] = int8(tolls.Rock)
		case c == sim.Beard:
			d.tolls[p] = int8(tolls.Beard)
		default:
			d.tolls[p] = 0
		}
	}
	d.portal = int8(tolls.Portal)
	d.data = d.data[:d.m.Size()]
	for _, index := range d.fields {
		clear(index)
		d.spare = append(d.spare, index)
	}
	clear(d.fields)
}

// Work returns the number of cells searched since the last call.
func (d *Distances) Work() int {
	work := d.work
	d.work = 0
	return work
}

// Bytes returns the size of the cached distances.
func (d *Distances) Bytes() int { return 2 * len(d.data) }

// Used returns the targets that the robot has jumped to.
func (d *Distances) Used(g *sim.Game) (set PortalSet) {
	for _, p := range d.targets {
		if !g.At(p).IsTarget() {
			set |= d.owner[p]
		}
	}
	return set
}

// From returns the distance from p to the goal of a field.
func (d *Distances) From(p sim.Pos, to Field) int32 { return int32(d.data[int(to)+int(p)]) }

// To returns the field of a goal.
func (d *Distances) To(goal sim.Pos, used PortalSet) Field {
	index := d.fields[used]
	if index == nil {
		if n := len(d.spare); n > 0 {
			index, d.spare = d.spare[n-1], d.spare[:n-1]
		} else {
			index = make([]Field, d.m.Size())
		}
		d.fields[used] = index
	}
	if index[goal] == Anywhere {
		index[goal] = d.search(goal, used)
	}
	return index[goal]
}

// search computes a field by breadth-first search backwards from the goal.
func (d *Distances) search(goal sim.Pos, used PortalSet) Field {
	start, size := len(d.data), d.m.Size()
	d.data = append(d.data, make([]uint16, size)...)
	distances := d.data[start:]
	for p := range distances {
		distances[p] = Far
	}
	if goal == sim.NoPos {
		return Field(start)
	}

	stride := d.m.Stride()
	distances[goal] = 0
	queue := d.land(append(d.queue[:0], arrival{pos: goal, distance: 1}), goal, 0, used)
	for head := 0; head < len(queue); head++ {
		a := queue[head]
		if a.wait > 0 {
			queue = append(queue, arrival{a.pos, a.distance + 1, a.wait - 1})
			continue
		}
		for _, p := range [...]sim.Pos{a.pos - 1, a.pos + 1, a.pos - stride, a.pos + stride} {
			toll := d.tolls[p]
			if distances[p] <= a.distance || toll < 0 {
				continue
			}
			distances[p] = a.distance
			if d.owner[p]&^used != 0 {
				toll, queue = d.portal, d.land(queue, p, a.distance, used)
			}
			queue = append(queue, arrival{p, a.distance + 1, toll})
		}
	}
	d.queue = queue
	d.work += len(queue) + size/8
	return Field(start)
}

// land queues the trampolines that lead to p, if it is a target still unused.
func (d *Distances) land(queue []arrival, p sim.Pos, distance uint16, used PortalSet) []arrival {
	if d.owner[p]&^used != 0 {
		for _, trampoline := range d.sources[p] {
			queue = append(queue, arrival{pos: trampoline, distance: distance + 1})
		}
	}
	return queue
}
