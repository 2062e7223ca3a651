package explain

import "github.com/lambdalifter/lifter/sim"

// relaxation finds every cell that the robot might yet stand on, and every cell
// that might yet be empty, however the game goes on.
//
// Each set grows from the other until neither can. The robot enters what is open
// or might be empty, and leaves it empty. A rock leaves its cell if the cells
// that it needs to fall, slide or be pushed might be empty. One razor shaves
// every beard. Nothing that moves ever lands in the way, and water only closes
// the rows that no dive gets down to. Every real game stays within these sets,
// so what is outside them is proved out of reach. Inside them much may be lost
// too, such as what lies behind a rock that has nowhere to go, or is still falling.
//
// A survey takes time in proportion to the cells. One goroutine owns a relaxation.
type relaxation struct {
	m           *sim.Map
	stride      sim.Pos
	trampolines []sim.Pos

	cells  []sim.Cell
	marks  []mark
	todo   []sim.Pos // cells whose new marks have not been followed up
	floor  sim.Pos   // the robot drowns before it gets to any lower position
	armed  bool      // the robot might have a razor
	beards []sim.Pos // those met while it could not
}

type mark uint8

const (
	mayEmpty mark = 1 << iota
	mayEnter
)

func newRelaxation(m *sim.Map) *relaxation {
	return &relaxation{m: m, stride: m.Stride(), trampolines: trampolinesOf(m), marks: make([]mark, m.Size())}
}

func trampolinesOf(m *sim.Map) (places []sim.Pos) {
	for p := range sim.Pos(m.Size()) {
		if m.At(p).IsTrampoline() {
			places = append(places, p)
		}
	}
	return places
}

// survey marks the cells for a game in play. The marks hold until it changes.
func (r *relaxation) survey(g *sim.Game) {
	clear(r.marks)
	r.cells, r.floor, r.armed, r.beards = g.Cells(), r.deepestDive(g), g.Razors() > 0, r.beards[:0]
	r.add(g.Robot(), mayEnter|mayEmpty)
	for _, p := range g.Loose() {
		r.loosen(p)
	}
	for len(r.todo) > 0 {
		p := r.todo[len(r.todo)-1]
		r.todo = r.todo[:len(r.todo)-1]
		r.followUp(p)
	}
}

// deepestDive returns the start of the lowest row that the robot gets to, if it
// dives straight down from the surface, a target or where it is, and drowns there.
func (r *relaxation) deepestDive(g *sim.Game) sim.Pos {
	_, row := r.m.XY(g.Robot())
	breath := r.m.Settings().Waterproof
	row = min(row-g.Air()-1, g.WaterLevel()-breath)
	for _, p := range r.trampolines {
		if c := g.At(p); c.IsTrampoline() {
			_, target := r.m.XY(r.m.Target(c))
			row = min(row, target-breath)
		}
	}
	return r.m.Pos(0, max(row, 0))
}

func (r *relaxation) add(p sim.Pos, m mark) {
	if r.marks[p]&m != m {
		r.marks[p] |= m
		r.todo = append(r.todo, p)
	}
}

func (r *relaxation) entered(p sim.Pos) bool { return r.marks[p]&mayEnter != 0 }
func (r *relaxation) emptied(p sim.Pos) bool {
	return r.cells[p] == sim.Empty || r.marks[p]&mayEmpty != 0
}

// followUp draws the consequences of p's marks for its neighbours.
func (r *relaxation) followUp(p sim.Pos) {
	up, down := p+r.stride, p-r.stride
	for _, q := range [...]sim.Pos{p - 1, p + 1, up - 1, up, up + 1} {
		if r.cells[q].IsRock() {
			r.loosen(q)
		}
	}
	if !r.entered(p) {
		if r.entered(p-1) || r.entered(p+1) || r.entered(up) || r.entered(down) {
			r.enter(p)
		}
		return
	}
	for _, q := range [...]sim.Pos{up, down, p - 1, p + 1} {
		if !r.entered(q) {
			r.enter(q)
		}
	}
	for _, q := range [...]sim.Pos{p - 1, p + 1, up - 1, up, up + 1, down - 1, down, down + 1} {
		if r.cells[q] == sim.Beard {
			r.beards = append(r.beards, q)
		}
	}
	if r.armed = r.armed || r.cells[p] == sim.Razor; r.armed {
		for _, q := range r.beards {
			r.add(q, mayEmpty)
		}
		r.beards = r.beards[:0]
	}
}

// enter tries a move into p.
func (r *relaxation) enter(p sim.Pos) {
	switch c := r.cells[p]; {
	case p < r.floor:
	case c.IsOpen() || r.emptied(p):
		r.add(p, mayEnter|mayEmpty)
	case c.IsTrampoline():
		target := r.m.Target(c)
		r.add(target, mayEnter|mayEmpty)
		for _, q := range r.trampolines {
			if r.cells[q].IsTrampoline() && r.m.Target(r.cells[q]) == target {
				r.add(q, mayEmpty)
			}
		}
	}
}

// loosen empties the cell of the rock at p if that might move.
func (r *relaxation) loosen(p sim.Pos) {
	if r.drops(p) || r.entered(p-1) && r.emptied(p+1) || r.entered(p+1) && r.emptied(p-1) {
		r.add(p, mayEmpty)
	}
}

// drops reports whether a rock at p might fall or slide.
func (r *relaxation) drops(p sim.Pos) bool {
	below := p - r.stride
	under := r.cells[below]
	return r.emptied(below) ||
		(under.IsRock() || under == sim.Lambda) && r.emptied(p+1) && r.emptied(below+1) ||
		under.IsRock() && r.emptied(p-1) && r.emptied(below-1)
}

// lost reports whether the lambda, higher-order rock or lift at p is out of reach for good.
func (r *relaxation) lost(p sim.Pos) bool {
	switch {
	case p == sim.NoPos || p < r.floor:
		return true
	case r.cells[p] == sim.Lambda:
		return !r.entered(p)
	case r.cells[p] == sim.HigherOrderRock:
		return !r.emptied(p) || !r.dropsAlong(p, -1) && !r.dropsAlong(p, 1)
	}
	return !r.entered(p-1) && !r.entered(p+1) && !r.entered(p-r.stride) && !r.entered(p+r.stride)
}

// dropsAlong reports whether a rock might drop from p or, pushed one way, from
// further along its row. It takes a long floor to have an edge somewhere.
func (r *relaxation) dropsAlong(p, way sim.Pos) bool {
	const longFloor = 64
	for range longFloor {
		if r.drops(p) {
			return true
		}
		if p += way; !r.emptied(p) {
			return false
		}
	}
	return true
}

// rulesOutWin surveys g, and reports whether it is proved that it cannot be won.
func (r *relaxation) rulesOutWin(g *sim.Game) bool {
	r.survey(g)
	if r.lost(r.m.Lift()) {
		return true
	}
	available := g.Collected()
	for p, c := range r.cells {
		if holdsLambda(c) && !r.lost(sim.Pos(p)) {
			available++
		}
	}
	return needsAllLambdas(r.m) && available < r.m.Lambdas()
}

// needsAllLambdas is false only of a mine whose lift is open from the start.
func needsAllLambdas(m *sim.Map) bool { return m.At(m.Lift()) != sim.OpenLift }
