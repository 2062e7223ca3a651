package planner

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// reviser tries small changes at the head of a window.
type reviser struct {
	window *window
	rng    *rand.Rand
	deep   bool // it is hunting strays, and may search long for one

	// The change being drafted.
	draft  []leg
	effort effort // for the first leg
	slack  int    // steps by which the draft may at best be longer than the window, and still be worth playing
}

// mutation changes the first n legs of the draft. The legs after those show that the plan goes on.
type mutation func(r *reviser, n int)

// Mutations are drawn from these lists, so one that is listed twice comes twice as often.
var (
	plainMutations = []mutation{reverseLegs, moveLegsBack, moveLegsForward, shuffleLegs, rerouteLegs, dropLegs}
	strayMutations = slices.Concat(plainMutations, []mutation{
		searchForStray, fetchStrayFirst, fetchStrayFirst, weaveStrayIn, weaveStrayIn, weaveStrayIn,
	})
)

// shuffle tries a few changes, and more if there are strays near.
// It reports whether it made one, and whether the window can be played at all.
func (r *reviser) shuffle() (improved, ok bool) {
	r.deep = false
	return r.try(plainTries, strayTries)
}

// hunt is shuffle only near strays, and much harder.
func (r *reviser) hunt(stepsPerStray int) (improved, ok bool) {
	w := r.window
	w.judge.horizon -= int32(w.leastSteps(w.legs))
	w.findStrays(w.from)
	w.judge.horizon = int32(w.ahead.steps)
	if len(w.strays) == 0 {
		return false, true
	}
	r.deep = true
	// Walking from stray to stray should not cost more than hunting them.
	return r.try(0, huntTries+min(stepsPerStray/stepsPerTry, 40*huntTries))
}

func (r *reviser) try(tries, perStray int) (improved, ok bool) {
	const straysCounted = 2
	w := r.window
	if !w.measure() {
		return false, false
	}
	for tries += perStray * min(len(w.strays), straysCounted); tries > 0 && w.trail.meter.Going() && len(w.legs) > 0; tries-- {
		if !r.mutate() {
			continue
		}
		// Near a stray even a change that gains nothing is taken, since the next may then succeed.
		if w.play(r.draft, r.effort, 0, w.merit) && w.offCourse() == 0 && (w.gain() > 0 || w.gain() == 0 && len(w.strays) > 0) {
			improved = true
			w.adopt()
		} else {
			w.discard()
		}
	}
	return improved, true
}

// mutate drafts a change, and reports whether it is worth playing.
func (r *reviser) mutate() bool {
	const unchangedLegs, slackNearStray = 2, 8
	w, mutations := r.window, plainMutations
	r.draft, r.effort, r.slack = append(r.draft[:0], w.legs...), w.trail.mine.tune.quick, 0
	if len(w.strays) > 0 {
		mutations, r.slack = strayMutations, slackNearStray
	}
	mutations[r.rng.IntN(len(mutations))](r, 1+r.rng.IntN(max(len(r.draft)-unchangedLegs, 1)))
	return w.leastSteps(r.draft) <= w.leastSteps(w.legs)+r.slack
}

// The most legs that a mutation moves, shuffles, or changes around a stray.
const (
	movedLegs    = 3
	shuffledLegs = 4
	wovenLegs    = 6
)

func reverseLegs(r *reviser, n int) { slices.Reverse(r.draft[:n]) }

func moveLegsBack(r *reviser, n int) { rotate(r.draft[:n], min(1+r.rng.IntN(movedLegs), n)) }

func moveLegsForward(r *reviser, n int) { rotate(r.draft[:n], n-min(1+r.rng.IntN(movedLegs), n)) }

// rotate moves the first k legs to the end.
func rotate(legs []leg, k int) {
	slices.Reverse(legs[:k])
	slices.Reverse(legs[k:])
	slices.Reverse(legs)
}

func shuffleLegs(r *reviser, n int) {
	d := r.draft
	r.rng.Shuffle(min(n, shuffledLegs), func(a, b int) { d[a], d[b] = d[b], d[a] })
}

// rerouteLegs looks for other ways to the same goals.
func rerouteLegs(r *reviser, n int) {
	for i := range min(n, 1+r.rng.IntN(movedLegs)) {
		r.draft[i].steps = nil
	}
	r.effort.noise, r.slack = unit, r.slack-1
}

// dropLegs gives up lambdas that cost more than they score.
func dropLegs(r *reviser, n int) {
	r.draft, r.slack = slices.Delete(r.draft, 0, n), -n*r.window.judge.price
}

func (r *reviser) insertStray(at int) {
	w := r.window
	r.draft, r.slack = slices.Insert(r.draft, at, leg{goal: w.strays[r.rng.IntN(len(w.strays))]}), w.judge.price
}

func fetchStrayFirst(r *reviser, _ int) {
	r.insertStray(0)
	r.effort.noise = unit
}

// searchForStray is fetchStrayFirst with a search that in a hunt is twice as deep half as often.
func searchForStray(r *reviser, n int) {
	const deepest, mostDigs = 7, 3
	fetchStrayFirst(r, n)
	if e := &r.effort; r.deep {
		depth := min(bits.TrailingZeros32(r.rng.Uint32()), deepest)
		e.states, e.crowd = e.states<<depth, e.crowd<<r.rng.IntN(depth/2+1)
		e.digs, e.noise = r.rng.IntN(mostDigs+1), r.rng.IntN(unit/4)
	}
}

// weaveStrayIn fetches a stray after some of the legs have gone another way.
func weaveStrayIn(r *reviser, n int) {
	n = min(n, wovenLegs)
	r.insertStray(r.rng.IntN(n + 1))
	d, a, b := r.draft, r.rng.IntN(n+1), r.rng.IntN(n+1)
	d[a], d[b] = d[b], d[a]
	d[0].steps, r.effort.noise = nil, 2*unit
}
