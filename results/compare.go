package results

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/gonum/stat"
)

const (
	// fewMaps is the number of maps below which a comparison warns.
	fewMaps = 10
	// leastScale keeps a point or two on a worthless map from counting as a
	// large relative change. It is the worth of one lambda after an abort.
	leastScale = 50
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
	Verdict  Verdict  `json:"verdict"`
	LostWins []Pair   `json:"lost_wins"`
	Warnings []string `json:"warnings"`
}

// Pair is one map and seed in both runs, under its name in B.
type Pair struct {
	Key
	ScoreA   int     `json:"score_a"`
	ScoreB   int     `json:"score_b"`
	OutcomeA Outcome `json:"outcome_a"`
	OutcomeB Outcome `json:"outcome_b"`
}

// Difference returns B's score minus A's.
func (p Pair) Difference() int { return p.ScoreB - p.ScoreA }

// Compare pairs the cases of two runs by map content and seed, and judges b.
//
// Seeds on one map are not independent evidence about a bot, so each map gives
// one difference: the mean over its seeds. Only when there is a single map do
// its seeds serve as the sample. The verdict is better or worse when one of the
// two intervals excludes zero and the other's mean has the same sign.
func Compare(a, b *Run) (*Comparison, error) {
	c := &Comparison{A: a.Name, B: b.Name, Pairs: pair(a, b), LostWins: []Pair{}, Warnings: []string{}}
	if len(c.Pairs) == 0 {
		return nil, errors.New("the runs have no map and seed in common")
	}
	for _, p := range c.Pairs {
		c.TotalA += int64(p.ScoreA)
		c.TotalB += int64(p.ScoreB)
		if p.OutcomeA == Win && p.OutcomeB != Win {
			c.LostWins = append(c.LostWins, p)
		}
	}
	groups := groupByContent(c.Pairs)
	c.Points, c.Relative = intervals(groups)
	switch {
	case c.Points.Mean*c.Relative.Mean <= 0:
		c.Verdict = CantTell
	case c.Relative.Verdict() != CantTell:
		c.Verdict = c.Relative.Verdict()
	default:
		c.Verdict = c.Points.Verdict()
	}

	if onlyA, onlyB := len(a.Cases)-len(c.Pairs), len(b.Cases)-len(c.Pairs); onlyA+onlyB > 0 {
		c.warn("the runs differ in maps or seeds: %d of the cases of %s and %d of %s have no partner, and are left out of every figure", onlyA, a.Name, onlyB, b.Name)
	}
	if a.Budget != b.Budget {
		c.warn("the runs differ in budget: %s had %s; %s had %s", a.Name, a.Budget, b.Name, b.Budget)
	}
	if a.Budget.Nodes == 0 && (a.Machine.CPU != b.Machine.CPU || a.Machine.Cores != b.Machine.Cores) {
		c.warn("the runs were timed on different machines")
	}
	for _, run := range []*Run{a, b} {
		if missing := len(run.Missing()); missing > 0 {
			c.warn("%s is unfinished: it lacks %d of its cases", run.Name, missing)
		}
	}
	if len(groups) < fewMaps {
		c.warn("too few cases for a firm verdict: %d distinct maps are paired, and %d or more are advisable", len(groups), fewMaps)
	}
	return c, nil
}

func (c *Comparison) warn(format string, args ...any) {
	c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
}

// pair matches each case at most once. Where a mine appears under several
// names, equal names are matched first.
func pair(a, b *Run) []Pair {
	inB := make(map[Key]bool, len(b.Cases))
	for _, c := range b.Cases {
		inB[c.Key] = true
	}
	sameName := make(map[Key]Case)
	otherName := make(map[Key][]Case)
	for _, c := range a.Cases {
		if content := (Key{Hash: c.Hash, Seed: c.Seed}); inB[c.Key] {
			sameName[c.Key] = c
		} else {
			otherName[content] = append(otherName[content], c)
		}
	}
	var pairs []Pair
	for _, c := range b.Cases {
		partner, ok := sameName[c.Key]
		if content := (Key{Hash: c.Hash, Seed: c.Seed}); !ok && len(otherName[content]) > 0 {
			partner, otherName[content], ok = otherName[content][0], otherName[content][1:], true
		}
		if ok {
			pairs = append(pairs, Pair{Key: c.Key, ScoreA: partner.Score, ScoreB: c.Score, OutcomeA: partner.Outcome, OutcomeB: c.Outcome})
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

func intervals(groups [][]Pair) (points, relative Interval) {
	var inPoints, inShares []float64
	for _, group := range groups {
		scale := leastScale
		var sample []float64
		for _, p := range group {
			scale = max(scale, p.ScoreA, -p.ScoreA, p.ScoreB, -p.ScoreB)
			sample = append(sample, float64(p.Difference()))
		}
		if len(groups) > 1 {
			sample = []float64{stat.Mean(sample, nil)}
		}
		for _, difference := range sample {
			inPoints = append(inPoints, difference)
			inShares = append(inShares, difference/float64(scale))
		}
	}
	return Paired(inPoints), Paired(inShares)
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
