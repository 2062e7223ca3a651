package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/astar"
	"github.com/lambdalifter/lifter/search/internal/beam"
	"github.com/lambdalifter/lifter/search/internal/custom"
	"github.com/lambdalifter/lifter/search/internal/greedy"
	"github.com/lambdalifter/lifter/search/internal/harvest"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/novelty"
	"github.com/lambdalifter/lifter/search/internal/planner"
	"github.com/lambdalifter/lifter/sim"
)

// Strategy chooses how Solve searches. It is one of the names below, or several
// with commas between them, which then take turns.
type Strategy string

// The strategies.
const (
	Auto    Strategy = "auto" // all that fit the mine
	Greedy  Strategy = "greedy"
	AStar   Strategy = "astar"
	Harvest Strategy = "harvest"
	Planner Strategy = "planner"
	Beam    Strategy = "beam"
	Novelty Strategy = "novelty"

	// Custom is what plays under Options.Evaluate. It cannot be chosen by name.
	Custom Strategy = "custom"
)

// entry is one row of the table of strategies.
type entry struct {
	name   Strategy
	fits   func(*job.Job) bool // nil is every mine
	start  func(j *job.Job, memory int64) job.Strategy
	memory int64 // its part, relative to the others'

	// trial is the nodes that it gets at once, if any.
	trial func(*job.Job) int64
	// waits reports whether it should leave all of the time to the others as yet.
	waits func(standing) bool
	// claim is its part of the time whether or not it gains, beyond the floor that all have.
	claim func(standing) int64
}

// table lists the strategies in the order of their turns.
var table = []entry{
	{name: Greedy, start: greedy.New, trial: func(*job.Job) int64 { return firstWalk }},
	{name: AStar, fits: fitsAStar, start: astar.New, memory: 4, trial: astar.Trial},
	{name: Harvest, fits: fitsHarvest, start: harvest.New, memory: 1, waits: harvestWaits, claim: harvestClaim},
	{name: Planner, start: startPlanner, memory: 2, claim: plannerClaim},
	{name: Beam, fits: fitsBeam, start: beam.New, memory: 4, claim: beamClaim},
	{name: Novelty, fits: fitsNovelty, start: novelty.New, memory: 1, claim: noveltyClaim},
}

// firstWalk is the nodes in which the greedy walk gives a first answer.
const firstWalk = 20_000

func fitsBeam(j *job.Job) bool    { return beam.Fits(j.Map, j.Memory/3) }
func fitsAStar(j *job.Job) bool   { return fitsBeam(j) || astar.EndsSoon(j) }
func fitsHarvest(j *job.Job) bool { return harvest.Fits(j.Map) }
func fitsNovelty(j *job.Job) bool { return novelty.Fits(j.Map) }

// standing is what a strategy's claim may depend on.
type standing struct {
	*job.Job
	winner   Strategy // the first that won, if any has
	chased   bool     // the water leaves time for few of the lambdas
	lastGain int64    // the job's nodes when the best route last improved
	earlier  int      // the best score when half of the work so far was done
}

// fullClaim is the claim of a strategy that suits the mine. The weights give claims in the same unit.
const fullClaim = 100

// largeness says how far the mine is one for the planner and not for the beam, from 0 to fullClaim.
func (s standing) largeness() int64 {
	const cellsPerLambda = 25 // slow the beam down as much as one
	bulk, even := float64(s.Map.Lambdas()+s.Map.Size()/cellsPerLambda), float64(s.Weights.Of(heuristic.TurnsBulk))
	ratio := even / bulk
	return int64(fullClaim / (1 + float64(ratio*ratio*ratio)))
}

func plannerClaim(s standing) int64 { return s.largeness() }
func beamClaim(s standing) int64    { return fullClaim - s.largeness() }

// harvestWaits lets the others build their first routes. The harvest's quick gains would
// otherwise take the time from a plan that scores nothing until it is whole.
func harvestWaits(s standing) bool {
	return !s.chased && s.TotalNodes() < 1000*int64(s.Weights.Of(heuristic.TurnsOpening))*int64(max(s.Workers/2, 1))
}

// harvestClaim goes by the part of the lambdas that the best route leaves. On a large mine in a fast flood it
// is greater than any other, for as long as the score rises.
func harvestClaim(s standing) int64 {
	if !s.chased {
		return leftoverClaim(s)
	}
	fresh := min(float64(2*s.lastGain+lastRound)/float64(s.TotalNodes()+1), 1)
	large := int64(float64(fresh*fresh) * float64(s.largeness()*int64(s.Weights.Of(heuristic.TurnsHarvest))/fullClaim))
	return max(large, leftoverClaim(s)*beamClaim(s)/fullClaim)
}

// leftoverClaim is small while the best route is still growing quickly.
func leftoverClaim(s standing) int64 {
	best := float64(max(s.Best().Score, 1))
	left := max(1-best/float64(max(min(s.Bound(), sim.AbortPoints*s.Map.Lambdas()), 1)), 0)
	part := float64(left*float64(max(s.earlier, 1))) / best
	return int64(float64(part*part) * float64(s.Weights.Of(heuristic.TurnsLeftover)))
}

// noveltyClaim holds while a win is wanting, and grows for as long as the others gain nothing. If the
// novelty search found the win, the mine is a puzzle, and they are unlikely to shorten the route.
func noveltyClaim(s standing) int64 {
	const beardsPart = 16       // it does not foresee their growth
	const slowStart = 4_000_000 // nodes of stalling that bring half of the claim; the beam has remedies to try first
	claim := beamClaim(s) * int64(s.Weights.Of(heuristic.TurnsNovelty)) / fullClaim
	if s.Map.Growing() {
		claim /= beardsPart
	}
	switch {
	case s.winner == Novelty:
		return 2 * claim
	case s.winner == "" && s.BoundAllowsAWin():
		stalled := s.TotalNodes() - s.lastGain
		return claim * stalled / (stalled + s.lastGain + slowStart)
	}
	return 0
}

// plannerRuns gives the planner the quotas by which it sizes its rounds. They grow as time goes by.
type plannerRuns struct {
	job     *job.Job
	planner job.Strategy
}

func startPlanner(j *job.Job, memory int64) job.Strategy {
	return plannerRuns{j, planner.New(j, memory)}
}

func (p plannerRuns) Run(int64) error {
	const least, most, perCell = 16_000, 512_000, 60
	grown := min(max(p.job.Nodes(), least), most) * int64(max(p.job.Workers/2, 1))
	return p.planner.Run(max(grown, perCell*int64(p.job.Map.Size())))
}

// names splits a list of strategies, and spells out Auto.
func (s Strategy) names() (names []Strategy, err error) {
	var all []Strategy
	for _, e := range table {
		all = append(all, e.name)
	}
	if s == "" {
		return all, nil
	}
	for word := range strings.SplitSeq(string(s), ",") {
		switch name := Strategy(strings.ToLower(strings.TrimSpace(word))); {
		case name == Auto:
			names = append(names, all...)
		case slices.Contains(all, name):
			names = append(names, name)
		default:
			return nil, fmt.Errorf("unknown strategy %.40q; choose auto, or any of %s", word, strings.Trim(fmt.Sprint(all), "[]"))
		}
	}
	return names, nil
}

// entries returns the chosen strategies that fit the job's mine. If none does, those that fit play instead.
func (o Options) entries(j *job.Job) []entry {
	if newEvaluator := o.evaluator(); newEvaluator != nil {
		start := func(j *job.Job, memory int64) job.Strategy { return custom.New(j, memory, newEvaluator) }
		return []entry{{name: Custom, start: start, memory: 1}}
	}
	names, _ := o.Strategy.names() // they have been validated
	fitting := slices.DeleteFunc(slices.Clone(table), func(e entry) bool { return e.fits != nil && !e.fits(j) })
	if !slices.ContainsFunc(fitting, func(e entry) bool { return slices.Contains(names, e.name) }) {
		return fitting
	}
	if slices.Contains(names, AStar) { // it may take long to find any route
		names = append(names, Greedy)
	}
	return slices.DeleteFunc(fitting, func(e entry) bool { return !slices.Contains(names, e.name) })
}
