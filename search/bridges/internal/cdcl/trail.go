package cdcl

// A lit is a statement about one link: that it has at least one bridge, that it
// has two, or the negation of either. From the top, its bits are the link, the
// count less one, and the sign.
type lit int32

const varsPerLink = 2

func atLeast(link int32, count int8) lit { return lit(link<<2 | int32(count-1)<<1) }

func (l lit) not() lit        { return l ^ 1 }
func (l lit) negative() bool  { return l&1 != 0 }
func (l lit) variable() int32 { return int32(l >> 1) }
func (l lit) link() int32     { return int32(l >> 2) }

// twin is the statement of the same sign about the link's other variable.
func (l lit) twin() lit { return l ^ 2 }

// The statements about a link's first bridge, as the low bits of a lit.
const (
	someBridge lit = iota
	noBridge
)

func (l lit) kind() lit { return l & 3 }

// strong reports whether l fixes its link's count, and so implies its twin.
func (l lit) strong() bool { return (l^l>>1)&1 != 0 }

type truth int8

const (
	unknown truth = iota
	yes
	no
)

// A cause is the kind of rule that set a variable.
type cause uint8

const (
	decided  cause = iota // or given
	byLit                 // ref is a false literal, the other half of a binary clause
	byIsland              // ref is the island
	byClause              // ref is the clause
)

// A reason holds enough to rebuild, if a conflict asks, the clause that set a variable.
type reason struct {
	ref   int32
	cause cause
	slots slots // for byIsland: what had been set to the opposite value
}

type variable struct {
	reason
	level  int32
	mark   mark
	saved  uint8 // the sign it last had
	likely uint8 // the sign that belief propagation expects
}

func (s *Solver) level(l lit) int32 { return s.vars[l.variable()].level }

// assign makes l true, and with it whatever l says about the link's other variable.
func (s *Solver) assign(l lit, why reason) {
	s.push(l, why)
	if l.strong() && s.value[l.twin()] == unknown {
		s.push(l.twin(), reason{ref: int32(l.not()), cause: byLit})
	}
}

func (s *Solver) push(l lit, why reason) {
	s.value[l], s.value[l.not()] = yes, no
	v := &s.vars[l.variable()]
	v.reason, v.level = why, int32(len(s.levels))
	s.trail = append(s.trail, l)
	s.toggle(l)
}

// backtrack undoes everything above a decision level.
func (s *Solver) backtrack(level int) {
	if level >= len(s.levels) {
		return
	}
	keep := int(s.levels[level])
	for _, l := range s.trail[keep:] {
		s.value[l], s.value[l.not()] = unknown, unknown
		s.vars[l.variable()].saved = uint8(l & 1)
		s.toggle(l)
		s.order.insert(l.variable())
	}
	s.trail, s.levels = s.trail[:keep], s.levels[:level]
	s.head, s.reach.head = keep, keep
}

// propagate applies the islands' numbers, the crossings and the learned clauses
// until nothing more follows. It returns false after setting s.conflict.
func (s *Solver) propagate() bool {
	for s.head < len(s.trail) {
		l := s.trail[s.head]
		s.head++
		if l.kind() == someBridge && !s.forbidCrossings(l) {
			return false
		}
		ends := &s.ends[l.link()]
		if !s.balance(ends[0].island) || !s.balance(ends[1].island) {
			return false
		}
		if len(s.clauses.watches[l.not()]) > 0 && !s.visitWatches(l.not()) {
			return false
		}
	}
	return true
}

func (s *Solver) forbidCrossings(built lit) bool {
	for _, link := range s.g.Links[built.link()].Crosses {
		switch empty := atLeast(link, 1).not(); s.value[empty] {
		case unknown:
			s.assign(empty, reason{ref: int32(built.not()), cause: byLit})
		case no:
			s.conflict = append(s.conflict[:0], built.not(), empty)
			return false
		}
	}
	return true
}
