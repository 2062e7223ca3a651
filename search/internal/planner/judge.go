package planner

import "github.com/lambdalifter/lifter/sim"

// judge scores the steps of a window by what they mean for the whole plan.
type judge struct {
	lastVisit []int32 // by cell: the last step of the plan that enters it
	horizon   int32   // the step of the plan that ends the window
	price     int     // of a lambda
	merit     []int   // after each step of the window
	start     int     // the length of the trail before the window
}

// later reports whether the plan enters p after the window.
func (j *judge) later(p sim.Pos) bool { return j.lastVisit[p] > j.horizon }

// note scores the step that the runner has just added to its trail.
func (j *judge) note(r *runner, s step) {
	j.merit = j.merit[:len(r.trail)-j.start]
	merit := j.merit[len(j.merit)-1] - 1
	switch {
	case s&tookLambda != 0 && !j.later(r.g.Robot()):
		merit += j.price
	case s&tookRazor != 0 && r.bearded:
		merit += razorWorth
	case s&commandBits == shave:
		merit -= razorWorth
	case s&tookLift != 0:
		merit += (sim.WinPoints - sim.AbortPoints) * r.Lambdas()
	}
	j.merit = append(j.merit, merit)
}
