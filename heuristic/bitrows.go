package heuristic

import (
	"iter"
	"math/bits"

	"github.com/lambdalifter/lifter/sim"
)

// plane is one bit for each position of a mine, a whole number of words to a
// row. Since a wall borders every row, shifts may carry from one row into the next.
type plane []uint64

// west returns word i as seen by eastern neighbours: a bit is set where the cell to the west is.
func (p plane) west(i int) uint64 { return p[i]<<1 | p[i-1]>>63 }

// east is the mirror image of west.
func (p plane) east(i int) uint64 { return p[i]>>1 | p[i+1]<<63 }

// layout places the positions of one map in a plane.
type layout struct {
	m          *sim.Map
	stride     int
	words      int        // in a row
	first, end int        // the words of the rows within the border
	padded     []sim.Cell // scratch
}

func newLayout(m *sim.Map) layout {
	words := (int(m.Stride()) + 63) / 64
	return layout{m: m, stride: int(m.Stride()), words: words, first: 1 + words, end: 1 + words*(m.Height()+1)}
}

// newPlane returns an empty plane, with a spare word at each end for west and east.
func (l *layout) newPlane() plane { return make(plane, l.end+l.words+1) }

// bit is a position's place in a plane: its word × 64 plus its bit.
type bit uint32

func (l *layout) bit(p sim.Pos) bit {
	y := uint32(p) / uint32(l.stride)
	return bit((1+y*uint32(l.words))*64 + uint32(p) - y*uint32(l.stride))
}

func (p plane) has(b bit) bool { return p[b/64]>>(b%64)&1 != 0 }
func (p plane) add(b bit)      { p[b/64] |= 1 << (b % 64) }

func (p plane) count() (n int) {
	for _, word := range p {
		n += bits.OnesCount64(word)
	}
	return n
}

// positions yields the cells of a plane, from the bottom row up.
func (l *layout) positions(p plane) iter.Seq[sim.Pos] {
	return func(yield func(sim.Pos) bool) {
		for i := l.first; i < l.end; i++ {
			for word := p[i]; word != 0; word &= word - 1 {
				if !yield(l.m.Pos((i-1)%l.words*64+bits.TrailingZeros64(word), (i-1)/l.words)) {
					return
				}
			}
		}
	}
}

// Eight cells are tested at once, as the bytes of one word.
const (
	ones, tops = 0x0101010101010101, 0x8080808080808080
	gather     = 0x0002040810204081 // moves the top bit of each byte into the top byte
)

func eightCells(cells []sim.Cell) uint64 {
	c := (*[8]sim.Cell)(cells)
	return uint64(c[0]) | uint64(c[1])<<8 | uint64(c[2])<<16 | uint64(c[3])<<24 |
		uint64(c[4])<<32 | uint64(c[5])<<40 | uint64(c[6])<<48 | uint64(c[7])<<56
}

// kinds returns the plane of the cells that hold a kind from low to high.
func (l *layout) kinds(cells []sim.Cell, low, high sim.Cell) plane {
	p, atLeast, above := l.newPlane(), (0x80-uint64(low))*ones, (0x7F-uint64(high))*ones
	for y := 1; y <= l.m.Height(); y++ {
		row, out, x := cells[y*l.stride:][:l.stride], p[1+y*l.words:], 0
		for ; x+8 <= len(row); x += 8 {
			w := eightCells(row[x:])
			out[x>>6] |= (w + atLeast) &^ (w + above) & tops * gather >> 56 << (x & 63)
		}
		for ; x < len(row); x++ {
			if low <= row[x] && row[x] <= high {
				out[x>>6] |= 1 << (x & 63)
			}
		}
	}
	return p
}

// pick returns the plane of the map's cells that pass a test.
func (l *layout) pick(test func(sim.Cell) bool) plane {
	var passes [256]uint64
	for c := range passes {
		if test(sim.Cell(c)) {
			passes[c] = 1
		}
	}
	p := l.newPlane()
	for y := 1; y <= l.m.Height(); y++ {
		row, start := p[1+y*l.words:], l.m.Pos(0, y)
		for x := range l.stride {
			row[x/64] |= passes[l.m.At(start+sim.Pos(x))] << (x % 64)
		}
	}
	return p
}

// classify fills the planes of the open cells, the rocks and the empty cells
// among those inside. It takes eight cells at a time, and relies on the order
// of sim's kinds of cell.
func (l *layout) classify(cells []sim.Cell, inside, open, rocks, empty plane) {
	if l.stride < 8 { // the top border is too short to read into
		l.padded = append(append(l.padded[:0], cells...), make([]sim.Cell, 8)...)
		cells = l.padded
	}
	for i, start := l.first, l.stride; i < l.end; start += l.stride {
		for x := 0; x < l.stride; i++ {
			var notOpen, notRock, notEmpty uint64
			for shift := uint(0); shift < 64 && x < l.stride; shift, x = shift+8, x+8 {
				w := eightCells(cells[start+x:])
				notOpen |= (w + (0x7F-uint64(sim.Razor))*ones) & tops * gather >> 56 << shift
				notRock |= ((w ^ uint64(sim.Rock)*ones) + 0x7E*ones) & tops * gather >> 56 << shift
				notEmpty |= (w + 0x7F*ones) & tops * gather >> 56 << shift
			}
			open[i], rocks[i], empty[i] = inside[i]&^notOpen, inside[i]&^notRock, inside[i]&^notEmpty
		}
	}
}

// flood is a fill in progress: reached spreads through open.
type flood struct {
	layout
	open, reached plane
	rocks         plane   // the fill does not go down from under one, since it would follow
	todo          []int32 // words whose new bits have not spread yet
}

func newFlood(m *sim.Map) flood {
	l := newLayout(m)
	return flood{layout: l, open: l.newPlane(), reached: l.newPlane(), rocks: l.newPlane()}
}

// seed makes a cell open and reached.
func (f *flood) seed(b bit) {
	f.open.add(b)
	f.reach(int(b/64), 1<<(b%64))
}

func (f *flood) reach(i int, cells uint64) {
	if cells &= f.open[i] &^ f.reached[i]; cells != 0 {
		f.reached[i] |= cells
		f.todo = append(f.todo, int32(i))
	}
}

// beside returns the cells of word i that have a reached neighbour.
func (f *flood) beside(i int) uint64 {
	return f.reached.west(i) | f.reached.east(i) | f.reached[i-f.words] | f.reached[i+f.words]
}

func (f *flood) touches(b bit) bool { return f.beside(int(b/64))>>(b%64)&1 != 0 }

// spread runs the fill to its end, a word at a time.
func (f *flood) spread() {
	for len(f.todo) > 0 {
		i := int(f.todo[len(f.todo)-1])
		f.todo = f.todo[:len(f.todo)-1]
		row := run(f.reached[i], f.open[i])
		f.reached[i] = row
		f.reach(i-f.words, row&^f.rocks[i+f.words])
		f.reach(i+f.words, row)
		if f.words > 1 {
			f.reach(i-1, row<<63)
			f.reach(i+1, row>>63)
		}
	}
}

// run extends seeds, which must be open, over the unbroken runs of open bits that hold them.
func run(seeds, open uint64) uint64 {
	seeds |= ((open + seeds) ^ open) & open // the carry ripples upwards
	seeds |= seeds >> 1 & open              // downwards, by doubling
	open &= open >> 1
	seeds |= seeds >> 2 & open
	open &= open >> 2
	seeds |= seeds >> 4 & open
	open &= open >> 4
	seeds |= seeds >> 8 & open
	open &= open >> 8
	seeds |= seeds >> 16 & open
	open &= open >> 16
	return seeds | seeds>>32&open
}
