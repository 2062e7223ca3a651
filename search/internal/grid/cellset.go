package grid

import "github.com/lambdalifter/lifter/sim"

// CellSet is a set of positions, at one bit each. The nil set is empty, and cannot be added to.
type CellSet []uint64

// NewCellSet returns an empty set with room for the positions of m.
func NewCellSet(m *sim.Map) CellSet { return make(CellSet, m.Size()/64+1) }

// Has reports whether p is in the set.
func (s CellSet) Has(p sim.Pos) bool { return s != nil && s[uint32(p)/64]>>(uint32(p)%64)&1 != 0 }

// Add puts p in the set.
func (s CellSet) Add(p sim.Pos) { s[uint32(p)/64] |= 1 << (uint32(p) % 64) }

// Remove takes p out of the set.
func (s CellSet) Remove(p sim.Pos) { s[uint32(p)/64] &^= 1 << (uint32(p) % 64) }

// Kinds is a set of kinds of cell.
type Kinds uint32

// Has reports whether c is in the set.
func (k Kinds) Has(c sim.Cell) bool { return k>>c&1 != 0 }

// With returns the set with c in it.
func (k Kinds) With(c sim.Cell) Kinds { return k | 1<<c }
