// Package heuristic judges states of a mine without playing them out: what the
// robot can still reach, how far things are, and a score that no route can beat.
// It also holds the one table of weights that steers the search. Everything is
// computed in integers, so that a search gives the same route on every machine.
package heuristic

import (
	"fmt"
	"slices"
	"strings"
)

// StepCost is the cost of one step, in the unit of the weights.
const StepCost = 10

// Weight names one row of the table of weights. Its number may change between
// releases; files and flags use Param.Name.
type Weight int

// Param describes one weight.
type Param struct {
	Name              string
	Default, Min, Max int
	Doc               string
}

var table []Param

func define(name string, value, least, most int, doc string) Weight {
	table = append(table, Param{name, value, least, most, doc})
	return Weight(len(table) - 1)
}

// The table of weights. Costs and gains are in tenths of a step. A beam pass
// draws most of them at random around these values, so that passes differ.
var (
	Reward    = define("reward", 15, 0, 200, "gain for each lambda collected")
	Lost      = define("lost", 500, 0, 1500, "cost of each lambda that is cut off")
	NoWin     = define("no_win", 150, 0, 500, "cost of a win being out of reach, for each lambda of the mine")
	Exit      = define("exit", 40, 0, 400, "cost of each layer of rock or beard in front of the lift")
	Threat    = define("threat", 80, 0, 400, "cost of each rock above and near the lift, once routes have found it blocked")
	Unbroken  = define("unbroken", 40, 0, 200, "cost of each higher-order rock still whole")
	Razor     = define("razor", 25, 0, 300, "gain for each razor held")
	Beard     = define("beard", 4, 0, 50, "cost of each cell of beard")
	BeardRoom = define("beard_room", 10, 0, 100, "cost of each empty cell that beards can grow into, while there is no win")
	Imitation = define("imitation", 15, 0, 100, "cost of each rock, or earth by a rock, unlike the end of the route being improved")
	RockToll  = define("rock_toll", 3, 0, 20, "steps added to a distance for each rock on the way")
	Jitter    = define("jitter", 40, 0, 200, "random cost of each edge while the lambdas are put in order")
	Width     = define("width", 100, 1, 2000, "states in a layer of the first beam passes")
	CellShare = define("cell_share", 12, 1, 100, "percentage of a layer that may stand on one cell")
	Variants  = define("variants", 5, 1, 60, "states of a layer that may share a cell and a set of lambdas")
	Revisits  = define("revisits", 3, 1, 16, "states of a pass that may share a cell, lambdas and rocks")
	Fresh     = define("fresh", 12, 0, 100, "percentage of passes that start from nothing")
	Elitism   = define("elitism", 25, 0, 100, "percentage of the other passes that work on the best route of all")
	Sparse    = define("sparse", 25, 0, 100, "percentage of passes that keep only a state or two on each cell, while there is no win")
	Plain     = define("plain", 60, 0, 100, "percentage of passes that count little but steps, once there is a win")
	Errands   = define("errands", 30, 0, 100, "percentage of choices of a first goal that pick a place to dig or shave")
	Episode   = define("episode", 20, 1, 200, "full passes without a gain before a worker starts afresh")
	Patience  = define("patience", 50, 10, 300, "steps without progress before a pass ends")
)

// The weights of the novelty search. A pass draws its own around them too.
var (
	NoveltyWidth    = define("novelty_width", 6, 1, 60, "states that the novelty search expands in a layer")
	NoveltyPolish   = define("novelty_polish", 6, 1, 30, "times as many, once there is a win")
	NoveltyPatience = define("novelty_patience", 80, 10, 400, "steps without a gain before its pass ends")
	NoveltyFresh    = define("novelty_fresh", 12, 0, 100, "percentage of its passes that start from nothing")
	NoveltyElitism  = define("novelty_elitism", 6, 0, 100, "percentage that leave the best route, while that is no win")
	NoveltyDigs     = define("novelty_digs", 50, 0, 100, "percentage of the others that leave a rare dig, and not the archive")
	NoveltyGuided   = define("novelty_guided", 50, 0, 100, "percentage that are rewarded for repeating the deeds of the route that they leave")
)

// The weights of the planner for large mines.
var (
	PlannerStates  = define("planner_states", 400, 50, 4000, "states that the planner tries for one leg")
	PlannerBurial  = define("planner_burial", 100, 0, 1000, "cost to a leg of each lambda that it buries")
	PlannerGate    = define("planner_gate", 18, 0, 30, "steps added to a tour at each side of a rock that would block a corridor")
	PlannerBand    = define("planner_band", 40, 8, 200, "rows toured at a time where water rises or beards grow")
	PlannerKicks   = define("planner_kicks", 3, 0, 100, "random changes tried on a first tour, for every ten lambdas")
	PlannerWindow  = define("planner_window", 8, 3, 30, "legs in the shortest window that is polished")
	PlannerLife    = define("planner_life", 1000, 50, 10000, "nodes of polishing, for each step, after which a route that stalls is built anew")
	PlannerHunt    = define("planner_hunt", 1500, 0, 20000, "thousands of nodes spent on hunting for a win after the last stray was found")
	PlannerDives   = define("planner_dives", 10, 1, 200, "changes tried on the first dives, for each lambda")
	PlannerRegrow  = define("planner_regrow", 15, 0, 100, "percentage of the lambdas that a route must miss to be cut and grown again")
	PlannerPremium = define("planner_premium", 100, 0, 1000, "points added to each lambda while a win is in sight")
)

// The weights of the planner's tours among rocks, and of the beam that they guide.
var (
	PlannerPush   = define("planner_push", 5, 0, 25, "steps added to a tour at each side of a rock that it pushes")
	GuideWidth    = define("guide_width", 16, 1, 300, "states in a layer of the first guided beams")
	GuideWidening = define("guide_widening", 16, 2, 200, "nodes spent on each step of a route for which that beam gains a state")
	GuideBurial   = define("guide_burial", 80, 0, 1000, "cost to the guided beam of each lambda that it buries")
	GuideEarly    = define("guide_early", 15, 0, 100, "gain to it for a lambda that the route would have taken later")
	GuideObstacle = define("guide_obstacle", 10, 0, 200, "cost to it of a rock that lands where the route passes later")
)

// The weights of the harvest on mines where most lambdas cannot be had.
var (
	HarvestNearest  = define("harvest_nearest", 10, 0, 100, "cost to the harvest of each step to the nearest lambda, in hundredths of a lambda")
	HarvestWidening = define("harvest_widening", 30, 2, 300, "nodes spent on each step of a game for which its beam gains a state")
	HarvestPatience = define("harvest_patience", 150, 20, 2000, "steps without a better score before its run ends")
	HarvestDepth    = define("harvest_depth", 10, 0, 25, "thousandths of a lambda's worth that it loses for each row above the water")
	HarvestMargin   = define("harvest_margin", 30, 0, 400, "steps that the harvest tries to stay ahead of the water")
	HarvestHaste    = define("harvest_haste", 15, 0, 400, "cost of each step by which it does not, in thousandths of a lambda")
)

// The weights of the rule for turns. Strategies share the time in proportion to their
// claims, and one that suits the mine claims 100.
var (
	TurnsFloor    = define("turns_floor", 2, 1, 50, "claim on the time that every strategy has")
	TurnsMerit    = define("turns_merit", 200, 0, 2000, "claim that is shared between the strategies that have lately gained")
	TurnsBulk     = define("turns_bulk", 350, 50, 2000, "lambdas, and one for every 25 cells, at which the planner claims as much as the beam")
	TurnsHarvest  = define("turns_harvest", 1000, 0, 4000, "claim of the harvest on a fast flood, in percent of the planner's")
	TurnsLeftover = define("turns_leftover", 150, 0, 2000, "claim of the harvest elsewhere, if the best route leaves nearly all the lambdas")
	TurnsOpening  = define("turns_opening", 1200, 0, 20000, "thousands of nodes before it has that claim")
	TurnsNovelty  = define("turns_novelty", 300, 0, 2000, "claim of the novelty search while a win is wanting and nothing gains, in percent of the beam's")
	TurnsProof    = define("turns_proof", 2000, 0, 4000, "claim of A* while a proof is in reach")
	TurnsPatience = define("turns_patience", 50, 0, 500, "a proof is in reach if it needs at most so many times the work since the last gain")
)

// maxWeights is the room in Weights, which is an array so that it copies and compares as a value.
const maxWeights = 96

// Table lists every weight.
func Table() []Param { return slices.Clone(table) }

// Weights is a value for every weight, each within its range. The zero value holds the defaults.
type Weights struct{ offsets [maxWeights]int32 }

// DefaultWeights returns the defaults of the table.
func DefaultWeights() Weights { return Weights{} }

// Of returns the value of one weight.
func (w *Weights) Of(id Weight) int { return table[id].Default + int(w.offsets[id]) }

// Get returns the value of the named weight, and whether there is one.
func (w Weights) Get(name string) (int, bool) {
	id, ok := lookUp(name)
	if !ok {
		return 0, false
	}
	return w.Of(id), true
}

// Set changes the named weight. An unknown name or a value out of range is an error.
func (w *Weights) Set(name string, value int) error {
	id, ok := lookUp(name)
	if !ok {
		var names []string
		for _, p := range table {
			names = append(names, p.Name)
		}
		return fmt.Errorf("unknown weight %.40q; the weights are %s", name, strings.Join(names, ", "))
	}
	p := table[id]
	if value < p.Min || value > p.Max {
		return fmt.Errorf("weight %s is %d, outside its range of %d to %d", p.Name, value, p.Min, p.Max)
	}
	w.offsets[id] = int32(value - p.Default)
	return nil
}

func lookUp(name string) (Weight, bool) {
	i := slices.IndexFunc(table, func(p Param) bool { return strings.EqualFold(p.Name, strings.TrimSpace(name)) })
	return Weight(i), i >= 0
}
