package planner

import "github.com/lambdalifter/lifter/sim"

// step is one command together with what it achieved. A list of steps tells
// where the robot went without being played, at one byte a step.
type step uint8

const (
	left step = iota
	right
	down
	up
	wait
	shave

	commandBits step = 7
	tookLambda  step = 8
	tookRazor   step = 16
	tookLift    step = 32
	jumped      step = 64
	endsLeg          = tookLambda | tookRazor | tookLift
)

var commands = [commandBits + 1]sim.Move{sim.Left, sim.Right, sim.Down, sim.Up, sim.Wait, sim.Shave}

func (s step) move() sim.Move { return commands[s&commandBits] }

// plan is a whole route from the start of the game. Once made it never changes,
// so workers may share it.
type plan struct {
	steps   []step
	score   int
	lambdas int
}

// worth returns the score with a premium on each lambda. While a win is in
// sight, the last lambdas are worth more than they score.
func (p plan) worth(premium int) int64 { return int64(p.score) + int64(premium)*int64(p.lambdas) }

// bestPrefix returns the beginning of steps that is worth the most.
func bestPrefix(steps []step, premium int) plan {
	var best plan
	lambdas := 0
	for i, s := range steps {
		if s&(tookLambda|tookLift) == 0 {
			continue
		}
		points := sim.WinPoints
		if s&tookLambda != 0 {
			points = sim.AbortPoints
			lambdas++
		}
		if p := (plan{steps[:i+1], points*lambdas - (i + 1), lambdas}); p.worth(premium) > best.worth(premium) {
			best = p
		}
	}
	return best
}

func (p plan) won() bool { return len(p.steps) > 0 && p.steps[len(p.steps)-1]&tookLift != 0 }

// leg is an errand: to fetch the lambda, higher-order rock, razor or lift at goal.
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
func (c *cursor) next(t *terrain) leg {
	l := leg{from: c.robot}
	n := 0
	for _, s := range c.rest {
		n++
		c.robot = t.after(c.robot, s)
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

// appendLegs cuts steps, which begin at from, into legs.
func appendLegs(legs []leg, t *terrain, from sim.Pos, steps []step) []leg {
	for c := (cursor{rest: steps, robot: from}); !c.done(); {
		legs = append(legs, c.next(t))
	}
	return legs
}
