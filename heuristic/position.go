package heuristic

import (
	"math/bits"
	"slices"

	"github.com/lambdalifter/lifter/internal/splitmix"
	"github.com/lambdalifter/lifter/sim"
)

// Position is all that a Bound sees of a game: the robot, its air, the step, the
// lambdas of either kind and the trampolines. It leaves out earth, plain rocks and beards.
type Position struct {
	left       stopSet // the lambdas that lie in the open
	leftHash   uint64
	at         sim.Pos
	used       PortalSet
	mayWin     bool
	listed     int // the size of left
	hidden     int // lambdas still to be had that are not in left
	collected  int
	steps      int
	underwater int
}

// Position returns what the Bound sees of g, which must be in play.
func (b *Bound) Position(g *sim.Game) Position {
	p := Position{
		at: g.Robot(), collected: g.Collected(), steps: g.Steps(),
		underwater: b.m.Settings().Waterproof - g.Air(), mayWin: b.mayWin,
	}
	if b.d == nil {
		p.hidden = b.available - p.collected
		return p
	}
	p.used = b.d.Used(g)
	cells := g.Cells()
	for _, at := range b.lying {
		if cells[at] != sim.Lambda {
			continue
		}
		if b.stops.list(at) {
			p.toggle(b.stops.number[at] - 1)
			p.listed++
		} else {
			p.hidden++
		}
	}
	p.hidden += b.rocksInRange(&p, cells)
	p.mayWin = b.mayWin && (b.opensEarly() || p.collected+p.listed+p.hidden == b.m.Lambdas())
	b.walks.work += (len(b.lying) + len(b.drops)) / 2
	return p
}

// rocksInRange counts the higher-order rocks that the robot could meet before the game
// is over. Until then a rock goes at most a column and a row a step, and never up.
func (b *Bound) rocksInRange(p *Position, cells []sim.Cell) (rocks int) {
	if len(b.drops) == 0 {
		return 0
	}
	steps := b.last - p.steps
	x, y := b.m.XY(p.at)
	near := func(at sim.Pos, across, below, above int) bool {
		column, row := b.m.XY(at)
		return max(column-x, x-column) <= across && y-below <= row && row <= y+above
	}
	anywhere := steps > b.m.Width()+b.m.Height() || slices.ContainsFunc(b.d.targets, func(target sim.Pos) bool {
		b.walks.work += len(b.d.sources[target])
		return b.d.owner[target]&^p.used != 0 &&
			slices.ContainsFunc(b.d.sources[target], func(trampoline sim.Pos) bool { return near(trampoline, steps, steps, steps) })
	})
	for _, at := range b.drops {
		if cells[at] == sim.HigherOrderRock && (anywhere || near(at, 2*steps+1, steps, 2*steps+1)) {
			rocks++
		}
	}
	return rocks
}

func (p *Position) toggle(stop int16) {
	p.left[stop/64] ^= 1 << (stop % 64)
	p.leftHash ^= splitmix.Mix(uint64(stop))
}

// held returns the lambdas that count as collected in a walk.
func (p *Position) held() int { return p.collected + p.hidden }

// setKey identifies what a tour of the lambdas depends on, the robot aside.
func (p *Position) setKey() uint64 { return p.leftHash + uint64(p.used)*0xD6E8FEB86659FD93 + 1 }

// key identifies the position, the step aside. Those that differ only in the
// robot's cell have keys as near as the cells, and so lie together in memory.
func (p *Position) key() uint64 {
	rest := uint64(p.held()) | uint64(p.underwater)<<32
	if p.mayWin {
		rest |= 1 << 63
	}
	return p.setKey() + splitmix.Mix(rest+maxBoundLambdas) + uint64(p.at)
}

// stopSet has one bit for each stop.
type stopSet [maxBoundLambdas / 64]uint64

// appendTo adds the members of s to list.
func (s *stopSet) appendTo(list []int32) []int32 {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			list = append(list, int32(i*64+bits.TrailingZeros64(word)))
		}
	}
	return list
}

// stops numbers the cells in which a lambda has been seen.
type stops struct {
	capacity int
	cells    []sim.Pos
	number   []int16 // by position: the stop's index plus one, or 0
	goals    []goals // by the set of targets used
}

// goals are the fields of distances to each stop, and to the end of a tour.
type goals struct {
	stops []Field
	end   Field
	known bool
}

func newStops(b *Bound, plain, hidden int) stops {
	const breaksPerRock = 32 // cells in which a rock may break, before the rest count as hidden
	capacity := min(plain+hidden*breaksPerRock, maxBoundLambdas, maxBoundDistances/b.m.Size())
	return stops{capacity: capacity, number: make([]int16, b.m.Size()), goals: make([]goals, 1<<len(b.d.targets))}
}

func (s *stops) emptied() stops {
	return stops{capacity: s.capacity, number: make([]int16, len(s.number)), goals: make([]goals, len(s.goals))}
}

// list makes p a stop if there is room, and reports whether it is one.
func (s *stops) list(p sim.Pos) bool {
	if s.number[p] == 0 && len(s.cells) < s.capacity {
		s.cells = append(s.cells, p)
		s.number[p] = int16(len(s.cells))
	}
	return s.number[p] != 0
}

// goals returns the distances that hold once these targets are used. When no
// room is left for another set, those with every trampoline in place stand in.
func (b *Bound) goals(used PortalSet) *goals {
	g := &b.stops.goals[used]
	if !g.known {
		const index = 2 // Distances keeps an index for each set, as large as so many fields
		if used != 0 && (len(b.d.fields)+2)*(b.stops.capacity+1+index)*b.m.Size() > maxBoundDistances {
			return b.goals(0)
		}
		if g.known = true; b.mayWin {
			g.end = b.d.To(b.m.Lift(), used)
		}
	}
	for _, p := range b.stops.cells[len(g.stops):] {
		g.stops = append(g.stops, b.d.To(p, used))
		b.walks.work += 4 * b.d.Work()
	}
	return g
}
