package results

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/gonum/stat"
)

const (
	// fewMaps is the number of maps below which a comparison warns.
	fewMaps = 10
	// leastScale keeps a point or two on a worthless map from counting as a
	// large relative change. It is the worth of one lambda after an abort.
	leastScale = 50
	// leastShownP is the smallest p-value that a reason spells out.
	leastShownP = 0.001
)

// Comparison sets run B against run A, on the cases that both have.
type Comparison struct {
	A      string `json:"a"`
	B      string `json:"b"`
	Pairs  []Pair `json:"pairs"`
	TotalA int64  `json:"total_a"`
	TotalB int64  `json:"total_b"`
	// Points is the mean of B's score minus A's.
	Points Interval `json:"points"`
	// Relative is the same with each difference divided by the largest absolute
	// score on its map, so that large maps do not swamp the others.
	Relative Interval `json:"relative"`
	// P is the chance that equal bots would differ as much in score.
	P       float64 `json:"p"`
	Verdict Verdict `json:"verdict"`
	// Reason is a clause that says why the verdict is what it is.
	Reason string `json:"reason"`
	// FailuresA and FailuresB count the pairs in which that bot failed.
	FailuresA int `json:"failures_a"`
	FailuresB int `json:"failures_b"`
	// NewFailures are the pairs in which B failed and A did not, or B lost its route.
	NewFailures []Pair `json:"new_failures"`
	LostWins    []Pair `json:"lost_wins"`
	// Missing counts the cases that B planned and has no result for.
	Missing  int      `json:"missing"`
	Warnings []string `json:"warnings"`
}

// Pair is one map and seed in both runs, under its name in B.
type Pair struct {
	Key
	ScoreA   int     `json:"score_a"`
	ScoreB   int     `json:"score_b"`
	OutcomeA Outcome `json:"outcome_a"`
	OutcomeB Outcome `json:"outcome_b"`
	// LostRoute says that B ended without printing a move, where A's route scored.
	LostRoute bool `json:"lost_route,omitempty"`
}

// Difference returns B's score minus A's.
func (p Pair) Difference() int { return p.ScoreB - p.ScoreA }

// Scale returns what the difference is divided by to make it relative.
func (p Pair) Scale() int { return max(leastScale, p.ScoreA, -p.ScoreA, p.ScoreB, -p.ScoreB) }

// Changed reports whether the score or the outcome differs.
func (p Pair) Changed() bool { return p.ScoreA != p.ScoreB || p.OutcomeA != p.OutcomeB }

// Compare pairs the cases of two runs by map content and seed, and judges b.
//
// A new failure makes b worse, whatever its scores. Otherwise the verdict rests
// on one test of the relative differences, which calls equal bots different at
// most 5% of the time. Seeds on one map are not independent evidence about a bot,
// so each map gives one difference: the mean over its seeds. Only when there are
// fewer than three maps do the cases serve as the sample.
func Compare(a, b *Run) (*Comparison, error) {
	c := &Comparison{
		A: a.Name, B: b.Name, Pairs: pair(a, b), Missing: len(b.Missing()),
		NewFailures: []Pair{}, LostWins: []Pair{}, Warnings: []string{},
	}
	if len(c.Pairs) == 0 {
		return nil, errors.New("the runs have no map and seed in common")
	}
	for _, p := range c.Pairs {
		c.tally(p)
	}
	groups := groupByContent(c.Pairs)
	points, relative := samples(groups)
	c.Points, c.Relative = Paired(points), Paired(relative)
	var side float64
	c.P, side = significance(relative)
	c.Verdict, c.Reason = c.judge(side)
	c.warnOfSetup(a, b)
	if len(groups) < fewMaps && c.Verdict != Identical && len(c.NewFailures) == 0 {
		c.warn("too few cases for a firm verdict: %s paired, and %d or more are advisable",
			english.Plural(len(groups), "distinct map is", "distinct maps are"), fewMaps)
	}
	if c.Verdict == Better && c.TotalB < c.TotalA || c.Verdict == Worse && c.TotalB > c.TotalA && len(c.NewFailures) == 0 {
		c.warn("the total moved the other way: the verdict weighs all maps alike, and the total favours the large ones")
	}
	return c, nil
}

func (c *Comparison) tally(p Pair) {
	c.TotalA += int64(p.ScoreA)
	c.TotalB += int64(p.ScoreB)
	if p.OutcomeA == Win && p.OutcomeB != Win {
		c.LostWins = append(c.LostWins, p)
	}
	if p.OutcomeA.Failed() {
		c.FailuresA++
	}
	if p.OutcomeB.Failed() {
		c.FailuresB++
	}
	if p.OutcomeB.Failed() && !p.OutcomeA.Failed() || p.LostRoute {
		c.NewFailures = append(c.NewFailures, p)
	}
}

// judge returns the verdict and its reason, given the side that the test favours.
func (c *Comparison) judge(side float64) (Verdict, string) {
	significant := c.P < greatestP
	agreed := significant && side*c.Relative.Mean > 0
	p := DescribeP(c.P)
	switch {
	case len(c.NewFailures) > 0:
		return Worse, english.Plural(len(c.NewFailures), "new failure", "")
	case agreed && side < 0:
		return Worse, p
	case c.Missing > 0:
		return Unfinished, english.Plural(c.Missing, "case has", "cases have") + " no result"
	case agreed:
		return Better, p
	case !slices.ContainsFunc(c.Pairs, Pair.Changed):
		return Identical, "every score and outcome is the same"
	case significant:
		return CantTell, "most maps moved one way and the mean the other"
	case c.Relative.N < leastSample:
		return CantTell, fmt.Sprintf("a test needs %d cases", leastSample)
	}
	return CantTell, p
}

// DescribeP words a p-value as the reason for a verdict.
func DescribeP(p float64) string {
	if p < leastShownP {
		return fmt.Sprint("p < ", leastShownP)
	}
	return fmt.Sprintf("p = %.3f", p)
}

// warnOfSetup warns of all that makes the runs less than comparable.
func (c *Comparison) warnOfSetup(a, b *Run) {
	if onlyA, onlyB := len(a.Cases)-len(c.Pairs), len(b.Cases)-len(c.Pairs); onlyA+onlyB > 0 {
		c.warn("the runs differ in maps or seeds: %d of the cases of %s and %d of %s have no partner, and are left out of every figure", onlyA, a.Name, onlyB, b.Name)
	}
	if a.Budget != b.Budget {
		c.warn("the runs differ in budget: %s had %s; %s had %s", a.Name, a.Budget, b.Name, b.Budget)
	}
	if a.Budget.Nodes == 0 && !maps.Equal(a.processors(), b.processors()) {
		c.warn("the runs were timed on different machines")
	}
	c.Warnings = append(append(c.Warnings, a.Flaws()...), b.Flaws()...)
}

// processors returns the kinds of machine that played the run's cases.
func (r *Run) processors() map[Host]bool {
	kinds := make(map[Host]bool)
	for _, c := range r.Cases {
		host := r.HostOf(c)
		kinds[Host{CPU: host.CPU, Cores: host.Cores}] = true
	}
	return kinds
}

func (c *Comparison) warn(format string, args ...any) {
	c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
}

// Partners returns, for each case of b, the case of a on the same mine and seed, or
// nil. It uses each case at most once. Where a mine appears under several names,
// equal names are matched first.
func Partners(a, b *Run) []*Case {
	places := make(map[Key]int, len(b.Cases))
	for i := range b.Cases {
		places[b.Cases[i].Key] = i
	}
	partners := make([]*Case, len(b.Cases))
	renamed := make(map[Key][]*Case) // by hash and seed alone
	for i := range a.Cases {
		c := &a.Cases[i]
		if place, ok := places[c.Key]; ok {
			partners[place] = c
		} else {
			content := Key{Hash: c.Hash, Seed: c.Seed}
			renamed[content] = append(renamed[content], c)
		}
	}
	for i, c := range b.Cases {
		if content := (Key{Hash: c.Hash, Seed: c.Seed}); partners[i] == nil && len(renamed[content]) > 0 {
			partners[i], renamed[content] = renamed[content][0], renamed[content][1:]
		}
	}
	return partners
}

func pair(a, b *Run) (pairs []Pair) {
	for i, partner := range Partners(a, b) {
		if c := &b.Cases[i]; partner != nil {
			pairs = append(pairs, Pair{
				Key: c.Key, ScoreA: partner.Score, ScoreB: c.Score, OutcomeA: partner.Outcome, OutcomeB: c.Outcome,
				LostRoute: c.Route == "" && c.Score == 0 && !c.Outcome.Failed() && partner.Route != "" && partner.Score > 0,
			})
		}
	}
	return pairs
}

func groupByContent(pairs []Pair) [][]Pair {
	var groups [][]Pair
	index := make(map[string]int)
	for _, p := range pairs {
		if _, ok := index[p.Hash]; !ok {
			index[p.Hash] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[p.Hash]] = append(groups[index[p.Hash]], p)
	}
	return groups
}

// samples returns the differences that count as independent.
func samples(groups [][]Pair) (inPoints, inShares []float64) {
	for _, group := range groups {
		scale := 0
		var sample []float64
		for _, p := range group {
			scale = max(scale, p.Scale())
			sample = append(sample, float64(p.Difference()))
		}
		if len(groups) >= leastSample {
			sample = []float64{stat.Mean(sample, nil)}
		}
		for _, difference := range sample {
			inPoints = append(inPoints, difference)
			inShares = append(inShares, difference/float64(scale))
		}
	}
	return inPoints, inShares
}

// String describes the budget, as in "5s, 10s grace, 1.0 GB".
func (b Budget) String() string {
	duration := func(seconds float64) time.Duration {
		return time.Duration(seconds * float64(time.Second)).Round(time.Microsecond)
	}
	var parts []string
	if b.Nodes > 0 {
		parts = append(parts, humanize.Comma(b.Nodes)+" nodes")
	}
	parts = append(parts, duration(b.Seconds).String(), duration(b.Grace).String()+" grace", humanize.Bytes(uint64(b.Memory)))
	return strings.Join(parts, ", ")
}
