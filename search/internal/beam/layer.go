package beam

import (
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/sim"
)

var moves = [...]sim.Move{sim.Left, sim.Right, sim.Up, sim.Down, sim.Wait, sim.Shave}

// features are what ranking needs to know of a grid. A step updates them from its changes.
type features struct {
	goals      uint64 // hash of the lambdas and razors left
	rocks      uint64 // hash of rocks, beards, trampolines, and earth dug next to rocks
	errandDone bool
	jumps      uint32 // hash of the trampolines used
	content    int32  // the weighted sum of the cells
}

// state is a member of a layer.
type state struct {
	game sim.Snapshot
	features
	plan    *plan
	penalty int32 // from the last survey
	losses  int32 // lambdas cut off then, and one more if there can be no win
	guarded bool
	stale   int8  // steps since the first change that no survey has seen
	water   int32 // the level at the last survey
}

// candidate is a move out of a state. Only those chosen become states.
type candidate struct {
	hash, signature, goals uint64
	cost                   int32
	robot                  sim.Pos
	link                   link
	stage                  uint32 // the irreversible choices made
}

// link is a state's place in the trail of the pass, times 8, plus a move out of it.
type link uint32

const noLink = ^link(0)

func (l link) from() int      { return int(l >> 3) }
func (l link) move() sim.Move { return moves[l&7] }

// events are the kinds of change in a step that need more than new features.
type events uint8

const (
	goalsMoved events = 1 << iota
	wayChanged
)

// kind says how a cell counts in the features.
type kind struct {
	goals, rocks uint64
	events       events
}

var kinds = func() (table [32]kind) {
	for c := range table {
		switch cell := sim.Cell(c); {
		case cell == sim.Lambda, cell == sim.Razor:
			table[c] = kind{goals: 1, events: goalsMoved}
		case cell == sim.HigherOrderRock:
			table[c] = kind{rocks: 7, events: goalsMoved | wayChanged}
		case cell == sim.Rock:
			table[c] = kind{rocks: 3, events: wayChanged}
		case cell == sim.Beard:
			table[c] = kind{rocks: 5, events: wayChanged}
		case cell.IsTarget():
			table[c] = kind{goals: 3, events: goalsMoved | wayChanged}
		}
	}
	return table
}()

// after returns f as the last step of the game leaves it.
func (b *searcher) after(f features) (features, events) {
	var happened events
	for _, c := range b.g.Changes() {
		if c.Old <= sim.Earth && c.New == sim.Robot || c.Old == sim.Robot {
			if c.Old == sim.Earth && b.nearRock(c.Pos) {
				f.rocks += b.keys[c.Pos] * b.digKey
				f.content += b.digCost[c.Pos]
			}
			if c.Pos == b.errand && !f.errandDone {
				f.goals, f.errandDone = f.goals+b.salt, true
				happened |= goalsMoved
			}
			continue
		}
		was, is, key := &kinds[c.Old&31], &kinds[c.New&31], b.keys[c.Pos]
		f.goals += key * (is.goals - was.goals)
		f.rocks += key * (is.rocks - was.rocks)
		f.content += b.cellCost[c.New&31] - b.cellCost[c.Old&31]
		if c.New.IsRock() != c.Old.IsRock() {
			if c.New.IsRock() {
				f.content += b.rockCost[c.Pos]
			} else {
				f.content -= b.rockCost[c.Pos]
			}
		}
		if c.Old == sim.Lambda {
			f.content -= 2 * b.lure[c.Pos]
		} else if c.Old.IsTarget() {
			f.jumps += uint32(key)
		}
		happened |= was.events | is.events
	}
	return f, happened
}

// nearRock reports whether emptying p could help a rock to slide or be pushed.
func (b *searcher) nearRock(p sim.Pos) bool {
	g, up := b.g, p+b.m.Stride()
	return g.At(p-1).IsRock() || g.At(p+1).IsRock() || g.At(up-1).IsRock() || g.At(up+1).IsRock()
}

// advance turns the chosen candidates into the next layer and expands it. It
// reports whether the pass goes on.
func (b *searcher) advance() bool {
	b.choose()
	if len(b.candidates) == 0 || b.over() {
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
	b.release()
	b.layer, b.next = b.next, b.layer
	b.w.Spend(len(chosen))
	return true
}

// release gives back the plans of the current layer.
func (b *searcher) release() {
	for i := range b.layer {
		b.plans.release(b.layer[i].plan)
	}
}

// maxStale is how many steps a survey may wait for the rocks to come to rest.
const maxStale = 4

// settle fills in s for the game, which has just stepped from parent. The costly
// parts of the ranking, tour and survey, are done here for chosen states only, so
// a move's consequences reach the ranking one step late.
func (b *searcher) settle(s, parent *state) {
	g := b.g
	var happened events
	s.features, happened = b.after(parent.features)
	s.plan, s.penalty, s.losses, s.stale, s.water = parent.plan, parent.penalty, parent.losses, parent.stale, parent.water
	s.guarded = parent.guarded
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
		s.plan.Open(g.Robot(), b.lure)
	}
	s.plan.users++
	g.Save(&s.game)
	if happened&goalsMoved != 0 {
		b.splice(s)
	}
	if s.losses == 0 {
		if b.lastHope < b.step && int32(b.step)+s.plan.Estimate(g.Robot())*int32(b.weights.Of(heuristic.X6))/1000 < b.deadline {
			b.lastHope = b.step
		}
		if s.stale == 0 && g.Collected() > b.hope.collected && (s.guarded || !b.strict) {
			b.hope.collected, b.hope.link = g.Collected(), b.trail[len(b.trail)-1]
		}
	}
}

// survey renews the penalty of s, and takes what is cut off out of its tour.
func (b *searcher) survey(s *state) {
	g := b.g
	found := b.reach.Survey(g, s.plan.Goals())
	lost := b.m.Lambdas() - g.Collected()
	for _, p := range s.plan.Goals() {
		if c := g.At(p); p != b.errand && c != sim.Razor {
			lost--
		}
	}
	for _, p := range found.Lost {
		if c := g.At(p); p != b.errand && c != sim.Razor {
			lost++
		}
	}
	s.stale, s.water = 0, int32(g.WaterLevel())
	s.penalty = int32(lost)*b.lost + int32(found.Effort)*b.effort
	winnable := b.forWin && !found.LiftLost && (lost == 0 || g.At(b.m.Lift()) == sim.OpenLift)
	if winnable {
		s.penalty += int32(found.Exit) * b.exit
		if s.guarded = found.Exit == 0; b.strict && !s.guarded {
			s.penalty += b.noWin / 2
		}
	} else {
		s.penalty += b.noWin
		lost++
	}
	s.losses = int32(lost)
	if !s.plan.Skips(found.Lost, winnable) {
		if s.plan.users > 0 {
			s.plan = b.plans.copyOf(s.plan)
		}
		s.plan.Skip(g.Robot(), found.Lost, winnable)
	}
}

// expand adds a candidate for each move out of s, which the game is in and
// which is last in the trail.
func (b *searcher) expand(s *state) {
	g, from := b.g, link(len(b.trail)-1)<<3
	for i, move := range moves {
		if move == sim.Wait {
			if len(g.Loose()) == 0 && !b.m.Growing() {
				continue
			}
		} else if !g.Useful(move) {
			continue
		}
		g.Step(move)
		if g.Score() > b.best.score && !g.Outcome().Dead() {
			b.record(from|link(i), g.Score())
		}
		if g.Outcome() == sim.Playing {
			b.consider(s, from|link(i))
		}
		g.Undo()
	}
}

// consider ranks the state that the game has just stepped into from s.
func (b *searcher) consider(s *state, l link) {
	g := b.g
	f, _ := b.after(s.features)
	robot := g.Robot()
	signature := f.goals + f.rocks + b.keys[robot]*11 + uint64(g.Air()/3)<<40 + b.salt
	if b.seen.find(signature).count() >= b.revisits {
		return
	}
	hash := g.Hash()
	stage := f.jumps + uint32(s.losses)&b.lossMask
	if b.strict && s.guarded {
		stage += 1000
	}
	cost := s.plan.Estimate(robot) + s.penalty + f.content - int32(min(g.Razors(), maxRazors))*b.razor +
		int32(scramble(f.rocks+b.salt)>>48*b.noise>>16) + int32(scramble(hash+b.salt)>>62)
	b.candidates = append(b.candidates, candidate{hash, signature, f.goals, cost, robot, l, stage})
}

// maxRazors is how many razors are worth holding.
const maxRazors = 20

// plan is a tour that states share until their goals differ.
type plan struct {
	heuristic.Tour
	users int
}

// planPool recycles plans.
type planPool struct{ free []*plan }

func (p *planPool) get() *plan {
	n := len(p.free)
	if n == 0 {
		return new(plan)
	}
	fresh := p.free[n-1]
	p.free = p.free[:n-1]
	return fresh
}

func (p *planPool) copyOf(old *plan) *plan {
	fresh := p.get()
	fresh.CopyFrom(&old.Tour)
	return fresh
}

func (p *planPool) release(old *plan) {
	if old.users--; old.users == 0 {
		p.free = append(p.free, old)
	}
}
