package results

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

const (
	// fewMaps is the number of maps below which a comparison warns.
	fewMaps = 10
	// leastRepeats is how many pairs must repeat their map's scores, with none that
	// does not, before the bots are taken to ignore their seeds.
	leastRepeats = 10
	// leastSteadyChange is the relative difference from which such bots differ, if
	// no map moved the other way.
	leastSteadyChange = 0.02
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
	// Relative is the same with each difference divided by its map's scale, so
	// that large maps do not swamp the others; see Scales.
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
	// NewDeaths are the pairs in which only B's robot was crushed or drowned.
	NewDeaths []Pair `json:"new_deaths"`
	LostWins  []Pair `json:"lost_wins"`
	// Missing counts the cases that B planned and has no result for.
	Missing int `json:"missing"`
	// OnlyA counts the cases of A that B does not have.
	OnlyA int `json:"only_a"`
	// BudgetsDiffer says that one run had more time, work or memory.
	BudgetsDiffer bool     `json:"budgets_differ"`
	Warnings      []string `json:"warnings"`

	Failures Mishaps `json:"-"`
	Deaths   Mishaps `json:"-"`
	// ByScores is what the verdict would be on the scores alone, for that reason.
	ByScores     Verdict `json:"-"`
	ScoresReason string  `json:"-"`
	// Repeats counts the pairs that repeat an earlier seed's scores on their map.
	// It is zero if any score varied with the seed.
	Repeats int `json:"-"`
}

// Compare pairs the cases of two runs by map content and seed, and judges b.
//
// More failures than chance explains make b worse, whatever its scores, and so do
// more deaths unless its scores are better. Otherwise the verdict rests on one test
// of the relative differences, which calls equal bots different at most 5% of the
// time. Seeds on one map are not independent evidence about a bot, so each map gives
// one difference: the mean over its seeds. Only when there are too few maps for the
// test do the cases serve as the sample.
func Compare(a, b *Run) (*Comparison, error) {
	c := &Comparison{A: a.Name, B: b.Name, Pairs: pair(a, b), Missing: len(b.Missing()), LostWins: []Pair{}, Warnings: []string{}}
	if len(c.Pairs) == 0 {
		return nil, errors.New("the runs have no map and seed in common")
	}
	c.OnlyA, c.BudgetsDiffer = len(a.Cases)-len(c.Pairs), !a.Budget.sameEffort(b.Budget)
	groups := groupByContent(c.Pairs)
	setRelative(groups)
	for _, p := range c.Pairs {
		c.tally(p)
	}
	c.Failures, c.Deaths = findMishaps("failure", groups, failed), findMishaps("death", groups, died)
	c.NewFailures, c.NewDeaths, c.Repeats = c.Failures.New, c.Deaths.New, countRepeats(groups)
	points, relative := samples(groups, len(groups) < leastChanges && c.Repeats == 0)
	c.Points, c.Relative = Paired(points), Paired(relative)
	c.ByScores, c.ScoresReason = c.judgeScores(relative)
	c.Verdict, c.Reason = c.judge()
	c.warnOfSetup(a, b)
	c.warnOfVerdict(b, len(groups))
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
}

// IgnoreSeeds reports whether both bots have repeated their scores so often that
// further seeds would show nothing new.
func (c *Comparison) IgnoreSeeds() bool { return c.Repeats >= leastRepeats }

// judgeScores sets P, and returns the verdict of the scores with its reason.
func (c *Comparison) judgeScores(relative []float64) (Verdict, string) {
	c.P = significance(relative)
	leaning, moved := Better, "rose and none fell"
	if c.Relative.Mean < 0 {
		leaning, moved = Worse, "fell and none rose"
	}
	oneWay := slices.Min(relative) >= 0 || slices.Max(relative) <= 0
	switch {
	case c.P < greatestP:
		return leaning, DescribeP(c.P)
	case c.IgnoreSeeds() && oneWay && math.Abs(c.Relative.Mean) >= leastSteadyChange:
		return leaning, english.Plural(len(changesIn(relative)), "map", "") + " " + moved + ", on every seed"
	case !slices.ContainsFunc(c.Pairs, Pair.Changed):
		return Identical, "every score and outcome is the same"
	case c.Relative.N < leastSample:
		return CantTell, fmt.Sprintf("a test needs %d cases that differ in more than the seed", leastSample)
	}
	return CantTell, DescribeP(c.P)
}

// WorseByMishaps returns why B's failures or deaths make it worse, or "".
func (c *Comparison) WorseByMishaps() string {
	// Where A shows no sign of failing by chance, a failure of B that no replay undid is not put down to it.
	steadyA := c.Failures.Gone == 0 && !slices.ContainsFunc(c.Pairs, func(p Pair) bool { return p.flakyA })
	lasting := slices.ContainsFunc(c.NewFailures, func(p Pair) bool { return !p.Replays.recovered() })
	switch {
	case steadyA && lasting || c.Failures.believed():
		return c.Failures.String()
	case c.Deaths.believed() && len(c.NewDeaths) > c.Deaths.Gone && c.ByScores != Better:
		return c.Deaths.String()
	}
	return ""
}

func (c *Comparison) judge() (Verdict, string) {
	switch mishaps := c.WorseByMishaps(); {
	case mishaps != "":
		return Worse, mishaps
	case c.Missing > 0 && c.ByScores != Worse:
		return Unfinished, english.Plural(c.Missing, "case has", "cases have") + " no result"
	}
	return c.ByScores, c.ScoresReason
}

// warnOfVerdict warns of all that seems to speak against the verdict.
func (c *Comparison) warnOfVerdict(b *Run, maps int) {
	if c.WorseByMishaps() == "" {
		if maps < fewMaps && c.Verdict != Identical {
			c.warn("too few cases for a firm verdict: %s paired, and %d or more are advisable",
				english.Plural(maps, "distinct map is", "distinct maps are"), fewMaps)
		}
		if c.Verdict == Better && c.TotalB < c.TotalA || c.Verdict == Worse && c.TotalB > c.TotalA {
			c.warn("the total moved the other way: the verdict weighs all maps alike, and the total favours the large ones")
		}
	}
	if test := b.Test; test.Against == c.A && test.Verdict != "" && test.Verdict != c.Verdict {
		c.warn("'bench ab' said %s (%s) of these games: it judges these very maps, against a margin, and allows for having looked "+
			"after every round, whereas this verdict looks once, and asks whether other maps like these would show the same", test.Verdict, test.Reason)
	}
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
	if onlyB := len(b.Cases) - len(c.Pairs); c.OnlyA+onlyB > 0 {
		c.warn("the runs differ in maps or seeds: %d of the cases of %s and %d of %s have no partner, and are left out of every figure", c.OnlyA, a.Name, onlyB, b.Name)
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

// samples returns the differences that count as independent: one for each map, or for each case.
func samples(groups [][]*Pair, byCase bool) (inPoints, relative []float64) {
	for _, group := range groups {
		size := len(group)
		if byCase {
			size = 1
		}
		for some := range slices.Chunk(group, size) {
			var points, share float64
			for _, p := range some {
				points, share = points+float64(p.Difference()), share+p.Relative
			}
			if points == 0 {
				share = 0 // and no error of rounding
			}
			inPoints, relative = append(inPoints, points/float64(size)), append(relative, share/float64(size))
		}
	}
	return inPoints, relative
}

// sameEffort ignores the time under a node budget, where it is only a guard.
func (b Budget) sameEffort(other Budget) bool {
	return b == other || b.Nodes > 0 && b.Nodes == other.Nodes && b.Memory == other.Memory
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
