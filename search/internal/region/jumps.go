// Package region sees a mine as parts that are joined by gates: jumps that work once
// and one way, beards that cost a razor, narrow doors, and long corridors.
//
// It chooses on the small graph of those parts what to take in which order, and what
// to leave out. Like package grid it looks at a mine that stands still, so its answers
// are advice: a rock may yet shut a gate that it counts on.
package region

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

// A zone is what hangs together without a jump, whatever rocks and beards lie in it. Each
// of the nine targets is a zone by itself and touches at most four more, so all fit in a word.
type (
	zone    uint8 // from 1; 0 is solid or out of reach
	zoneSet uint64
)

func (z zone) set() zoneSet { return 1 << z &^ 1 }

// jumpSet has a bit for each jump of Jumps.
type jumpSet uint16

// jump is a target with the trampolines that lead to it.
type jump struct {
	target      sim.Pos
	trampolines grid.Kinds
	from, opens zoneSet // the zones beside its trampolines, and those that its target joins
}

// Jumps is the graph of a mine's zones. It never changes, so workers may share it.
type Jumps struct {
	terrain *grid.Terrain
	zones   []zone // by cell
	jumps   []jump
	lift    zoneSet // beside it
}

// NewJumps returns the graph of g, or nil if it has no trampoline.
func NewJumps(t *grid.Terrain, g *sim.Game) *Jumps {
	if len(t.Trampolines) == 0 {
		return nil
	}
	j, last := &Jumps{terrain: t, zones: make([]zone, t.Size())}, zone(0)
	label := func(p sim.Pos) zoneSet {
		if j.zones[p] == 0 && !solid(g.At(p)) {
			last++
			j.fill(g, p, last)
		}
		return j.zones[p].set()
	}
	label(g.Robot())
	for _, p := range t.Trampolines {
		if target := t.Target(g.At(p)); j.zones[target] == 0 {
			last++
			j.zones[target], j.jumps = last, append(j.jumps, jump{target: target, opens: last.set()})
		}
	}
	for i := range j.jumps {
		for _, offset := range t.Offsets {
			if p := j.jumps[i].target + offset; !g.At(p).IsTarget() {
				j.jumps[i].opens |= label(p)
			}
		}
	}
	for _, p := range t.Trampolines {
		own := &j.jumps[slices.IndexFunc(j.jumps, func(to jump) bool { return to.target == t.Target(g.At(p)) })]
		own.trampolines, own.from = own.trampolines.With(g.At(p)), own.from|j.beside(p)
	}
	if t.Lift() != sim.NoPos {
		j.lift = j.beside(t.Lift())
	}
	return j
}

// solid reports whether the robot can never walk through c.
func solid(c sim.Cell) bool { return c >= sim.Wall && c != sim.Robot }

func (j *Jumps) fill(g *sim.Game, start sim.Pos, z zone) {
	j.zones[start] = z
	var next []sim.Pos
	for front := []sim.Pos{start}; len(front) > 0; front, next = next, front[:0] {
		for _, p := range front {
			for _, offset := range j.terrain.Offsets {
				if q := p + offset; j.zones[q] == 0 && !solid(g.At(q)) {
					j.zones[q], next = z, append(next, q)
				}
			}
		}
	}
}

func (j *Jumps) beside(p sim.Pos) (zones zoneSet) {
	for _, offset := range j.terrain.Offsets {
		zones |= j.zones[p+offset].set()
	}
	return zones
}

// used returns the jumps that have been taken in g.
func (j *Jumps) used(g *sim.Game) (used jumpSet) {
	for i, to := range j.jumps {
		if !g.At(to.target).IsTarget() {
			used |= 1 << i
		}
	}
	return used
}

// around returns here with the zones that the targets of used jumps join to it.
func (j *Jumps) around(here zoneSet, used jumpSet) zoneSet {
	for before := zoneSet(0); here != before; {
		before = here
		for i, to := range j.jumps {
			if used>>i&1 != 0 && to.opens&here != 0 {
				here |= to.opens
			}
		}
	}
	return here
}

// Stage is what to do before the next jump. The zero value is that of a mine with no trampoline.
type Stage struct {
	Shut   grid.Kinds // the trampolines that would now strand lambdas
	Onward []Onward   // the jumps that pay once the robot is done here, the best first
	graph  *Jumps
	here   zoneSet
	used   jumpSet
}

// Onward is one way on from a stage.
type Onward struct {
	Target      sim.Pos
	Trampolines grid.Kinds
}

// Holds reports whether the robot may get to p without a jump.
func (s *Stage) Holds(p sim.Pos) bool { return s.graph == nil || s.graph.zones[p].set()&^s.here == 0 }

// Over reports whether g has taken other jumps than those that led to the stage.
func (s *Stage) Over(g *sim.Game) bool { return s.graph != nil && s.graph.used(g) != s.used }

// Stage tries every order of the jumps that are left in gr, and says which lose nothing.
func (j *Jumps) Stage(gr *grid.Ground) Stage {
	if j == nil {
		return Stage{}
	}
	g := gr.Game
	s := Stage{graph: j, used: j.used(g)}
	s.here = j.zones[g.Robot()].set()
	if s.here == 0 { // where a trampoline has vanished
		s.here = j.beside(g.Robot())
	}
	s.here = j.around(s.here, s.used)

	c := j.newChooser(gr)
	best, stay := c.best(itinerary{s.here, s.here, s.used}), c.worth(itinerary{s.here, s.here, s.used})
	worths := map[sim.Pos]int64{}
	for i, to := range j.jumps {
		if s.used>>i&1 != 0 || to.from&s.here == 0 {
			continue
		}
		if c.best(c.after(itinerary{used: s.used}, i))>>jumpBits < best>>jumpBits {
			s.Shut |= to.trampolines
		}
		if worths[to.target] = c.best(c.after(itinerary{seen: s.here, used: s.used}, i)); worths[to.target] > stay {
			s.Onward = append(s.Onward, Onward{to.target, to.trampolines})
		}
	}
	slices.SortStableFunc(s.Onward, func(a, b Onward) int { return cmp.Compare(worths[b.Target], worths[a.Target]) })
	gr.Meter.Tick(len(gr.Cells)/8 + 16*len(c.known))
	return s
}

// itinerary is where some jumps have led.
type itinerary struct {
	here, seen zoneSet
	used       jumpSet
}

// chooser finds what the best order of jumps is worth.
type chooser struct {
	graph   *Jumps
	lambdas [64]int // by zone
	toWin   int     // lambdas
	bonus   int     // for a win
	known   map[itinerary]int64
}

func (j *Jumps) newChooser(gr *grid.Ground) *chooser {
	c := &chooser{
		graph: j, known: map[itinerary]int64{},
		toWin: gr.Lambdas() - gr.Game.Collected(), bonus: (sim.WinPoints - sim.AbortPoints) * gr.Lambdas(),
	}
	shallow := gr.Pos(0, max(min(gr.Game.WaterLevel()-gr.Settings().Waterproof, gr.Height()), 0))
	for p, cell := range gr.Cells[shallow:] {
		if cell == sim.Lambda || cell == sim.HigherOrderRock {
			c.lambdas[j.zones[int(shallow)+p]]++
		}
	}
	return c
}

// jumpBits are the low bits of a worth. They count the jumps not taken, so that fewer break a tie.
const jumpBits = 4

// worth returns the points for clearing the zones seen and stopping.
func (c *chooser) worth(it itinerary) int64 {
	lambdas := 0
	for seen := uint64(it.seen); seen != 0; seen &= seen - 1 {
		lambdas += c.lambdas[bits.TrailingZeros64(seen)]
	}
	points := sim.AbortPoints * lambdas
	if lambdas == c.toWin && it.here&c.graph.lift != 0 {
		points += c.bonus
	}
	return int64(points)<<jumpBits | int64(len(c.graph.jumps)-bits.OnesCount16(uint16(it.used)))
}

func (c *chooser) after(it itinerary, jump int) itinerary {
	it.used |= 1 << jump
	it.here = c.graph.around(c.graph.jumps[jump].opens, it.used)
	it.seen |= it.here
	return it
}

func (c *chooser) best(it itinerary) int64 {
	best, ok := c.known[it]
	if ok {
		return best
	}
	best = c.worth(it)
	for i, to := range c.graph.jumps {
		if it.used>>i&1 == 0 && to.from&it.here != 0 {
			best = max(best, c.best(c.after(it, i)))
		}
	}
	c.known[it] = best
	return best
}
