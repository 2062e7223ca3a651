package astar

import "github.com/lambdalifter/lifter/sim"

// This file answers which facts made a step go as it did. Each function adds
// them to a set, the reasons, for the board as it stands. In any state with the
// same key that agrees on the reasons, the rules give the same answer. Where a
// rule fails on several counts one is enough, and one that the key tells is free.

// need adds a fact about p to the reasons, unless the key tells it.
func (b *board) need(reasons facts, p sim.Pos, f fact) {
	if f < b.perCell && !keyed(b.cells[p]) {
		reasons.add(b.first[p] + f)
	}
}

// whyUseless explains why a move is only a wait for the robot at this cell.
func (b *board) whyUseless(reasons facts, robot sim.Pos, move sim.Move) {
	d := move.Offset(b.up)
	switch to := robot + d; {
	case move == sim.Shave:
		b.needBeards(reasons, robot)
	case b.cells[to] == sim.Beard:
		b.need(reasons, to, isBeard)
	case b.cells[to].IsRock():
		b.need(reasons, to, isRock)
		if d == 1 || d == -1 {
			b.need(reasons, to+d, isEmpty)
		}
	}
}

// whyActed explains what the robot did, on the board before it. It leaves out
// whatever could only have blocked the move: a blocked move is a wait, and the
// search deals with waiting anyway.
func (b *board) whyActed(reasons facts, robot sim.Pos, move sim.Move) {
	switch d := move.Offset(b.up); {
	case move == sim.Shave:
		b.needBeards(reasons, robot)
	case (d == 1 || d == -1) && !keyed(b.cells[robot+2*d]):
		b.need(reasons, robot+d, isRock)
	}
}

// needBeards adds which of the cells around p are beards, and reports whether any is.
func (b *board) needBeards(reasons facts, p sim.Pos) (found bool) {
	for _, d := range [...]sim.Pos{-b.up - 1, -b.up, -b.up + 1, -1, 1, b.up - 1, b.up, b.up + 1} {
		b.need(reasons, p+d, isBeard)
		found = found || b.cells[p+d] == sim.Beard
	}
	return found
}

// whyRockGoes explains where the rock at p goes next, and returns that cell or NoPos.
func (b *board) whyRockGoes(reasons facts, p sim.Pos) sim.Pos {
	below := p - b.up
	under := b.cells[below]
	if under == sim.Empty {
		b.need(reasons, below, isEmpty)
		return below
	}
	if under != sim.Lambda && !under.IsRock() {
		b.need(reasons, below, isEmpty)
		b.need(reasons, below, isRock)
		return sim.NoPos
	}
	b.need(reasons, below, isRock)
	switch {
	case b.bothEmpty(reasons, p+1, below+1):
		return below + 1
	case under != sim.Lambda && b.bothEmpty(reasons, p-1, below-1):
		return below - 1
	}
	return sim.NoPos
}

// bothEmpty reports and explains whether two cells are empty.
func (b *board) bothEmpty(reasons facts, p, q sim.Pos) bool {
	switch {
	case keyed(b.cells[p]) || keyed(b.cells[q]):
	case b.cells[p] != sim.Empty:
		b.need(reasons, p, isEmpty)
	case b.cells[q] != sim.Empty:
		b.need(reasons, q, isEmpty)
	default:
		b.need(reasons, p, isEmpty)
		b.need(reasons, q, isEmpty)
		return true
	}
	return false
}

// whyRocksUse explains which rocks can use the cell p, which has just been
// emptied, and calls moves for each.
func (b *board) whyRocksUse(reasons facts, p sim.Pos, moves func(sim.Pos)) {
	above := p + b.up
	if b.need(reasons, above, isRock); b.cells[above].IsRock() {
		moves(above)
	}
	for _, side := range [...]sim.Pos{-1, 1} {
		if b.maySlide(reasons, p+side, p-b.up, side < 0) {
			moves(p + side)
		}
		if b.maySlide(reasons, above+side, above, side < 0) {
			moves(above + side)
		}
	}
}

// maySlide reports and explains whether there is a rock at p, on something that
// it slides off in that direction, and the other cell that it needs is empty.
func (b *board) maySlide(reasons facts, p, other sim.Pos, right bool) bool {
	rock, under := b.cells[p], b.cells[p-b.up]
	round := under.IsRock() || right && under == sim.Lambda
	switch {
	case keyed(rock) && !rock.IsRock() || keyed(under) && !round || keyed(b.cells[other]):
	case !rock.IsRock():
		b.need(reasons, p, isRock)
	case !round:
		b.need(reasons, p-b.up, isRock)
	case b.cells[other] != sim.Empty:
		b.need(reasons, other, isEmpty)
	default:
		b.need(reasons, p, isRock)
		return true
	}
	return false
}

// whyBeardsGrew turns reasons that hold after the beards' growth into those for
// the board before it. Beards that touch none of the reasons are left out.
func (b *board) whyBeardsGrew(reasons facts) {
	copy(b.scratch, reasons)
	b.each(b.scratch, func(p sim.Pos, f fact) {
		switch c := b.cells[p]; {
		case f == isEmpty && c == sim.Empty:
			b.needBeards(reasons, p)
		case f == isBeard && c != sim.Beard && !keyed(c) && b.needBeards(reasons, p):
			b.need(reasons, p, isEmpty)
		}
	})
}

// forget removes the facts about the cells that these writes settle.
func (b *board) forget(reasons facts, changes []sim.Change) {
	for _, c := range changes {
		for f := range b.perCell {
			reasons.remove(b.first[c.Pos] + f)
		}
	}
}

// undo takes g and the board back over the last step, which was this move. The
// reasons held for the state after it, and now hold for the state before: any
// state that agrees on them either waits, or makes the same step to a state that
// agrees on the old reasons.
func (b *board) undo(g *sim.Game, move sim.Move, reasons facts) {
	b.writes = append(b.writes[:0], g.Changes()...)
	robot, rocks := splitStep(b.writes)
	grew, won := b.growth > 0 && g.Steps()%b.growth == 0, g.Outcome() == sim.Win
	b.whyLoose(reasons, rocks)
	b.revert(rocks)
	if !grew {
		b.forget(reasons, rocks)
	}
	if g.Undo(); !won {
		b.whyRocksMoved(reasons, g.Loose(), robot)
	}
	if grew {
		b.whyBeardsGrew(reasons)
	}
	b.revert(robot)
	b.forget(reasons, robot)
	b.whyActed(reasons, g.Robot(), move)
}

// splitStep parts the writes of a step into the robot's and the update's. The
// robot's end with the cell that it left, or are the beards that it shaved.
func splitStep(changes []sim.Change) (robot, update []sim.Change) {
	n := 0
	for i, c := range changes {
		if c.Old == sim.Robot || c.Old == sim.Beard && c.New == sim.Empty {
			n = i + 1
		}
	}
	return changes[:n], changes[n:]
}

// whyLoose explains, on the board after an update, which rocks move in the next.
func (b *board) whyLoose(reasons facts, update []sim.Change) {
	explain := func(p sim.Pos) { b.whyRockGoes(reasons, p) }
	for _, c := range update {
		if c.New == sim.Empty {
			b.whyRocksUse(reasons, c.Pos, explain)
		} else if b.cells[c.Pos].IsRock() {
			explain(c.Pos)
		}
	}
}

// whyRocksMoved explains an update on the board before it, given the rocks that
// were loose before the robot acted and the robot's writes.
func (b *board) whyRocksMoved(reasons facts, loose []sim.Pos, robot []sim.Change) {
	explain := func(p sim.Pos) {
		if to := b.whyRockGoes(reasons, p); to != sim.NoPos && b.cells[p] == sim.HigherOrderRock {
			b.need(reasons, to-b.up, isEmpty)
		}
	}
	for _, p := range loose {
		if b.cells[p].IsRock() {
			explain(p)
		}
	}
	for _, c := range robot {
		if c.New == sim.Empty {
			b.whyRocksUse(reasons, c.Pos, explain)
		} else if c.New.IsRock() {
			explain(c.Pos)
		}
	}
}
