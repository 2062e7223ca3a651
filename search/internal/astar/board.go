package astar

import (
	"math/bits"
	"slices"

	"github.com/lambdalifter/lifter/internal/splitmix"
	"github.com/lambdalifter/lifter/sim"
)

// A state has two parts. Its key covers what always matters: the robot and what
// it holds, lambdas of either kind, razors, trampolines, the lift, the rocks
// that are about to move and the beards' phase. The rest is told by facts: for
// each cell, whether it is empty, a plain rock or a beard. Earth is none of these.
type fact int32

const (
	isEmpty fact = iota
	isRock
	isBeard
)

// factOf is the fact that is true of each kind of cell, if any.
var factOf = [...]fact{sim.Empty: isEmpty, sim.Rock: isRock, sim.Beard: isBeard}

// keyed reports whether a cell of this kind is told by the key, or never changes.
func keyed(c sim.Cell) bool {
	const told = 1<<sim.Empty | 1<<sim.Earth | 1<<sim.Rock | 1<<sim.Beard
	return told>>c&1 == 0
}

// facts is a set of facts about one mine, a bit for each.
type facts []uint64

func (f facts) add(i fact)    { f[i>>6] |= 1 << (i & 63) }
func (f facts) remove(i fact) { f[i>>6] &^= 1 << (i & 63) }
func (f facts) toggle(i fact) { f[i>>6] ^= 1 << (i & 63) }

func (f facts) addAll(other facts) {
	for i, word := range other {
		f[i] |= word
	}
}

// board follows a game write by write, in both directions, and keeps its key and its true facts.
type board struct {
	cells   []sim.Cell
	up      sim.Pos
	perCell fact      // facts: without beards there are two
	first   []fact    // by position: its first fact
	owners  []sim.Pos // by fact / perCell
	truth   facts
	hash    uint64 // of the keyed cells
	growth  int    // steps between two growths of the beards; 0 is never

	scratch facts
	writes  []sim.Change // scratch
	counted []bool       // scratch, by position
}

func newBoard(g *sim.Game) *board {
	m := g.Map()
	b := &board{cells: slices.Clone(g.Cells()), up: m.Stride(), perCell: isBeard, first: make([]fact, m.Size()), counted: make([]bool, m.Size())}
	if slices.Contains(b.cells, sim.Beard) {
		b.perCell, b.growth = isBeard+1, m.Settings().Growth
	}
	for p, c := range b.cells {
		if c != sim.Wall {
			b.first[p] = fact(len(b.owners)) * b.perCell
			b.owners = append(b.owners, sim.Pos(p))
		}
	}
	b.truth = make(facts, (len(b.owners)*int(b.perCell)+63)/64)
	b.scratch = make(facts, len(b.truth))
	for _, p := range b.owners {
		b.toggle(p, b.cells[p])
	}
	return b
}

func (b *board) hasBeards() bool { return b.perCell > isBeard }

func (b *board) toggle(p sim.Pos, c sim.Cell) {
	if keyed(c) {
		b.hash ^= splitmix.Mix(uint64(p)<<8 | uint64(c))
	} else if c != sim.Earth {
		b.truth.toggle(b.first[p] + factOf[c])
	}
}

func (b *board) set(p sim.Pos, c sim.Cell) {
	b.toggle(p, b.cells[p])
	b.toggle(p, c)
	b.cells[p] = c
}

// apply makes the writes of a step.
func (b *board) apply(changes []sim.Change) {
	for _, c := range changes {
		b.set(c.Pos, c.New)
	}
}

// revert takes writes back.
func (b *board) revert(changes []sim.Change) {
	for i := len(changes) - 1; i >= 0; i-- {
		b.set(changes[i].Pos, changes[i].Old)
	}
}

// key returns the hash of g's key. The board must show g.
func (b *board) key(g *sim.Game) uint64 {
	const tagLoose, tagHeld, tagTime = 1 << 61, 2 << 61, 3 << 61
	key, loose := b.hash, g.Loose()
	for _, p := range loose {
		if !b.counted[p] {
			key, b.counted[p] = key^splitmix.Mix(tagLoose|uint64(p)), true
		}
	}
	for _, p := range loose {
		b.counted[p] = false
	}
	phase := 0
	if b.growth > 0 {
		phase = g.Steps() % b.growth
	}
	return key ^ splitmix.Mix(tagHeld|uint64(g.Razors())<<30|uint64(g.Collected())) ^ splitmix.Mix(tagTime|uint64(g.Air())<<30|uint64(phase))
}

// each calls visit with the cell and the kind of each of the facts.
func (b *board) each(f facts, visit func(sim.Pos, fact)) {
	for i, word := range f {
		for ; word != 0; word &= word - 1 {
			n := fact(i*64 + bits.TrailingZeros64(word))
			visit(b.owners[n/b.perCell], n%b.perCell)
		}
	}
}
