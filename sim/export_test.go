package sim

// GridHashes returns the incremental hash of the grid, and the same computed afresh.
func (g *Game) GridHashes() (kept, fresh uint64) {
	m := *g.m
	m.cells = g.cells
	return g.gridHash, NewGame(&m).gridHash
}

// RewindClock keeps a benchmark clear of the step limit.
func (g *Game) RewindClock() { g.steps = 0 }
