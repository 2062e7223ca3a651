package runs

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/results"
)

// roundGrowth lets a round add one seed for so many already played. Each round
// rewrites the runs and judges them afresh, which must stay cheap in a long match.
const roundGrowth = 8

// Rules says when a match ends, and who hears of it meanwhile.
type Rules struct {
	Design stats.Design
	Gate   results.Gate
	// Budget is the time to spend on games.
	Budget time.Duration
	// AfterGame is given the share of the budget that is spent. It may be called concurrently.
	AfterGame func(spent float64)
	// OnNews hears of a round that changes the verdict, or after which the pairs have doubled.
	OnNews func(Outcome)
}

// Match is two bots that play the same cases in rounds. A round gives every map
// the same further seeds, so between rounds both runs are finished ones.
type Match struct {
	Rules
	Sides [2]*Run // A and B
	// Comparison and Outcome are as of the last round.
	Comparison *results.Comparison
	Outcome    Outcome

	jobs, mostSeeds int
	told            int // the pairs that OnNews last heard of
}

// Outcome is also the form of "bench ab --json".
type Outcome struct {
	A string `json:"a"`
	B string `json:"b"`
	stats.Decision
	stats.Design
	Stopped     StopCause      `json:"stopped"`
	Seeds       int            `json:"seeds"`
	TotalA      int64          `json:"total_a"`
	TotalB      int64          `json:"total_b"`
	NewFailures []results.Pair `json:"new_failures"`
	Pairs       []results.Pair `json:"pairs"`
	Objections  []string       `json:"objections"`
}

// StopCause is why a match ended.
type StopCause string

// The causes.
const (
	Decided    StopCause = "decided"
	OutOfTime  StopCause = "budget"
	OutOfSeeds StopCause = "seeds"
)

// NewMatch plans the first round, and gives both bots the same share of the machine.
// The seeds of the options are the most to play, with a count of zero for no limit.
// The sides must be opened in a Group of KindMatch.
func NewMatch(a, b *arena.Arena, store results.Store, o Options, rules Rules) *Match {
	most := min(results.MaxCases/len(o.Maps), MaxSeed-o.Seeds.First+1)
	m := &Match{Rules: rules, jobs: min(a.Jobs, b.Jobs), mostSeeds: min(cmp.Or(o.Seeds.Count, most), most)}
	o.Seeds.Count = min(m.seedsToFillJobs(len(o.Maps)), m.mostSeeds)
	for i, side := range []*arena.Arena{a, b} {
		own := o
		own.Suffix += fmt.Sprintf("-%c", 'a'+i)
		m.Sides[i] = New(side, store, own)
		m.Sides[i].header.Machine.Jobs = m.jobs
	}
	return m
}

func (m *Match) seedsToFillJobs(maps int) int {
	games := len(m.Sides) * maps
	return (m.jobs + games - 1) / games
}

// Play plays rounds until the test decides, or the next one would not fit.
//
// The first round's length is unknown, so the end of the budget cuts it short.
// Later rounds are sized to fit, and are always finished.
func (m *Match) Play(ctx context.Context) error {
	deadline := time.Now().Add(m.Budget)
	step := func() { m.AfterGame(1 - time.Until(deadline).Seconds()/m.Budget.Seconds()) }
	withinBudget, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	var perSeed time.Duration
	for seeds := max(m.Sides[0].stored.Seeds, m.Sides[1].stored.Seeds); m.Outcome.Stopped == ""; {
		games, err := m.extend(seeds)
		if err != nil {
			return err
		}
		roundCtx, began := ctx, time.Now()
		if perSeed == 0 {
			roundCtx = withinBudget
		}
		err = playCases(roundCtx, m.jobs, games, step)
		if cutShort := roundCtx.Err() != nil && ctx.Err() == nil; err != nil && !cutShort {
			return err
		}
		if len(games) > 0 {
			perSeed = time.Since(began) / time.Duration(len(games)) * time.Duration(len(m.Sides)*len(m.Sides[0].maps))
		}
		if err := m.judge(); err != nil {
			return err
		}
		seeds, m.Outcome.Stopped = m.nextRound(seeds, perSeed, time.Until(deadline))
	}
	o := &m.Outcome
	if !o.Final {
		if o.Decision = m.Design.Decide(m.Comparison, true); o.Final {
			o.Stopped = Decided
		}
	}
	o.Objections = m.Gate.Objections(m.Comparison, o.Verdict)
	return m.Sides[1].writer.SetTest(results.Test{Against: o.A, Verdict: o.Verdict, Reason: o.Reason})
}

// extend plans the given number of seeds, and returns the games still to play.
// The two games of a case are neighbours, so that a busy machine hurts both alike,
// and the bots take turns to go first. The maps are shuffled, so that a round cut
// short is a fair sample of them.
func (m *Match) extend(seeds int) ([]pendingCase, error) {
	var keys []results.Key
	pending := make(map[results.Key][]pendingCase)
	for _, r := range m.Sides {
		if err := r.writer.Extend(seeds); err != nil {
			return nil, err
		}
		for _, game := range r.missing() {
			if pending[game.key] = append(pending[game.key], game); len(pending[game.key]) == 1 {
				keys = append(keys, game.key)
			}
		}
	}
	rand.New(rand.NewPCG(uint64(seeds), 0)).Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	slices.SortStableFunc(keys, func(a, b results.Key) int { return cmp.Compare(a.Seed, b.Seed) })
	var games []pendingCase
	for i, key := range keys {
		if (i+seeds)%2 == 0 {
			slices.Reverse(pending[key])
		}
		games = append(games, pending[key]...)
	}
	return games, nil
}

// judge asks the test about all the games so far.
func (m *Match) judge() error {
	a, b := m.Sides[0].writer.Run(), m.Sides[1].writer.Run()
	c, err := results.Compare(a, b)
	if err != nil {
		return fmt.Errorf("the --budget of %s ended before both bots had played one case", m.Budget)
	}
	if planned := len(b.Plan()); len(c.Pairs) < planned {
		c.Missing = planned - len(c.Pairs) // A's count too
		m.Sides[0].Arena.Warn(fmt.Sprintf("the budget ended in the middle of a round, with %d of %s played by both bots", len(c.Pairs), english.Plural(planned, "case", "")))
	}
	decision := m.Design.Decide(c, false)
	if !decision.Final && c.Missing == 0 && c.IgnoreSeeds() && deterministic(a) && deterministic(b) {
		decision = m.Design.Settle(c)
	}
	news := m.told == 0 || len(c.Pairs) >= 2*m.told || decision.Final || decision.Verdict != m.Outcome.Verdict
	m.Comparison = c
	m.Outcome = Outcome{
		A: a.Name, B: b.Name, Decision: decision, Design: m.Design, Seeds: b.Seeds,
		TotalA: c.TotalA, TotalB: c.TotalB, NewFailures: c.NewFailures, Pairs: c.Pairs,
	}
	if news {
		m.told = len(c.Pairs)
		m.OnNews(m.Outcome)
	}
	return nil
}

// deterministic reports whether a bot is given no seed, and has one route for each map.
func deterministic(run *results.Run) bool {
	routes := make(map[string]string)
	for _, c := range run.Cases {
		if route, seen := routes[c.Hash]; seen && route != c.Route {
			return false
		}
		routes[c.Hash] = c.Route
	}
	return run.Bot.Command != "" && !strings.Contains(run.Bot.Command, "{seed}")
}

// nextRound returns the number of seeds after another round, or why there is none.
// A perSeed of zero says that no game has been timed yet.
func (m *Match) nextRound(seeds int, perSeed, left time.Duration) (int, StopCause) {
	more := m.seedsToFillJobs(len(m.Sides[0].maps))
	if perSeed > 0 {
		more = min(max(more, seeds/roundGrowth), int(left/perSeed))
	}
	switch {
	case m.Outcome.Final:
		return seeds, Decided
	case left <= 0:
		return seeds, OutOfTime
	case seeds >= m.mostSeeds:
		return seeds, OutOfSeeds
	case more == 0:
		return seeds, OutOfTime
	}
	return min(seeds+more, m.mostSeeds), ""
}
