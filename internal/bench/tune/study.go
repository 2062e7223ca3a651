// Package tune searches for the numbers that make a bot play best.
//
// A study has three stages. The starting values play every map, which fixes
// each map's best known score. CMA-ES then raises the mean share of those
// scores on the training maps, with the same seeds for every candidate; one
// that falls clearly behind its generation is stopped early. Lastly a few
// finalists and the start play the held-out maps with fresh seeds, and a
// finalist is chosen only if its gain there is beyond chance: the best training
// score always flatters, being the luckiest of many.
//
// Every game is appended to a journal. A study resumes by running again from
// the top, taking the candidates and scores that the journal has in place of
// new ones. Run knows nothing of how a bot plays; a Session joins it to an arena.
package tune

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/lambdalifter/lifter/results"
)

// Plan is all that decides a study's course, apart from when it stops.
type Plan struct {
	Bot    results.Bot    `json:"bot"`
	Budget results.Budget `json:"budget"` // of each game
	Space  Space          `json:"params"`
	// Fixed is the parameters of another team's bot that keep their start.
	Fixed Space         `json:"fixed,omitempty"`
	Maps  []results.Map `json:"maps"`
	// Seeds is the number of games on each training map, with seeds from 1.
	Seeds int `json:"seeds"`
	// FinalSeeds is the number on each held-out map, with the seeds that follow.
	FinalSeeds int `json:"final_seeds"`
	// HeldOut is the share of the mines to keep out of training.
	HeldOut float64 `json:"held_out"`
	// Spread is the first generation's standard deviation, as a share of each range.
	Spread float64 `json:"spread"`
	// Seed seeds the split and the optimiser.
	Seed uint64 `json:"seed"`
}

// Difference names the first thing in which two plans differ, if any. The names
// of maps do not matter.
func (p Plan) Difference(q Plan) string {
	switch {
	case !reflect.DeepEqual(p.Space, q.Space) || !reflect.DeepEqual(p.Fixed, q.Fixed) || !maps.Equal(p.Bot.Weights, q.Bot.Weights):
		return "its parameters or their start"
	case !reflect.DeepEqual(p.Bot, q.Bot):
		return "the bot's command, settings or files"
	case p.Budget != q.Budget:
		return "each game's budget, which was " + p.Budget.String()
	case !slices.EqualFunc(p.Maps, q.Maps, func(a, b results.Map) bool { return a.Hash == b.Hash }):
		return "its maps"
	case p.Seeds != q.Seeds || p.FinalSeeds != q.FinalSeeds || p.Seed != q.Seed:
		return "its seeds"
	case p.HeldOut != q.HeldOut || p.Spread != q.Spread:
		return "its held-out share or spread"
	}
	return ""
}

// Study is the content of a journal.
type Study struct {
	Name    string
	Started time.Time
	Plan
	Games []Game
	// Rebuilt says that another build of the bot took over. Bot.Hash is then that one's.
	Rebuilt bool
	// OutdatedGames counts the first games, which an earlier build of the bot
	// played. Their trials still steer the search, but they are compared with no later game.
	OutdatedGames int
	Split         *Split // nil until the start has played every map
	Trials        []Trial
	// Finalists is nil until the search is over.
	Finalists []Finalist
	// Limits is what the search ran under when it ended. The first release did not record it.
	Limits *Limits
	// Result is nil until the finalists have played.
	Result *Result
}

// Game is one evaluation: a candidate's score on a map with a seed.
type Game struct {
	Values Values `json:"values"`
	Map    int    `json:"map"` // an index into Plan.Maps
	Seed   int    `json:"seed"`
	Score  int    `json:"score"`
	// Bound is a score that no route on the map exceeds, or 0 in older journals.
	Bound int `json:"bound,omitempty"`
	// Failure says why the bot gave no route, if it gave none.
	Failure string `json:"failure,omitempty"`
	// At is the seconds of work on the study so far, over all its sittings.
	At float64 `json:"at"`
}

// Split divides the maps, given as indices into Plan.Maps. A map whose best
// known score is not positive is in neither part.
type Split struct {
	// Best is each map's best known score, frozen for the study.
	Best     []int `json:"best"`
	Training []int `json:"training"`
	HeldOut  []int `json:"held_out"`
	// Mine numbers the maps so that versions of one mine share a number.
	Mine []int `json:"mine"`
}

// Trial is a candidate that has been judged on the training maps.
type Trial struct {
	// Generation is 0 for the starting values.
	Generation int    `json:"generation"`
	Index      int    `json:"index"` // within the generation
	Values     Values `json:"values"`
	// Objective is the mean share of best known, 1 being all of it. For a
	// candidate that was stopped it is an estimate.
	Objective float64 `json:"objective"`
	// StoppedAfter is the number of games after which the candidate was clearly
	// behind, or 0 if it played them all.
	StoppedAfter int     `json:"stopped_after,omitempty"`
	At           float64 `json:"at"`
}

// Stopped reports whether the candidate played only some of the training games.
func (t Trial) Stopped() bool { return t.StoppedAfter > 0 }

// Limits ends a search. Zero is no limit.
type Limits struct {
	Generations int     `json:"generations,omitempty"`
	Seconds     float64 `json:"seconds,omitempty"`
}

// Finalist is a candidate for the held-out maps.
type Finalist struct {
	Label  string `json:"label"`
	Values Values `json:"values"`
}

// Result is how the start and the finalists did on the held-out maps.
type Result struct {
	// Start is the starting values' mean share of best known.
	Start float64 `json:"start"`
	// Shares holds the same for each finalist; see Share.
	Shares []float64 `json:"shares,omitempty"`
	// Gains holds each finalist's relative difference from the start, by mine. The
	// intervals are widened so that they hold together at results.Confidence.
	Gains []results.Interval `json:"gains"`
	// Winner is an index into the finalists, or -1 if none beat the start.
	Winner int `json:"winner"`
}

// Share returns a finalist's mean share of best known. Older journals have no
// shares, and their gains are differences of shares.
func (r *Result) Share(finalist int) float64 {
	if finalist < len(r.Shares) {
		return r.Shares[finalist]
	}
	return r.Start + r.Gains[finalist].Mean
}

// Chosen returns the winner's values, or else the starting ones.
func (s *Study) Chosen() Values {
	if s.Improved() {
		return s.Finalists[s.Result.Winner].Values
	}
	return s.Space.Start()
}

// Improved reports whether a finalist has beaten the start.
func (s *Study) Improved() bool { return s.Result != nil && s.Result.Winner >= 0 }

// Elapsed returns the time spent on the study.
func (s *Study) Elapsed() time.Duration {
	if len(s.Games) == 0 {
		return 0
	}
	return time.Duration(s.Games[len(s.Games)-1].At * float64(time.Second))
}

// Generations returns the number of generations that have trials.
func (s *Study) Generations() int {
	if len(s.Trials) == 0 {
		return 0
	}
	return s.Trials[len(s.Trials)-1].Generation
}

// Leader returns the best trial. There must be one.
func (s *Study) Leader() Trial { return slices.MinFunc(s.Trials, compareTrials) }

// Starts returns the start of every parameter, tuned or not, by name.
func (p Plan) Starts() map[string]string {
	all := slices.Concat(p.Space, p.Fixed)
	texts := all.Texts(all.Start())
	for name, weight := range p.Bot.Weights {
		texts[name] = strconv.Itoa(weight)
	}
	return texts
}

// Best returns the values to go on from, as Starts does: the chosen ones or, in
// a study that did not get so far, the leader's.
func (s *Study) Best() map[string]string {
	values := s.Chosen()
	if s.Result == nil && len(s.Trials) > 0 {
		values = s.Leader().Values
	}
	texts := s.Starts()
	maps.Copy(texts, s.Space.Texts(values))
	return texts
}

// EndedShortOf reports whether the search is over, and had lower limits than these.
func (s *Study) EndedShortOf(limits Limits) bool {
	had := cmp.Or(s.Limits, &Limits{})
	return s.Finalists != nil &&
		(limits.Generations > max(had.Generations, s.Generations()) || had.Seconds > 0 && limits.Seconds > had.Seconds)
}

// rank returns the trials, best first.
func rank(trials []Trial) []Trial {
	return slices.SortedStableFunc(slices.Values(trials), compareTrials)
}

// compareTrials puts those that played longer first, and then those that scored more.
func compareTrials(a, b Trial) int {
	played := func(t Trial) int { return cmp.Or(t.StoppedAfter, math.MaxInt) }
	return cmp.Or(cmp.Compare(played(b), played(a)), cmp.Compare(b.Objective, a.Objective))
}
