package novelty

import (
	"math"
	"math/bits"

	"github.com/lambdalifter/lifter/sim"
)

const (
	censusBits = 17
	blockCells = 16                 // compared at once
	scatter    = 0x9E3779B97F4A7C15 // multiplying by it mixes the low bits into the high ones
)

// tally is what is known of one feature.
type tally struct {
	states   uint16 // how many had it
	earliest uint16 // the least depth of any of them
}

// group names the states that are counted together, so that what was tried
// before a lambda was taken is new again after it.
type group [4]uint16

// shaft is a run of cells in one column, from wall to wall.
type shaft struct {
	gained          int16 // rocks, since the root
	moving, touched bool
}

// census counts the states of a pass that have each feature. The features are
// a cell that holds something else than at the root, the number of rocks that a
// shaft has gained or lost, and in most passes two such numbers together. A
// shaft in which rocks move has only its number, since every gap that passes up
// a falling column would look new. Features share tallies when there are too many.
type census struct {
	tallies  [1 << censusBits]tally
	root     []sim.Cell
	shaftOf  []int16 // by position
	doubling int     // the staleness for each doubling of a feature's states
	pairs    bool

	// The state being counted.
	base, depth, least int
	shafts             []shaft
	touched            []int16
	gains              []uint64
}

func newCensus(m *sim.Map) *census {
	c := &census{shaftOf: make([]int16, m.Size())}
	for p := m.Stride(); int(p) < m.Size(); p++ {
		switch below := p - m.Stride(); {
		case m.At(p) == sim.Wall:
		case m.At(below) == sim.Wall:
			c.shaftOf[p] = int16(len(c.shafts))
			c.shafts = append(c.shafts, shaft{})
		default:
			c.shaftOf[p] = c.shaftOf[below]
		}
	}
	return c
}

// reset forgets every state, and takes that of g as the root.
func (c *census) reset(g *sim.Game, doubling int, pairs bool) {
	clear(c.tallies[:])
	c.root, c.doubling, c.pairs = append(c.root[:0], g.Cells()...), doubling, pairs
}

// count adds a state to its group, and returns the staleness of its freshest
// feature: the steps by which it came later than the first state with that
// feature, plus a price for each doubling of the states that had it.
func (c *census) count(g *sim.Game, depth int, in group) int {
	c.base = slot(uint64(in[0]) | uint64(in[1])<<16 | uint64(in[2])<<32 | uint64(in[3])<<48)
	c.depth, c.least = depth, maxSteps+perDoubling(c.doubling, math.MaxUint16)
	for _, p := range g.Loose() {
		c.touch(p).moving = true
	}
	cells := g.Cells()
	for from := 0; from < len(cells); from += blockCells {
		to := min(from+blockCells, len(cells))
		if to-from == blockCells && [blockCells]sim.Cell(cells[from:]) == [blockCells]sim.Cell(c.root[from:]) {
			continue
		}
		for p := from; p < to; p++ {
			if cells[p] != c.root[p] {
				c.countCell(sim.Pos(p), cells[p])
			}
		}
	}
	c.countShafts()
	return c.least
}

func (c *census) countCell(p sim.Pos, now sim.Cell) {
	if now.IsRock() != c.root[p].IsRock() {
		s := c.touch(p)
		if now.IsRock() {
			s.gained++
		} else {
			s.gained--
		}
		if s.moving {
			return
		}
	}
	c.note(int(p) + int(now)*len(c.root))
}

func (c *census) countShafts() {
	c.gains = c.gains[:0]
	for _, i := range c.touched {
		if gained := c.shafts[i].gained; gained != 0 {
			gain := uint64(i)<<16 | uint64(uint16(gained))
			c.note(slot(gain))
			for _, other := range c.gains {
				c.note(slot(min(gain, other)<<32 | max(gain, other)))
			}
			if c.pairs {
				c.gains = append(c.gains, gain)
			}
		}
		c.shafts[i] = shaft{}
	}
	c.touched = c.touched[:0]
}

func (c *census) touch(p sim.Pos) *shaft {
	s := &c.shafts[c.shaftOf[p]]
	if !s.touched {
		s.touched = true
		c.touched = append(c.touched, c.shaftOf[p])
	}
	return s
}

func (c *census) note(feature int) {
	t := &c.tallies[uint(c.base+feature)%uint(len(c.tallies))]
	if t.states == 0 || c.depth < int(t.earliest) {
		t.earliest = uint16(c.depth)
	}
	if t.states < math.MaxUint16 {
		t.states++
	}
	c.least = min(c.least, c.depth-int(t.earliest)+perDoubling(c.doubling, int(t.states)))
}

// slot hashes a key to an index of the tallies.
func slot(key uint64) int {
	key *= scatter
	return int((key ^ key>>32) * scatter >> (64 - censusBits))
}

// perDoubling returns about price × log₂ n, for a positive n.
func perDoubling(price, n int) int {
	whole := bits.Len(uint(n)) - 1
	quarters := 4*whole + n<<2>>whole&3
	return price * quarters / 4
}
