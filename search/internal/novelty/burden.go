package novelty

import "github.com/lambdalifter/lifter/sim"

const (
	beardWeight = 2
	heaviest    = 31 // the most that one cell weighs
	unreachable = 16 // the burden of a goal that walls shut off
)

// burden weighs what stands between the robot and the goals: the lambdas, the
// higher-order rocks and the lift. A rock weighs as much as the pile that would
// come down in its place. The lightest ways to all goals form a tree, and the
// burden is the weight of that tree. It takes no account of where rocks could go.
type burden struct {
	from    []sim.Pos // by position: the cell before it on its way, or NoPos
	weight  []uint8   // by position
	waiting [heaviest + 1][]sim.Pos
	lambdas []sim.Pos // of the last state weighed, those in rocks included
}

func newBurden(m *sim.Map) burden {
	return burden{from: make([]sim.Pos, m.Size()), weight: make([]uint8, m.Size())}
}

// of returns the burden of the game's state.
func (b *burden) of(g *sim.Game) (total int) {
	b.weigh(g)
	b.spread(g)
	for _, p := range b.lambdas {
		total += b.claim(p, g.Robot())
	}
	return total + b.claim(g.Map().Lift(), g.Robot())
}

// claim returns the weight of the part of the way to p that no other goal has claimed.
func (b *burden) claim(p, robot sim.Pos) (total int) {
	if b.from[p] == sim.NoPos {
		return unreachable
	}
	for p != robot {
		total += int(b.weight[p])
		b.weight[p] = 0
		p, b.from[p] = b.from[p], robot // the next way that comes here ends at once
	}
	return total
}

// weigh gives each cell its weight, and lists the lambdas.
func (b *burden) weigh(g *sim.Game) {
	cells, up := g.Cells(), int(g.Map().Stride())
	b.lambdas = b.lambdas[:0]
	for p := len(cells) - up - 1; p >= up; p-- {
		b.weight[p] = 0
		switch c := cells[p]; c {
		case sim.Rock, sim.HigherOrderRock:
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
				if c == sim.Wall || c.IsTarget() || b.from[to] != sim.NoPos {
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
