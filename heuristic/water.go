package heuristic

import (
	"math"

	"github.com/lambdalifter/lifter/sim"
)

// tide tells the height of the water at each step.
type tide sim.Settings

// firstDry returns the first position of m that is above the water during a step.
func (t tide) firstDry(m *sim.Map, step int) sim.Pos {
	return m.Pos(0, min(sim.Settings(t).WaterLevel(step), m.Height())+1)
}

// lastStep returns the step that drowns a robot that gets no higher than a row
// which it finds dry, or limit if that is sooner.
func (t tide) lastStep(row, limit int) int {
	if t.Flooding == 0 {
		return limit
	}
	drowns := int64(row-t.Water)*int64(t.Flooding) + int64(t.Waterproof) + 1
	return int(max(min(drowns, int64(limit)), 0))
}

// maxSwimVisits keeps the search of a huge flooded mine to some tens of milliseconds.
const maxSwimVisits = 1_500_000

// swim is a breadth-first search over the entered cells, a step to a layer, that
// drops whoever drowns. Since the water never falls, a cell is worth a later
// visit only with fewer steps spent under water.
type swim struct {
	*Outlook
	tide    tide
	breath  []uint8 // by position: 255 less the fewest steps under water on arrival; 0 is never
	reached plane
	next    []swimmer
	dryRow  int // the highest row that was reached dry, or 0
}

type swimmer struct {
	pos        sim.Pos
	underwater uint8 // stops counting at maxCounted, which only lets it live longer
}

const maxCounted = math.MaxUint8 - 1

// allowForWater narrows the outlook to the cells and steps that the water leaves.
func (o *Outlook) allowForWater() {
	s := swim{Outlook: o, tide: tide(o.m.Settings()), breath: make([]uint8, o.m.Size()), reached: o.newPlane()}
	if s.search() {
		o.alive = s.reached
	} else {
		s.dryRow, o.fatal = o.m.Height(), true
	}
	last := o.g.Steps() + o.g.Air() + 1 // if it never breathes again
	if s.dryRow > 0 {
		last = max(last, s.tide.lastStep(s.dryRow, o.last))
	}
	o.last = min(o.last, last)
	o.dropDeepRocks()
}

// search reports whether it came to its end.
func (s *swim) search() bool {
	up := s.m.Stride()
	s.arrive(s.g.Robot(), min(s.tide.Waterproof-s.g.Air(), maxCounted))
	if _, row := s.m.XY(s.g.Robot()); row > s.g.WaterLevel() {
		s.dryRow = row
	}
	var layer []swimmer
	for step, visits := s.g.Steps()+1, 0; len(s.next) > 0 && step <= s.last; step++ {
		if visits += len(s.next); visits > maxSwimVisits {
			return false
		}
		layer, s.next = s.next, layer[:0]
		firstDry, highest := s.tide.firstDry(s.m, step), sim.NoPos
		for _, from := range layer {
			for _, to := range [...]sim.Pos{from.pos - 1, from.pos + 1, from.pos - up, from.pos + up} {
				if c := s.g.At(to); c.IsTrampoline() {
					highest = max(highest, s.move(from, s.m.Target(c), firstDry))
				}
				highest = max(highest, s.move(from, to, firstDry))
			}
		}
		if highest >= firstDry {
			s.dryRow = max(s.dryRow, int(highest/up))
		}
	}
	return true
}

// move takes a swimmer to a cell, and returns that cell if it is worth going on from.
func (s *swim) move(from swimmer, to, firstDry sim.Pos) sim.Pos {
	underwater := 0
	if to < firstDry {
		underwater = min(int(from.underwater)+1, maxCounted)
	}
	if s.breath[to] >= uint8(math.MaxUint8-underwater) || !s.entered.has(s.bit(to)) {
		return sim.NoPos
	}
	if underwater > s.tide.Waterproof {
		s.fatal = true
		return sim.NoPos
	}
	s.arrive(to, underwater)
	return to
}

func (s *swim) arrive(p sim.Pos, underwater int) {
	s.breath[p] = uint8(math.MaxUint8 - underwater)
	s.reached.add(s.bit(p))
	s.next = append(s.next, swimmer{p, uint8(underwater)})
}

// dropDeepRocks rules out the higher-order rocks that lie no higher than the
// lowest row in which the robot can be alive, since they break lower still.
func (o *Outlook) dropDeepRocks() {
	for lowest := range o.positions(o.alive) {
		_, row := o.m.XY(lowest)
		clear(o.drops[:1+(row+1)*o.words])
		break
	}
}
