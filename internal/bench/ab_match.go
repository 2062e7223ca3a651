package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/results"
)

// roundGrowth lets a round add one seed for so many already played. Each round
// rewrites the runs and judges them afresh, which must stay cheap in a long match.
const roundGrowth = 8

var sideSuffixes = [2]string{"-a", "-b"}

// match is two bots that play the same cases in rounds. A round gives every map
// the same further seeds, so between rounds both runs are finished ones.
type match struct {
	*abOptions
	cmd   *cobra.Command
	sides [2]*runner // A and B
	bots  []string
	jobs  int
	// The rest is as of the last round.
	comparison *results.Comparison
	outcome    matchOutcome
}

// matchOutcome is also the form of "bench ab --json".
type matchOutcome struct {
	A string `json:"a"`
	B string `json:"b"`
	stats.Decision
	stats.Design
	Stopped     stopCause      `json:"stopped"`
	Seeds       int            `json:"seeds"`
	TotalA      int64          `json:"total_a"`
	TotalB      int64          `json:"total_b"`
	NewFailures []results.Pair `json:"new_failures"`
	Pairs       []results.Pair `json:"pairs"`
	Objections  []string       `json:"objections"`
}

type stopCause string

const (
	decided    stopCause = "decided"
	outOfTime  stopCause = "budget"
	outOfSeeds stopCause = "seeds"
)

// plan sets the first round, and gives both bots the same share of the machine.
func (m *match) plan(maps []*mapset.Map) {
	a, b := m.sides[0], m.sides[1]
	m.jobs = min(a.arena.Jobs, b.arena.Jobs)
	most := min(results.MaxCases/len(maps), maxSeed-m.seeds.first+1)
	m.seeds.count = min(cmp.Or(m.seeds.count, most), most)
	for _, r := range m.sides {
		r.plan(maps, seedRange{first: m.seeds.first, count: min(m.seedsToFillJobs(len(maps)), m.seeds.count)})
		r.header.Machine.Jobs = m.jobs
	}
	// B is the later run, so that a bare "bench compare" sets it against A.
	b.header.Started = a.header.Started.Add(time.Millisecond)
}

func (m *match) seedsToFillJobs(maps int) int {
	games := len(m.sides) * maps
	return (m.jobs + games - 1) / games
}

// start creates or resumes both runs.
func (m *match) start() error {
	stem, err := m.stem()
	if err != nil {
		return err
	}
	for i, r := range m.sides {
		r.header.Name = stem + sideSuffixes[i]
		if r.resume {
			if stored, err := m.store.Load(r.header.Name); err == nil {
				r.header.Seeds = stored.Seeds
			}
		}
		if err := r.start(); err != nil {
			for _, started := range m.sides[:i] {
				err = errors.Join(err, started.abandon())
			}
			return err
		}
	}
	return nil
}

// stem returns what the names of the two runs begin with.
func (m *match) stem() (string, error) {
	switch {
	case m.name != "":
		return m.name, nil
	case m.resume:
		return m.latestStem()
	}
	base := m.sides[0].header.Started.Format("ab-20060102-150405")
	stem := base
	for n := 2; exists(m.store.Path(stem + sideSuffixes[0])); n++ {
		stem = fmt.Sprintf("%s-%d", base, n)
	}
	return stem, nil
}

// latestStem finds the latest match with these settings.
func (m *match) latestStem() (string, error) {
	runs := storedRuns(m.cmd, m.store)
	fits := func(side int, run *results.Run) bool {
		header := m.sides[side].header
		header.Seeds = run.Seeds
		return m.sides[side].mismatch(run.Header, header) == ""
	}
	for _, a := range slices.Backward(runs) {
		stem, isA := strings.CutSuffix(a.Name, sideSuffixes[0])
		if isA && fits(0, a) && slices.ContainsFunc(runs, func(b *results.Run) bool { return b.Name == stem+sideSuffixes[1] && fits(1, b) }) {
			return stem, nil
		}
	}
	return "", fmt.Errorf("no pair of runs in %s has these bots and settings; leave out --resume to start afresh", m.store.Dir)
}

// play plays rounds until the test decides, or the next one would not fit.
//
// The first round's length is unknown, so the end of the budget cuts it short.
// Later rounds are sized to fit, and are always finished.
func (m *match) play(ctx context.Context) error {
	deadline := time.Now().Add(m.budget)
	view := &matchView{Bar: progress.New(m.cmd), match: m, deadline: deadline}
	defer view.Clear()
	for _, r := range m.sides {
		r.arena.Warn = view.Warn
	}
	withinBudget, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	var perSeed time.Duration
	for seeds := max(m.sides[0].header.Seeds, m.sides[1].header.Seeds); m.outcome.Stopped == ""; {
		games, err := m.extend(seeds)
		if err != nil {
			return err
		}
		roundCtx, began := ctx, time.Now()
		if perSeed == 0 {
			roundCtx = withinBudget
		}
		err = playCases(roundCtx, m.jobs, games, view.step)
		if cutShort := roundCtx.Err() != nil && ctx.Err() == nil; err != nil && !cutShort {
			return err
		}
		if len(games) > 0 {
			perSeed = time.Since(began) / time.Duration(len(games)) * time.Duration(len(m.sides)*len(m.sides[0].maps))
		}
		if err := m.judge(view); err != nil {
			return err
		}
		seeds, m.outcome.Stopped = m.nextRound(seeds, perSeed, time.Until(deadline))
	}
	o := &m.outcome
	if !o.Final {
		if o.Decision = m.design.Decide(m.comparison, true); o.Final {
			o.Stopped = decided
		}
	}
	o.Objections = m.gate.Objections(m.comparison, o.Verdict)
	return m.sides[1].writer.SetTest(results.Test{Against: o.A, Verdict: o.Verdict, Reason: o.Reason})
}

// extend plans the given number of seeds, and returns the games still to play.
// The two games of a case are neighbours, so that a busy machine hurts both alike,
// and the bots take turns to go first. The maps are shuffled, so that a round cut
// short is a fair sample of them.
func (m *match) extend(seeds int) ([]pendingCase, error) {
	var keys []results.Key
	pending := make(map[results.Key][]pendingCase)
	for _, r := range m.sides {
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
func (m *match) judge(view *matchView) error {
	a, b := m.sides[0].writer.Run(), m.sides[1].writer.Run()
	c, err := results.Compare(a, b)
	if err != nil {
		return fmt.Errorf("the --budget of %s ended before both bots had played one case", m.budget)
	}
	if planned := len(b.Plan()); len(c.Pairs) < planned {
		c.Missing = planned - len(c.Pairs) // A's count too
		view.Warn(fmt.Sprintf("the budget ended in the middle of a round, with %s of %s played by both bots", number(len(c.Pairs)), count(planned, "case")))
	}
	m.comparison = c
	m.outcome = matchOutcome{
		A: a.Name, B: b.Name, Decision: m.design.Decide(c, false), Design: m.design, Seeds: b.Seeds,
		TotalA: c.TotalA, TotalB: c.TotalB, NewFailures: c.NewFailures, Pairs: c.Pairs,
	}
	view.showVerdict()
	return nil
}

// nextRound returns the number of seeds after another round, or why there is none.
// A perSeed of zero says that no game has been timed yet.
func (m *match) nextRound(seeds int, perSeed, left time.Duration) (int, stopCause) {
	more := m.seedsToFillJobs(len(m.sides[0].maps))
	if perSeed > 0 {
		more = min(max(more, seeds/roundGrowth), int(left/perSeed))
	}
	switch {
	case m.outcome.Final:
		return seeds, decided
	case left <= 0:
		return seeds, outOfTime
	case seeds >= m.seeds.count:
		return seeds, outOfSeeds
	case more == 0:
		return seeds, outOfTime
	}
	return min(seeds+more, m.seeds.count), ""
}

// matchView shows a match's progress on standard error: a line for each round,
// and on a terminal a bar for the budget.
type matchView struct {
	*progress.Bar
	match    *match
	deadline time.Time
	games    atomic.Int64
}

func (v *matchView) step() {
	spent := 1 - time.Until(v.deadline).Seconds()/v.match.budget.Seconds()
	v.Set(spent, fmt.Sprintf("of the budget, %s", count(int(v.games.Add(1)), "game")))
}

func (v *matchView) showVerdict() {
	o := v.match.outcome
	up, down := stats.UpAndDown(o.Pairs)
	v.Clear()
	fmt.Fprintf(v.match.cmd.ErrOrStderr(), "%s: %s up, %s down, %+.2f%%: %s (%s)\n",
		count(len(o.Pairs), "pair"), number(up), number(down), 100*o.Relative, o.Verdict, o.Reason)
}
