package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// step is one command together with what it achieved. A list of steps tells
// where the robot went without being played, at one byte a step.
type step uint8

// The commands are numbered as in job.Moves.
const (
	wait  = step(grid.Directions)
	shave = wait + 1

	commandBits step = 7
	tookLambda  step = 8
	tookRazor   step = 16
	tookLift    step = 32
	jumped      step = 64
	fenced      step = 128 // it was played with the fence up
	endsLeg          = tookLambda | tookRazor | tookLift
)

// stepOf returns the step for a move that is not Stop.
func stepOf(move sim.Move) step { return step(slices.Index(job.Moves[:], move)) }

func (s step) move() sim.Move { return job.Moves[s&commandBits] }

// aim returns the cell that a robot at p tries to enter, or p.
func (s step) aim(t *grid.Terrain, p sim.Pos) sim.Pos {
	if s &= commandBits; s < wait {
		return p + t.Offsets[s]
	}
	return p
}

// end returns where s takes a robot that is at p.
func (s step) end(t *grid.Terrain, p sim.Pos) sim.Pos {
	if p = s.aim(t, p); s&jumped != 0 {
		return t.Target(t.At(p))
	}
	return p
}

// plan is a whole route from the job's start. Once made it never changes, so workers may share it.
type plan struct {
	steps   []step
	gain    int // over the score at the start
	lambdas int
}

// worth returns the gain with a premium on each lambda. While a win is in
// sight, the last lambdas are worth more than they score.
func (p plan) worth(premium int) int64 { return int64(p.gain) + int64(premium)*int64(p.lambdas) }

// promise compares plans that are yet to be polished. Polishing adds less to one
// that must keep the beards in.
func (p plan) promise() int {
	const handicap = 30 // one part in so many
	if len(p.steps) > 0 && p.steps[len(p.steps)/2]&fenced != 0 {
		return p.gain - p.gain/handicap
	}
	return p.gain
}

// bestPrefix returns the beginning of steps that is worth the most, to a robot that holds so many lambdas before them.
func bestPrefix(steps []step, held, premium int) plan {
	var best plan
	lambdas := 0
	for i, s := range steps {
		if s&(tookLambda|tookLift) == 0 {
			continue
		}
		bonus := (sim.WinPoints - sim.AbortPoints) * (held + lambdas)
		if s&tookLambda != 0 {
			bonus, lambdas = 0, lambdas+1
		}
		if p := (plan{steps[:i+1], sim.AbortPoints*lambdas + bonus - (i + 1), lambdas}); p.worth(premium) > best.worth(premium) {
			best = p
		}
	}
	return best
}

func (p plan) won() bool { return len(p.steps) > 0 && p.steps[len(p.steps)-1]&tookLift != 0 }

// leg is the walk to one lambda, higher-order rock, razor or lift.
type leg struct {
	goal  sim.Pos
	from  sim.Pos // where steps begin
	steps []step  // a way that has worked before, if any
}

// cursor is a place between two legs of a list of steps.
type cursor struct {
	rest    []step
	robot   sim.Pos
	steps   int // taken so far
	lambdas int // collected so far
}

func (c *cursor) done() bool { return len(c.rest) == 0 }

// next returns the leg at the cursor and moves past it.
func (c *cursor) next(t *grid.Terrain) leg {
	l := leg{from: c.robot}
	n := 0
	for _, s := range c.rest {
		n++
		c.robot = s.end(t, c.robot)
		if s&endsLeg != 0 {
			if s&tookLambda != 0 {
				c.lambdas++
			}
			break
		}
	}
	l.goal, l.steps = c.robot, c.rest[:n]
	c.rest, c.steps = c.rest[n:], c.steps+n
	return l
}

// skipTo moves on to the first place that is at least so many steps from the beginning.
func (c *cursor) skipTo(t *grid.Terrain, steps int) {
	for c.steps < steps && !c.done() {
		c.next(t)
	}
}

// appendLegs cuts steps, which begin at from, into legs.
func appendLegs(legs []leg, t *grid.Terrain, from sim.Pos, steps []step) []leg {
	for c := (cursor{rest: steps, robot: from}); !c.done(); {
		legs = append(legs, c.next(t))
	}
	return legs
}

// fenced reports whether the leg was played with the fence up.
func (l leg) fenced() bool { return len(l.steps) > 0 && l.steps[len(l.steps)-1]&fenced != 0 }
