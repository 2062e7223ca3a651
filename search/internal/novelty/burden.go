package novelty

import "github.com/lambdalifter/lifter/sim"

const (
	beardWeight      = 2
	heaviest         = 31 // the most that one cell weighs
	spareRoom        = 9  // cells that a pile needs beyond its own, since rocks do not pack tightly
	spareRoomPerSide = 2  // likewise, when half of it must go to each side
	shutOffWeight    = 64 // the burden of a goal that walls and stuck rocks shut off
)

// burden weighs what stands between the robot and the goals: the lambdas, the
// higher-order rocks and the lift. A rock weighs as much as the pile that would
// come down in its place. The lightest ways to all goals form a tree, and the
// burden is the weight of that tree.
type burden struct {
	from    []sim.Pos // by position: the cell before it on its way, or NoPos
	weight  []uint8   // by position
	waiting [heaviest + 1][]sim.Pos
	lambdas []sim.Pos // of the last state weighed, those in rocks included
	rocks   []sim.Pos // of that state, from the top down
	footing footing

	pile       sim.Pos // the heaviest rock on the ways
	pileWeight int
	shutOff    int // goals with no way
}

func newBurden(m *sim.Map) burden {
	return burden{footing: newFooting(m), from: make([]sim.Pos, m.Size()), weight: make([]uint8, m.Size())}
}

// of returns the burden of the game's state.
func (b *burden) of(g *sim.Game) (total int) {
	b.pileWeight, b.shutOff = 0, 0
	b.weigh(g)
	b.footing.findStuck(g, b.rocks)
	b.spread(g)
	for _, p := range b.lambdas {
		total += b.claim(g, p)
	}
	return total + b.claim(g, g.Map().Lift())
}

// crowding returns how much room is lacking for the heaviest pile on the ways,
// in the state that was last weighed.
func (b *burden) crowding(g *sim.Game) int {
	if b.pileWeight <= 1 {
		return 0
	}
	left, right := b.footing.room(g, b.pile)
	return max(b.pileWeight+spareRoom-left-right, 0) + max(b.pileWeight+spareRoomPerSide-2*min(left, right), 0)
}

// claim returns the weight of the part of the way to p that no other goal has claimed.
func (b *burden) claim(g *sim.Game, p sim.Pos) (total int) {
	if b.from[p] == sim.NoPos {
		b.shutOff++
		return shutOffWeight
	}
	for robot := g.Robot(); p != robot; {
		total += int(b.weight[p])
		if int(b.weight[p]) > b.pileWeight && g.At(p).IsRock() {
			b.pile, b.pileWeight = p, int(b.weight[p])
		}
		b.weight[p] = 0
		p, b.from[p] = b.from[p], robot // the next way that comes here ends at once
	}
	return total
}

// weigh gives each cell its weight, and lists the lambdas and the rocks.
func (b *burden) weigh(g *sim.Game) {
	cells, up := g.Cells(), int(g.Map().Stride())
	b.lambdas, b.rocks = b.lambdas[:0], b.rocks[:0]
	for p := len(cells) - up - 1; p >= up; p-- {
		b.weight[p] = 0
		switch c := cells[p]; c {
		case sim.Rock, sim.HigherOrderRock:
			b.rocks = append(b.rocks, sim.Pos(p))
			above := p + up
			for cells[above] == sim.Empty {
				above += up
			}
			b.weight[p] = 1
			if cells[above].IsRock() {
				b.weight[p] = min(1+b.weight[above], heaviest)
			}
			if c == sim.HigherOrderRock {
				b.lambdas = append(b.lambdas, sim.Pos(p))
			}
		case sim.Beard:
			b.weight[p] = beardWeight
		case sim.Lambda:
			b.lambdas = append(b.lambdas, sim.Pos(p))
		}
	}
}

// spread finds the lightest way to each cell, by Dijkstra's method with a ring of buckets.
func (b *burden) spread(g *sim.Game) {
	cells, m := g.Cells(), g.Map()
	clear(b.from)
	b.from[g.Robot()] = g.Robot()
	b.waiting[0] = append(b.waiting[0], g.Robot())
	for load, furthest := 0, 0; load <= furthest; load++ {
		bucket := &b.waiting[load%len(b.waiting)]
		for i := 0; i < len(*bucket); i++ {
			p := (*bucket)[i]
			for _, to := range [...]sim.Pos{p - 1, p + 1, p - m.Stride(), p + m.Stride()} {
				c := cells[to]
				if c.IsTrampoline() {
					to = m.Target(c)
				}
				if b.footing.solid[to] && to != m.Lift() || c.IsTarget() || b.from[to] != sim.NoPos {
					continue
				}
				if b.from[to] = p; to != m.Lift() {
					next := load + int(b.weight[to])
					furthest = max(furthest, next)
					b.waiting[next%len(b.waiting)] = append(b.waiting[next%len(b.waiting)], to)
				}
			}
		}
		*bucket = (*bucket)[:0]
	}
}
