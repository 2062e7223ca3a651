package beam

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// state is a member of a layer.
type state struct {
	game sim.Snapshot
	features
	outlook
	plan *plan
}

// outlook is what the last survey made of a state or of an ancestor.
type outlook struct {
	penalty int32
	losses  int32 // lambdas cut off, and one more if there can be no win
	water   int32 // the level at the time
	stale   int8  // steps since the first change that it has not seen
	exposed bool  // a strict pass found something in front of the lift
}

// candidate is a move out of a state. Only those chosen become states.
type candidate struct {
	hash      uint64
	signature uint64 // cell, goals and rocks
	place     uint64 // cell and goals
	cost      int32
	robot     sim.Pos
	link      link
	stage     uint32 // the choices made that cannot be taken back
}

// link is a state's place in the trail of the pass, times 8, plus a move out of it.
type link uint32

const noLink = ^link(0)

func (l link) from() int      { return int(l >> 3) }
func (l link) move() sim.Move { return job.Moves[l&7] }

// advance turns the best candidates into the next layer and expands it. It
// reports whether the pass goes on.
func (b *searcher) advance() bool {
	b.choose()
	if b.over() {
		return false
	}
	chosen := b.candidates
	b.candidates, b.sorted = b.sorted[:0], chosen
	b.next = slices.Grow(b.next[:0], len(chosen))[:len(chosen)]
	first := len(b.trail) - len(b.layer)
	b.step++
	for i := range chosen {
		l := chosen[i].link
		parent := &b.layer[l.from()-first]
		b.g.Restore(&parent.game)
		b.g.Step(l.move())
		b.trail = append(b.trail, l)
		b.settle(&b.next[i], parent)
		b.expand(&b.next[i])
	}
	b.plans.release(b.layer)
	b.layer, b.next = b.next, b.layer
	b.w.Expand(len(chosen))
	return true
}

// maxStale is how many steps a survey may wait for the rocks to come to rest.
const maxStale = 4

// settle fills in s for the game, which has just stepped from parent. The costly
// parts of the ranking, tour and survey, are done here for chosen states only, so
// a move's consequences reach the ranking one step late.
func (b *searcher) settle(s, parent *state) {
	g := b.g
	s.features, s.outlook, s.plan = parent.features, parent.outlook, parent.plan
	happened := b.update(&s.features)
	if happened&goalsMoved != 0 {
		s.plan = b.plans.copyOf(parent.plan)
		s.plan.Follow(g)
	}
	if s.stale > 0 || happened&wayChanged != 0 || int(s.water) != g.WaterLevel() {
		if s.stale++; s.stale > maxStale || len(g.Loose()) == 0 {
			b.survey(s)
		}
	}
	if s.plan.users == 0 {
		s.plan.Open(g.Robot())
	}
	s.plan.users++
	g.Save(&s.game)
	if happened&goalsMoved != 0 {
		b.splice(s)
	}
	if s.losses == 0 {
		b.noteHope(s)
	}
}

// survey renews the outlook of s, and takes what is cut off out of its tour.
func (b *searcher) survey(s *state) {
	g := b.g
	found := b.reach.Survey(g, s.plan.Goals())
	lost := b.m.Lambdas() - g.Collected() - b.lambdasAmong(s.plan.Goals()) + b.lambdasAmong(found.Lost)
	s.outlook = outlook{penalty: int32(lost) * b.lost, losses: int32(lost), water: int32(g.WaterLevel())}
	winnable := b.forWin && !found.LiftLost && (lost == 0 || g.At(b.m.Lift()) == sim.OpenLift)
	if winnable {
		s.penalty += int32(found.Exit) * b.exit
		if s.exposed = b.strict && found.Exit > 0; s.exposed {
			s.penalty += b.noWin / 2
		}
	} else {
		s.penalty += b.noWin
		s.losses++
	}
	if !s.plan.Skips(found.Lost, winnable) {
		if s.plan.users > 0 {
			s.plan = b.plans.copyOf(s.plan)
		}
		s.plan.Skip(g.Robot(), found.Lost, winnable)
	}
}

// lambdasAmong counts the goals that are neither razors nor errands.
func (b *searcher) lambdasAmong(goals []sim.Pos) int {
	n := 0
	for _, p := range goals {
		if c := b.g.At(p); c == sim.Lambda || c == sim.HigherOrderRock {
			n++
		}
	}
	return n
}

// expand adds a candidate for each move out of s, which the game is in and
// which is last in the trail.
func (b *searcher) expand(s *state) {
	g, from := b.g, link(len(b.trail)-1)<<3
	for i, move := range job.Moves {
		if move == sim.Wait {
			if len(g.Loose()) == 0 && !b.m.Growing() {
				continue
			}
		} else if !g.Useful(move) {
			continue
		}
		g.Step(move)
		if g.Score() > b.best.score {
			b.record(from|link(i), g.Score())
		}
		if g.Outcome() == sim.Playing {
			b.consider(s, from|link(i))
		}
		g.Undo()
	}
}

const (
	maxRazors = 20 // how many razors are worth holding
	airGrade  = 3  // steps of air that make two states differ
)

// consider ranks the state that the game has just stepped into from s.
func (b *searcher) consider(s *state, l link) {
	g, f := b.g, s.features
	b.update(&f)
	robot := g.Robot()
	place := f.goals + b.keys[robot]*robotKey + uint64(f.done)
	signature := place + f.rocks + uint64(g.Air()/airGrade)<<40 + b.salt
	if b.seen.find(signature).count() >= b.revisits {
		return
	}
	hash := g.Hash()
	tieBreak := int32(scramble(hash+b.salt) >> 62)
	cost := s.plan.Estimate(robot) + s.penalty + f.content - int32(min(g.Razors(), maxRazors))*b.razor + tieBreak
	stage := f.jumps + uint32(s.losses)&b.lossMask
	if s.exposed {
		stage = ^stage
	}
	b.candidates = append(b.candidates, candidate{hash, signature, place, cost, robot, l, stage})
}

// noteHope records that s, which the game is in, could still win.
func (b *searcher) noteHope(s *state) {
	// A tour is rarely more than two thirds too long.
	if b.hope.step < b.step && b.step+int(s.plan.Estimate(b.g.Robot()))*6/(10*heuristic.StepCost) < b.deadline {
		b.hope.step = b.step
	}
	if s.stale == 0 && !s.exposed && b.g.Collected() > b.hope.collected {
		b.hope.collected, b.hope.link = b.g.Collected(), b.trail[len(b.trail)-1]
	}
}
