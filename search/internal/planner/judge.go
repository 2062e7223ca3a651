package planner

import "github.com/lambdalifter/lifter/sim"

// judge scores the steps of a window by what they mean for the whole plan.
type judge struct {
	mine      *mine
	lastVisit []int32 // by cell: the last step of the plan that enters it
	horizon   int32   // the step of the plan that ends the window
	price     int     // of a lambda
}

// learn takes note of the plan.
func (j *judge) learn(p plan) {
	if j.lastVisit == nil {
		j.lastVisit = make([]int32, j.mine.Size())
	}
	clear(j.lastVisit)
	at := j.mine.start
	for i, s := range p.steps {
		at = s.end(j.mine.Terrain, at)
		j.lastVisit[at] = int32(i + 1)
	}
}

// later reports whether the plan enters p after the window.
func (j *judge) later(p sim.Pos) bool { return j.lastVisit[p] > j.horizon }

// merit returns the points that steps are worth, for a robot that starts at p.
func (j *judge) merit(p sim.Pos, steps []step) int {
	merit := -len(steps)
	for _, s := range steps {
		switch p = s.end(j.mine.Terrain, p); {
		case s&tookLambda != 0 && j.later(p):
			merit += earlyWorth
		case s&tookLambda != 0:
			merit += j.price
		case s&tookRazor != 0 && j.mine.Bearded:
			merit += razorWorth
		case s&commandBits == shave:
			merit -= razorWorth
		case s&tookLift != 0:
			merit += j.mine.winBonus()
		}
	}
	return merit
}
