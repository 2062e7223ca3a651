package beam

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/tree"
	"github.com/lambdalifter/lifter/sim"
)

// state is a member of a layer.
type state struct {
	game     sim.Snapshot
	features features
	survey   survey
	node     tree.Node
	tour     *sharedTour
}

// link is a state's index in its layer, and below it the index in job.Moves of a move out of it.
type link uint32

const moveBits = 3

func newLink(parent, move int) link { return link(parent<<moveBits | move) }
func (l link) parent() int          { return int(l >> moveBits) }
func (l link) move() sim.Move       { return job.Moves[l&(1<<moveBits-1)] }

// layers is the inner loop of a pass. It turns chosen candidates into states,
// and hands the moves out of those to the selector as the next candidates.
type layers struct {
	game     *sim.Game
	meter    *job.Meter
	tracker  *tracker
	surveyor *surveyor
	selector *selector
	trace    *baseTrace
	progress *progress

	current, next []state
	tours         tourPool
}

// begin makes the game's state the only one, and returns it. Its tour is yet to be planned.
func (l *layers) begin() *state {
	l.tours.release(l.current)
	l.current = slices.Grow(l.current[:0], 1)[:1]
	root := &l.current[0]
	root.features, root.node, root.tour = features{}, tree.Root, l.tours.get()
	l.game.Save(&root.game)
	return root
}

// advance makes the next layer of the chosen candidates, and expands it. The layer is cut short if the worker is stopped.
func (l *layers) advance(chosen []candidate) {
	l.next = slices.Grow(l.next[:0], len(chosen))[:len(chosen)]
	l.progress.step++
	for i := range chosen {
		s, parent, move := &l.next[i], &l.current[chosen[i].link.parent()], chosen[i].link.move()
		l.game.Restore(&parent.game)
		l.tracker.step(move)
		s.node = l.progress.moves.Add(parent.node, move)
		l.fill(s, parent)
		l.expand(s, i)
		if l.meter.Tick(ticksPerState + len(l.game.Cells())/bytesPerTick); !l.meter.Going() {
			l.next = l.next[:i+1]
			break
		}
	}
	l.tours.release(l.current)
	l.current, l.next = l.next, l.current
}

// maxStale is how many steps a survey may wait for the rocks to come to rest.
const maxStale = 4

// fill makes s the state of the game, which has just stepped from parent. The costly
// parts of the ranking, tour and survey, are done here for chosen states only, so
// a move's consequences reach the ranking one step late.
func (l *layers) fill(s, parent *state) {
	g := l.game
	s.features, s.survey, s.tour = parent.features, parent.survey, parent.tour
	happened := l.tracker.update(&s.features)
	if happened&goalsMoved != 0 {
		s.tour = l.tours.copyOf(parent.tour)
		s.tour.Follow(g)
		l.meter.Tick(len(s.tour.Goals()) / goalsPerTick)
	}
	if s.survey.stale > 0 || happened&wayChanged != 0 || int(s.survey.water) != g.WaterLevel() {
		if s.survey.stale++; s.survey.stale > maxStale || len(g.Loose()) == 0 {
			l.renewSurvey(s)
		}
	}
	s.tour.use(g.Robot())
	g.Save(&s.game)
	if happened&goalsMoved != 0 {
		l.trySplice(s)
	}
	if s.survey.losses == 0 {
		l.progress.noteWinnable(g, s)
	}
}

// renewSurvey surveys s, which the game is in, and takes what is cut off out of its tour.
func (l *layers) renewSurvey(s *state) {
	found, cutOff, winnable := l.surveyor.survey(s.tour.Goals())
	s.survey = found
	l.meter.Tick(l.surveyor.reach.Work() / wordsPerTick)
	if !s.tour.Skips(cutOff, winnable) {
		if s.tour.users > 0 {
			s.tour = l.tours.copyOf(s.tour)
		}
		s.tour.Skip(l.game.Robot(), cutOff, winnable)
		l.meter.Tick(len(s.tour.Goals()) * (1 + len(cutOff)/skipsPerTick))
	}
}

// spliceTries is how often the base's moves are tried from equally good states at one goal.
const spliceTries = 4

// trySplice tries the base's moves from s, which the game is in, if s is ahead of the base.
func (l *layers) trySplice(s *state) {
	g, best := l.game, l.progress.best.score
	if !l.trace.worthSplicing(g, s.features.goals, best) ||
		!l.selector.allow(l.tracker.keys[g.Robot()]*spliceKey+uint64(g.Score()), spliceTries) {
		return
	}
	if tail, score := l.trace.splice(l.tracker); score > best {
		l.progress.setBest(score, s.node, tail)
	}
	g.Restore(&s.game)
}

// expand adds a candidate for each move out of s, which the game is in and
// which has this index in its layer.
func (l *layers) expand(s *state, index int) {
	g := l.game
	for i, move := range job.Moves {
		if move == sim.Wait {
			if len(g.Loose()) == 0 && !g.Map().Growing() {
				continue
			}
		} else if !g.Useful(move) {
			continue
		}
		l.tracker.step(move)
		if g.Score() > l.progress.best.score {
			l.progress.setBest(g.Score(), s.node, job.Moves[i:i+1])
		}
		if g.Outcome() == sim.Playing {
			l.addCandidate(s, newLink(index, i))
		}
		g.Undo()
	}
}

const (
	maxRazors    = 20 // how many razors are worth holding
	airGrade     = 3  // steps of air that make two states differ
	airShift     = 40 // where in a signature the air is added
	tieBreakBits = 2  // of the random cost that orders equal candidates
)

// addCandidate ranks the state that the game has just stepped into from s.
func (l *layers) addCandidate(s *state, from link) {
	g, t, sel, f := l.game, l.tracker, l.selector, s.features
	t.update(&f)
	robot := g.Robot()
	place := f.goals + t.keys[robot]*robotKey + uint64(f.visited)
	signature := place + f.rocks + uint64(g.Air()/airGrade)<<airShift
	if sel.inPass.Get(signature) >= sel.caps.revisits {
		return
	}
	hash := g.Hash()
	tieBreak := int32(hash * sel.salt >> (64 - tieBreakBits))
	razors := int32(min(g.Razors(), maxRazors))
	cost := s.tour.Estimate(robot) + s.survey.penalty + f.content - razors*t.costs.razor + tieBreak
	stage := f.jumps + uint32(s.survey.losses)&sel.caps.lossMask
	if s.survey.exitBlocked {
		stage = ^stage
	}
	sel.candidates = append(sel.candidates, candidate{hash, signature, place, cost, robot, from, stage})
}
