package explain

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// largestBurial is the most open cells around a lambda that is called buried, not shut off.
const largestBurial = 12

// diagnose gives each goal its Loss. All were in reach after step safe.
func (h *history) diagnose(goals []*goal, safe int) {
	var lost []*goal
	for _, g := range goals {
		if g.lost {
			lost = append(lost, g)
		} else {
			g.Loss = Loss{Place: h.place(g.at(len(h.moves))), Cause: Left, Step: len(h.moves), Proved: safe == h.last}
		}
	}
	if len(lost) == 0 {
		return
	}
	slices.SortStableFunc(lost, func(a, b *goal) int { return a.to - b.to })
	s := newScene(h)
	s.breathless = h.outOfAirFrom()
	for _, g := range lost {
		s.advance(g.to)
		g.Loss = s.examine(g)
		g.Place, g.Proved = h.place(g.at(g.to)), g.Step == g.provedAt
		if g.provedAt > g.Step {
			g.ProvedBy = g.provedAt
		}
	}
}

// scene is a game being played again, which remembers how each cell came to be filled.
//
// It names the cause of a loss from the pocket of open cells around the goal, or
// around the robot if that is the smaller: the rock or beard that came last to the
// pocket's edge is to blame. Several things may stand between the robot and a goal,
// so a cause is never more than the likeliest one.
type scene struct {
	h        *history
	g        *sim.Game
	arrivals []arrival // by position
	// breathless is the first step after which the robot cannot come up for air, or a step past the end.
	breathless int

	// pocketOf numbers the cells from 1 by their pocket. The numbers up to stale are of earlier steps.
	pocketOf []int32
	pockets  []pocket
	stale    int32
	todo     []sim.Pos
}

// arrival says when a cell was last written, and when the rock in it began to move.
type arrival struct{ step, loosened int32 }

// pocket is a connected region of open cells.
type pocket struct {
	size         int
	rocks, beard bool    // whether its edge has any
	robot        bool    // whether it holds the robot, or touches the pocket that does
	newest       sim.Pos // the rock or beard that came last
}

func newScene(h *history) *scene {
	return &scene{h: h, g: sim.NewGame(h.m), arrivals: make([]arrival, h.m.Size()), pocketOf: make([]int32, h.m.Size())}
}

func (s *scene) advance(to int) {
	for _, move := range s.h.moves[s.g.Steps():to] {
		s.g.Step(move)
		step := int32(s.g.Steps())
		for c, from := range transfers(s.g) {
			now := arrival{step: step}
			if from != sim.NoPos {
				now.loosened = step
				if before := s.arrivals[from]; before.loosened > 0 && before.step >= step-1 {
					now.loosened = before.loosened
				}
			}
			s.arrivals[c.Pos] = now
		}
		s.g.Forget()
		s.stale += int32(len(s.pockets))
		s.pockets = s.pockets[:0]
	}
}

// examine returns the cause and the step of a loss whose span ends now.
func (s *scene) examine(g *goal) Loss {
	p := g.at(g.to)
	switch {
	case g.destroyed > 0:
		return Loss{Cause: Destroyed, Step: g.to, Loosened: int(s.arrivals[p].loosened)}
	case p == sim.NoPos:
		return Loss{Cause: ShutOff}
	case g.flooded:
		return Loss{Cause: Flooded, Step: g.to}
	case g.to >= s.breathless && g.to > 0:
		return Loss{Cause: OutOfAir, Step: g.to}
	}
	recent := func(q sim.Pos) bool { return q != sim.NoPos && int(s.arrivals[q].step) > max(g.from, 0) }
	robots := s.pocketAt(s.g.Robot())
	own, inRock := s.pocketAt(p), s.g.At(p) == sim.HigherOrderRock
	byRocks := ShutOff
	if inRock || own.size <= largestBurial && own.rocks {
		byRocks = Buried
	}
	switch {
	case own.robot && !inRock && hasWater(s.h.m): // nothing else is in the way
		return Loss{Cause: s.byWater(p), Step: g.to}
	case inRock && recent(p):
		return s.blame(p, Buried)
	case recent(robots.newest) && (robots.size < own.size || robots.size <= largestBurial && !recent(own.newest)):
		return s.blame(robots.newest, ShutOff)
	case recent(own.newest):
		return s.blame(own.newest, byRocks)
	case own.beard && !inRock && s.g.Razors() == 0:
		return Loss{Cause: Overgrown, Step: g.to}
	case g.to == 0 || inRock:
		return Loss{Cause: byRocks, Step: g.to}
	case s.h.place(p).Y <= s.g.WaterLevel():
		return Loss{Cause: Flooded, Step: g.to}
	}
	return Loss{Cause: ShutOff, Step: g.to}
}

// byWater returns the cause of a loss at p that only the water explains. A goal that
// would still be dry when the robot came straight to it is not flooded.
func (s *scene) byWater(p sim.Pos) Cause {
	step := s.g.Steps()
	switch {
	case s.h.m.Settings().WaterLevel(step+s.h.apart(s.g.Robot(), p)) >= s.h.place(p).Y:
		return Flooded
	case step >= s.breathless:
		return OutOfAir
	}
	return ShutOff
}

// blame puts a loss down to the beard or the rock at p.
func (s *scene) blame(p sim.Pos, ifRock Cause) Loss {
	a := s.arrivals[p]
	if s.g.At(p) == sim.Beard {
		return Loss{Cause: Overgrown, Step: int(a.step)}
	}
	return Loss{Cause: ifRock, Step: int(a.step), Loosened: int(a.loosened)}
}

// pocketAt returns the pocket around p, whatever p itself holds. The robot's must be asked for first.
func (s *scene) pocketAt(p sim.Pos) pocket {
	if number := s.pocketOf[p]; number > s.stale {
		return s.pockets[number-s.stale-1]
	}
	var found pocket
	number, stride := s.stale+int32(len(s.pockets))+1, s.h.m.Stride()
	s.pocketOf[p], s.todo = number, append(s.todo[:0], p)
	for ; found.size < len(s.todo); found.size++ {
		p := s.todo[found.size]
		for _, q := range [...]sim.Pos{p - 1, p + 1, p - stride, p + stride} {
			switch c := s.g.At(q); {
			case c.IsRock() || c == sim.Beard:
				found.rocks, found.beard = found.rocks || c.IsRock(), found.beard || c == sim.Beard
				if found.newest == sim.NoPos || s.arrivals[q].step > s.arrivals[found.newest].step {
					found.newest = q
				}
			case s.pocketOf[q] > s.stale:
				found.robot = found.robot || s.pocketOf[q] == s.pocketOf[s.g.Robot()]
			case c.IsOpen():
				s.pocketOf[q], s.todo = number, append(s.todo, q)
			}
		}
	}
	s.pockets = append(s.pockets, found)
	return found
}
