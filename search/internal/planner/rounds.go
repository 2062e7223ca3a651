package planner

import "slices"

// polish has every member improve its part of the best plan, and joins the parts.
func (t *Planner) polish() error {
	t.turn++
	base, parts := t.best, len(t.members)
	t.premium = 0
	if left := t.terrain.Lambdas() - base.lambdas; t.terrain.winnable && !base.won() && left <= 4+base.lambdas/hopePart {
		t.premium = t.tune.premium
	}
	// The borders shift from turn to turn, so that no leg is always at one.
	border := func(i int) int {
		if i == 0 || i == parts {
			return i / parts * len(base.steps)
		}
		share := len(base.steps) / parts
		return i*share + (t.turn%5-2)*min(share/8, 100)
	}
	err := t.round(func(m *member, id int) { t.improve(m, base, border(id), border(id+1)) })
	if err != nil || parts == 1 {
		return err
	}

	pieces := make([]cursor, parts)
	c := cursor{rest: base.steps, robot: t.terrain.start}
	for i, m := range t.members {
		begin := c
		for !c.done() && c.steps < border(i+1) {
			c.next(t.terrain)
		}
		pieces[i] = t.piece(m.result, base, begin, c)
	}
	return t.round(func(m *member, id int) {
		if id > 0 {
			return
		}
		m.restore(&t.opening, nil)
		for _, c := range pieces {
			for !c.done() && m.playing() {
				m.follow(c.next(t.terrain), t.tune.quick)
			}
		}
		m.leave()
		m.result, _ = m.keep(t.best)
	})
}

// piece returns the part of p that stands for the part of base between begin and end.
func (t *Planner) piece(p, base plan, begin, end cursor) cursor {
	part := begin
	if n := begin.steps; n <= len(p.steps) && slices.Equal(p.steps[:n], base.steps[:n]) {
		if part.rest = p.steps[n:]; end.done() {
			return part
		}
		for c := part; !c.done(); {
			if c.next(t.terrain); c.robot == end.robot {
				part.rest = p.steps[n:c.steps]
				return part
			}
		}
	}
	part.rest = base.steps[begin.steps:end.steps]
	return part
}

// improve polishes base from step first to step last, for one round's work.
func (t *Planner) improve(m *member, base plan, first, last int) {
	p := &m.polisher
	p.adopt(base)
	if p.patience == 0 {
		p.patience = int64(len(base.steps))
	}
	deadline := m.spent + roundNodes + roundPerStep*int64(len(base.steps))
	for m.working() && m.spent < deadline {
		m.restore(&t.opening, nil)
		m.replay(p.plan.steps[:p.cursorAt(max(first, m.resume)).steps])
		end := func() int { return min(last+len(p.plan.steps)-len(base.steps), len(p.plan.steps)) }
		for m.working() && m.spent < deadline && len(m.trail) < end() {
			p.stretch(end(), deadline)
		}
		if len(m.trail) < end() {
			m.resume = len(m.trail)
			break
		}
		m.resume = 0
		if last == len(base.steps) && len(m.trail) == len(p.plan.steps) {
			m.builder.best = p.plan
			m.builder.glean()
			p.adopt(m.builder.best)
		}
		m.ticks += ticksPerNode
	}
	m.result = p.plan
}
