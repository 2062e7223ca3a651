package cdcl

// A mark is what the analysis of one conflict knows about a variable.
type mark uint8

const (
	unmarked mark = iota
	implied       // met in the conflict, or implied by the learned clause's literals
	needed        // not implied by them
)

// maxDepth bounds the recursion that shortens a learned clause.
const maxDepth = 30

// analysis is the scratch memory of conflict analysis.
type analysis struct {
	learned []lit
	stack   []lit
	marked  []int32
	inLevel []int // by level: the last conflict whose clause had a literal there
}

// explain appends the false literals that forced the true literal l.
func (s *Solver) explain(out []lit, l lit) []lit {
	switch why := s.vars[l.variable()].reason; why.cause {
	case byLit:
		return append(out, lit(why.ref))
	case byIsland:
		return s.explainIsland(out, l, why)
	case byClause:
		return append(out, s.clauses.at(why.ref)[1:]...)
	}
	return out
}

// resolve learns a clause from s.conflict and jumps back to where it applies.
func (s *Solver) resolve() {
	level := int32(0)
	for _, l := range s.conflict {
		level = max(level, s.level(l))
	}
	if level == 0 {
		s.exhausted = true
		return
	}
	s.backtrack(int(level))
	a := &s.analysis
	s.findImplicationPoint()
	glue := s.markLevels()
	s.shorten()
	for _, v := range a.marked {
		s.vars[v].mark = unmarked
	}
	a.marked = a.marked[:0]

	level = 0
	if rest := a.learned[1:]; len(rest) > 0 {
		s.latestFirst(rest)
		level = s.level(rest[0])
	}
	s.backtrack(int(level))
	s.assert(a.learned, glue)
	s.order.decay()
}

// latestFirst moves a literal of the highest level to the front, where it will be watched.
func (s *Solver) latestFirst(lits []lit) {
	for i, l := range lits {
		if s.level(l) > s.level(lits[0]) {
			lits[0], lits[i] = l, lits[0]
		}
	}
}

func (s *Solver) setMark(v int32, m mark) {
	s.vars[v].mark = m
	s.analysis.marked = append(s.analysis.marked, v)
}

// findImplicationPoint resolves the conflict against the reasons of the current
// level until one literal of that level is left, which it puts first.
func (s *Solver) findImplicationPoint() {
	a := &s.analysis
	a.learned = append(a.learned[:0], 0)
	level, open, at := int32(len(s.levels)), 0, len(s.trail)
	for clause := s.conflict; ; clause = a.stack {
		for _, l := range clause {
			v := &s.vars[l.variable()]
			if v.mark != unmarked || v.level == 0 {
				continue
			}
			s.setMark(l.variable(), implied)
			s.order.bump(l.variable())
			if v.level == level {
				open++
			} else {
				a.learned = append(a.learned, l)
			}
		}
		for at--; s.vars[s.trail[at].variable()].mark == unmarked; {
			at--
		}
		if open--; open == 0 {
			a.learned[0] = s.trail[at].not()
			return
		}
		a.stack = s.explain(a.stack[:0], s.trail[at])
	}
}

// markLevels notes the levels of the learned clause and returns their number, its glue.
func (s *Solver) markLevels() (glue int) {
	a := &s.analysis
	for len(a.inLevel) <= len(s.levels) {
		a.inLevel = append(a.inLevel, 0)
	}
	for _, l := range a.learned {
		if level := s.level(l); a.inLevel[level] != s.conflicts {
			a.inLevel[level] = s.conflicts
			glue++
		}
	}
	return glue
}

// shorten drops the literals of the learned clause that follow from the others.
func (s *Solver) shorten() {
	a := &s.analysis
	kept := a.learned[:1]
	for _, l := range a.learned[1:] {
		if !s.follows(l, 0) {
			kept = append(kept, l)
		}
	}
	a.learned = kept
}

func (s *Solver) follows(l lit, depth int) bool {
	a := &s.analysis
	if s.vars[l.variable()].cause == decided || depth > maxDepth {
		return false
	}
	from := len(a.stack)
	a.stack = s.explain(a.stack, l.not())
	ok := true
	for i := from; ok && i < len(a.stack); i++ {
		cause := a.stack[i]
		switch v := &s.vars[cause.variable()]; {
		case v.level == 0 || v.mark == implied:
		case v.mark == needed || a.inLevel[v.level] != s.conflicts:
			ok = false
		case s.follows(cause, depth+1):
			s.setMark(cause.variable(), implied)
		default:
			s.setMark(cause.variable(), needed)
			ok = false
		}
	}
	a.stack = a.stack[:from]
	return ok
}
