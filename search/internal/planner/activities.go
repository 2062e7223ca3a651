package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
)

// activity is a way to improve the best plan.
type activity uint8

const (
	polishing  activity = iota // revise it window by window
	furnishing                 // try harder at the rooms that are not solved, and build again
	regrowing                  // go on from its middle by another way
	activities                 // how many there are
)

// work is what an activity has cost, and what it has lately gained.
type work struct {
	due   int64 // its nodes, each counted for more the less of the time it deserves
	yield yield
}

// improve gives a round to the activity that is furthest behind its share of the time.
func (t *planner) improve(nodes int64) (err error) {
	next := polishing
	for a := range activities {
		if t.share(a) == 0 {
			t.works[a].due = max(t.works[a].due, t.works[polishing].due-1)
		} else if t.works[a].due < t.works[next].due {
			next = a
		}
	}
	before, worth, share := t.job.Nodes(), t.best.gain, t.share(next)
	switch next {
	case polishing:
		err = t.polish(nodes)
	case furnishing:
		err = t.furnish()
	case regrowing:
		err = t.regrow()
	}
	spent, w := t.job.Nodes()-before, &t.works[next]
	w.due += spent*fullShare/share + 1
	w.yield = yield{w.yield.points/2 + int64(t.best.gain-worth), w.yield.nodes/2 + spent}
	t.age(spent)
	return err
}

// The shares of the time, against each other.
const (
	fullShare  = 8
	leastShare = 1
)

// share returns how much of the time an activity deserves now. Furnishing pays all at once, by a win.
func (t *planner) share(a activity) int64 {
	m := t.mine
	regrows := !m.Floods() && 100*(m.lambdas-t.best.lambdas) > m.tune.of(heuristic.PlannerRegrow)*m.lambdas && len(t.best.steps) > 0
	ahead := t.works[regrowing].yield.rate() > t.works[polishing].yield.rate()
	switch {
	case a == furnishing && m.Winnable && !t.best.won() && t.unsolved():
		return fullShare
	case a == furnishing, a == regrowing && !regrows:
		return 0
	case a == regrowing && !ahead, a == polishing && regrows && ahead:
		return leastShare
	}
	return fullShare
}

// unsolved reports whether there is a room that no search has won yet.
func (t *planner) unsolved() bool {
	return slices.ContainsFunc(t.members, func(m *member) bool { return m != nil && m.builder.unsolved }) ||
		slices.ContainsFunc(t.mine.tasks, func(room task) bool { return !room.solved(t.mine.answers) })
}

// furnish shares the unsolved rooms out among the members, and then builds a route around those that are solved.
func (t *planner) furnish() error {
	m, solved := t.mine, t.solved
	if t.works[furnishing].due > 0 || len(m.tasks) == 0 {
		m.roomEffort = min(m.roomEffort*effortGrowth, mostRoomEffort)
	}
	err := t.round(len(t.members), func(own *member, id int) { own.builder.solver.solveShare(id, len(t.members)) })
	if err != nil || len(m.tasks) > 0 && t.solved == solved && len(t.best.steps) > 0 {
		return err
	}
	return t.round(len(t.members), func(own *member, id int) {
		s := m.style(id, false, own.trail.meter.Worker.Rand)
		if len(m.tasks) > 0 {
			s.way, s.fenced = roaming, false
		}
		if id == 0 || len(m.tasks) == 0 {
			own.result = own.builder.build(s)
		}
	})
}

// regrow has every member cut the best plan somewhere, and go on from there by another way.
func (t *planner) regrow() error {
	base := t.best
	return t.round(len(t.members), func(own *member, _ int) {
		rng := own.trail.meter.Worker.Rand
		s := t.mine.style(1+rng.IntN(openingBuilds), true, rng)
		if s.way, s.fenced = way(rng.IntN(int(ways))), false; s.way == branching && !t.mine.Cramped || t.mine.Growing() {
			s.way = roaming
		}
		own.result = own.builder.regrow(base, s)
	})
}
