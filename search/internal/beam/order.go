package beam

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// orderer shortens tours by iterated local search: it reverses stretches and
// moves short ones until neither helps, swaps two neighbouring stretches at
// random, and tries again. Distances may differ by direction. Rising water is
// only weighed when a result is accepted, so it is easily missed on long tours.
//
// One goroutine owns an orderer. The zero value is ready.
type orderer struct {
	n            int     // stops: the robot, the goals, the end
	matrix       []int32 // distances between stops
	deadlines    []int32 // by stop: steps from now until it is too deep
	order, trial []int32
	awake        []bool // by stop: an edge at it has changed
	turned       []int32
	goals        []goal
	work         int
}

// shuffle says how an orderer treats the order that it is given.
type shuffle struct {
	Jitter int  // a random amount up to this, in StepCost units, is added to each distance
	Kicks  int  // random swaps of two stretches to begin with
	Repair bool // look for improvements only around those swaps
	Rounds int  // rounds of local search; 0 leaves the order as kicked

	// First of all, for each goal in Hurry, those within Radius steps of it move to the front and stay there.
	Hurry  []sim.Pos
	Radius int

	// After the kicks, no goal moves from one side of the goal at Pin to the other.
	Pin sim.Pos
}

// Improve reorders t's goals for a robot in g. It leaves out rounds if the worker is stopped.
func (o *orderer) Improve(t *tour, g *sim.Game, s shuffle, meter *job.Meter) {
	if len(t.goals) < 2 {
		return
	}
	rng := meter.Worker.Rand
	going := func() bool {
		meter.Tick(o.work / ordersPerTick)
		o.work = 0
		return meter.Going()
	}
	o.load(t, g, s.Jitter, rng)
	for i := range o.awake {
		o.awake[i] = !s.Repair
	}
	for _, p := range s.Hurry {
		if centre := slices.Index(t.cells[:len(t.goals)], p); centre >= 0 {
			o.hurry(int32(centre+1), int32(s.Radius*heuristic.StepCost))
		}
	}
	for range s.Kicks {
		o.kick(o.order, rng)
	}
	if pin := slices.Index(t.cells[:len(t.goals)], s.Pin); pin >= 0 {
		place := slices.Index(o.order, int32(pin+1))
		o.divide(place)
		o.divide(place + 1)
	}
	if s.Rounds > 0 {
		o.descend(o.order)
	}
	best := o.cost(o.order)
	for round := 1; going() && round < s.Rounds; round++ {
		o.trial = append(o.trial[:0], o.order...)
		o.kick(o.trial, rng)
		o.descend(o.trial)
		if cost := o.cost(o.trial); cost <= best {
			best, o.order, o.trial = cost, o.trial, o.order
		}
	}
	o.goals = append(o.goals[:0], t.goals...)
	for i, stop := range o.order[1 : o.n-1] {
		t.goals[i] = o.goals[stop-1]
		t.cells[i] = t.goals[i].pos
	}
}

func (o *orderer) load(t *tour, g *sim.Game, jitter int, rng *rand.Rand) {
	n := len(t.goals) + 2
	o.n, o.work = n, n*n
	o.matrix = slices.Grow(o.matrix[:0], n*n)[:n*n]
	o.turned = slices.Grow(o.turned[:0], n)[:n]
	o.awake = slices.Grow(o.awake[:0], n)[:n]
	o.order, o.deadlines = o.order[:0], o.deadlines[:0]
	for a := range n {
		p := g.Robot()
		if a == n-1 {
			p = g.Map().Lift()
		} else if a > 0 {
			p = t.goals[a-1].pos
		}
		o.order, o.deadlines = append(o.order, int32(a)), append(o.deadlines, deadline(g, p))
		o.matrix[a*n] = heuristic.Far * heuristic.StepCost
		for b := 1; b < n; b++ {
			o.matrix[a*n+b] = t.d.From(p, t.fieldAt(b-1)) * heuristic.StepCost
		}
	}
	for a := 0; a < n && jitter > 0; a++ {
		for b := range a {
			noise := rng.Int32N(int32(jitter) + 1)
			o.matrix[a*n+b] += noise
			o.matrix[b*n+a] += noise
		}
	}
}

// deadline returns the cost of the steps after which p is awkwardly deep under water.
func deadline(g *sim.Game, p sim.Pos) int32 {
	const never = 1 << 30
	settings := g.Map().Settings()
	if settings.Flooding == 0 {
		return never
	}
	_, row := g.Map().XY(p)
	rises := int64(row + settings.Waterproof/4 - g.WaterLevel())
	return int32(max(0, min(rises*int64(settings.Flooding)*heuristic.StepCost, never)))
}

func (o *orderer) between(a, b int32) int32 { return o.matrix[int(a)*o.n+int(b)] }

// cost is the length of an order, plus a share of the lateness at each goal.
func (o *orderer) cost(order []int32) int64 {
	var length, late int64
	for i := 1; i < o.n; i++ {
		length += int64(o.between(order[i-1], order[i]))
		if i < o.n-1 {
			late += max(0, length-int64(o.deadlines[order[i]]))
		}
	}
	return length + late/2
}

// hurry moves the stops near a centre to the front, each to the place there that suits it best.
func (o *orderer) hurry(centre, radius int32) {
	order, front := o.order, 1
	for i := 1; i < o.n-1; i++ {
		stop := order[i]
		if stop != centre && o.between(stop, centre) > radius {
			continue
		}
		copy(order[front+1:i+1], order[front:i])
		best, least := front, int32(math.MaxInt32)
		for k := 1; k <= front; k++ {
			before, after := order[k-1], order[k]
			if k == front {
				after = order[k+1]
			}
			if detour := o.between(before, stop) + o.between(stop, after) - o.between(before, after); detour < least {
				best, least = k, detour
			}
		}
		copy(order[best+1:front+1], order[best:front])
		order[best] = stop
		front++
	}
	o.divide(front)
}

// divide keeps the stops before a place in the order ahead of the others, by making the ways back long.
func (o *orderer) divide(place int) {
	for _, late := range o.order[place : o.n-1] {
		for _, early := range o.order[1:place] {
			o.matrix[int(late)*o.n+int(early)] += heuristic.Far * heuristic.StepCost
		}
	}
}

// kick swaps two neighbouring stretches, and may reverse one.
func (o *orderer) kick(order []int32, rng *rand.Rand) {
	i := 1 + rng.IntN(o.n-3)
	j := i + 1 + rng.IntN(1+rng.IntN(o.n-2-i))
	k := j + 1 + rng.IntN(1+rng.IntN(o.n-1-j))
	o.rouse(order, i, j, k)
	if rng.IntN(4) == 0 {
		slices.Reverse(order[i:j])
	}
	swap(order, i, j, k)
}

// swap exchanges order[i:j] and order[j:k].
func swap(order []int32, i, j, k int) {
	slices.Reverse(order[i:j])
	slices.Reverse(order[j:k])
	slices.Reverse(order[i:k])
}

// rouse wakes the stops on both sides of each cut.
func (o *orderer) rouse(order []int32, cuts ...int) {
	for _, i := range cuts {
		o.awake[order[i-1]], o.awake[order[i]] = true, true
	}
}

// descend makes improving changes at the stops that are awake until none is.
func (o *orderer) descend(order []int32) {
	o.measure(order)
	for again := true; again; {
		again = false
		for i := 1; i < o.n-1; i++ {
			if !o.awake[order[i]] {
				continue
			}
			o.awake[order[i]] = false
			o.work += 8 * o.n
			if o.reverseAt(order, i) || o.moveFrom(order, i) {
				o.measure(order)
				again = true
			}
		}
	}
}

// measure sums what walking each prefix backwards would add.
func (o *orderer) measure(order []int32) {
	for i := 2; i < o.n; i++ {
		o.turned[i] = o.turned[i-1] + o.between(order[i], order[i-1]) - o.between(order[i-1], order[i])
	}
}

// reverseAt reverses a stretch that has place i at one end, if that helps.
func (o *orderer) reverseAt(order []int32, i int) bool {
	for j := 1; j < o.n-1; j++ {
		a, b := min(i, j), max(i, j)
		before, first, last, after := order[a-1], order[a], order[b], order[b+1]
		if o.between(before, last)+o.between(first, after)+o.turned[b]-o.turned[a] <
			o.between(before, first)+o.between(last, after) {
			o.rouse(order, a, b+1)
			slices.Reverse(order[a : b+1])
			return true
		}
	}
	return false
}

// moveFrom moves a short stretch that starts at place i elsewhere, if that helps.
func (o *orderer) moveFrom(order []int32, i int) bool {
	const longest = 4
	for j := i + 1; j <= i+longest && j < o.n; j++ {
		first, last := order[i], order[j-1]
		saved := o.between(order[i-1], first) + o.between(last, order[j]) - o.between(order[i-1], order[j])
		for k := 1; k < o.n && saved > 0; k++ {
			if k >= i && k <= j {
				continue
			}
			a, b := order[k-1], order[k]
			room := saved + o.between(a, b)
			backwards := o.between(a, last)+o.between(first, b)+o.turned[j-1]-o.turned[i] < room
			if !backwards && o.between(a, first)+o.between(last, b) >= room {
				continue
			}
			o.rouse(order, i, j, k)
			if backwards {
				slices.Reverse(order[i:j])
			}
			if k < i {
				swap(order, k, i, j)
			} else {
				swap(order, i, j, k)
			}
			return true
		}
	}
	return false
}
