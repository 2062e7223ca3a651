package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
)

// polish has every member improve a part of the best plan for about so many nodes, and joins
// the parts. A short plan has fewer parts than there are members, and the best try at each is taken.
func (t *planner) polish(nodes int64) error {
	t.turn++
	base, m := t.best, t.mine
	parts := max(min(len(t.members), len(base.steps)/leastPart), 1)
	m.premium = t.premium()
	// The borders shift from turn to turn, so that no leg is always at one.
	border := func(i int) int {
		const shifts, longestShift = 5, 100
		if i == 0 || i == parts {
			return i / parts * len(base.steps)
		}
		share := len(base.steps) / parts
		return i*share + (t.turn%shifts-shifts/2)*min(share/8, longestShift)
	}
	// The beam widens as time goes by, so that each walk of a part is a good deal wider than the last.
	width := min(m.tune.width+int(t.epoch.nodes*int64(parts)/int64(len(t.members)*m.tune.of(heuristic.GuideWidening)*(len(base.steps)+1))), mostWidth)
	err := t.round(len(t.members), func(own *member, id int) {
		own.polisher.width = width
		own.improve(base, border(id%parts), border(id%parts+1), nodes+roundPerStep*int64(len(base.steps)))
	})
	if err != nil || parts == 1 {
		return err
	}

	pieces := make([]cursor, parts)
	c := m.cursor(base.steps)
	for part := range pieces {
		begin, best := c, base
		c.skipTo(m.Terrain, border(part+1))
		for id := part; id < len(t.members); id += parts {
			if result := t.members[id].result; result.worth(m.premium) >= best.worth(m.premium) {
				best = result
			}
		}
		pieces[part] = t.piece(best, base, begin, c)
	}
	return t.round(1, func(own *member, _ int) { own.join(pieces, t.best) })
}

// premium returns what a lambda is worth beyond its points in this turn. It is something
// only while a win is in sight, and then only now and then once no more strays are being found.
func (t *planner) premium() int {
	m := t.mine
	if left := m.lambdas - t.best.lambdas; !m.Winnable || t.best.won() || left > fewLambdas+t.best.lambdas/missingPart {
		return 0
	}
	if t.epoch.nodes-t.epoch.found > 1000*int64(m.tune.of(heuristic.PlannerHunt)) && t.turn%huntTurns != 0 {
		return 0
	}
	return m.tune.premium
}

// piece returns the part of p that stands for the part of base between begin and end.
func (t *planner) piece(p, base plan, begin, end cursor) cursor {
	part := begin
	if n := begin.steps; n <= len(p.steps) && slices.Equal(p.steps[:n], base.steps[:n]) {
		if part.rest = p.steps[n:]; end.done() {
			return part
		}
		for c := part; !c.done(); {
			if c.next(t.mine.Terrain); c.robot == end.robot {
				part.rest = p.steps[n:c.steps]
				return part
			}
		}
	}
	part.rest = base.steps[begin.steps:end.steps]
	return part
}
