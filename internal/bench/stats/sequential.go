package stats

import (
	"math"
	"slices"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/gonum/floats"

	"github.com/lambdalifter/lifter/results"
)

// Equivalent is the verdict that two bots differ by less than the margin.
const Equivalent results.Verdict = "equivalent"

const (
	// leastPairs is how long the test waits for a bot's rare results before it
	// believes a small difference. One that comes once in 20 games has then shown
	// in 24 tests of 25.
	leastPairs = 64
	// mishapShare is the part of Alpha that each test of failures or deaths may use.
	mishapShare = 0.2
)

var (
	// sensitivities are about the reciprocals of the differences that each bet on a
	// side suits best, from a jackpot down to one point in 4,000.
	sensitivities = []float64{0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096}
	// stakes are the parts of the wealth that the bets on a bounded number risk.
	stakes = []float64{0.99, 0.5}
	// marginBets run from bold, for bots that mostly tie, to cautious, for noisy ones.
	marginBets = []struct{ stake, weight float64 }{{0.98, 0.5}, {0.5, 0.25}, {0.25, 0.125}, {0.1, 0.125}}
)

// Design sets the error rates of a sequential test: one that may be asked for its
// verdict after every round of games, and stops the games when it has one.
//
// The method is testing by betting. A gambler starts with 1 and bets on each pair's
// relative difference, at odds that are fair if a hypothesis holds. By Ville's
// inequality, the chance that the wealth ever reaches 1/α is then at most α,
// however often one looks.
//
// Two bets look for a difference. One allows for any game to swing by its map's
// whole bound, and so is fair for all bots with equal means, but finds only large
// differences. The other measures the differences by their own size. It finds the
// smallest steady one, but is misled until the bots' rare results have shown, and
// so counts only from leastPairs on, or when no more games will come.
//
// The verdict is about the maps that were played.
type Design struct {
	// Alpha bounds the chance that equal bots are called better or worse.
	Alpha float64 `json:"alpha"`
	// Beta bounds the chance that bots are called equivalent although their mean
	// relative difference is at least Margin.
	Beta   float64 `json:"beta"`
	Margin float64 `json:"margin"`
}

// Decision is what a sequential test makes of the games so far.
type Decision struct {
	Verdict results.Verdict `json:"verdict"`
	Reason  string          `json:"reason"`
	// Final says that the games should stop.
	Final bool `json:"final"`
	// Relative is the mean relative difference, as in results.Comparison.
	Relative float64 `json:"relative"`
	// P is the p-value of the difference, which stays valid under any number of looks.
	P float64 `json:"p"`
}

// Decide judges the pairs of a comparison; last says that no more will be played.
// It keeps no state, so a resumed test goes on exactly where it stopped.
func (d Design) Decide(c *results.Comparison, last bool) Decision { return d.decide(c, last, false) }

// Settle judges two bots that are known to repeat every game, as endless seeds would.
func (d Design) Settle(c *results.Comparison) Decision { return d.decide(c, true, true) }

func (d Design) decide(c *results.Comparison, last, settled bool) Decision {
	relative, ofBound := make([]float64, len(c.Pairs)), make([]float64, len(c.Pairs))
	for i, p := range c.Pairs {
		relative[i] = p.Relative
		ofBound[i] = float64(p.Difference()) / float64(max(p.Bound, p.ScoreA, p.ScoreB, p.Difference(), -p.Difference(), 1))
	}
	seen := last || len(c.Pairs) >= leastPairs
	wealth := wealthOnBounded(ofBound, math.Copysign(1, c.Relative.Mean)) / 2 // the other half is on the other side
	if seen {
		wealth = (wealth + wealthOnOwnScale(relative)) / 2
	}
	decision := Decision{Relative: c.Relative.Mean, P: min(1/wealth, 1)}
	if c.Repeats > 0 {
		decision.P = c.P // a repeated result is no new evidence
	}
	decision.Verdict, decision.Reason, decision.Final = d.judgeScores(c, decision.P, relative, seen, settled)
	scoresMayExcuse := decision.Verdict == results.Better || decision.Relative > 0 && !decision.Final && !last
	switch {
	case d.believes(c.Failures):
		decision.Verdict, decision.Reason, decision.Final = results.Worse, c.Failures.String(), true
	case (settled && decision.Relative <= 0 || d.believes(c.Deaths)) && len(c.Deaths.New) > c.Deaths.Gone && !scoresMayExcuse:
		decision.Verdict, decision.Reason, decision.Final = results.Worse, c.Deaths.String(), true
	case (last || decision.Final) && c.WorseByMishaps() != "":
		decision.Verdict, decision.Reason, decision.Final = results.Worse, c.WorseByMishaps(), true
	}
	return decision
}

// judgeScores is told whether the bots' rare results have had their chance to be
// seen, and whether it is settled that they have none.
func (d Design) judgeScores(c *results.Comparison, p float64, relative []float64, seen, settled bool) (verdict results.Verdict, reason string, final bool) {
	const ignoreSeeds = "both bots repeat their scores on every seed"
	complete := c.Missing == 0 // or else the maps are not equally weighted
	decided := c.ByScores == results.Better || c.ByScores == results.Worse
	switch {
	case c.Repeats == 0 && p <= d.Alpha && c.Relative.Mean > 0:
		return results.Better, results.DescribeP(p), true
	case c.Repeats == 0 && p <= d.Alpha:
		return results.Worse, results.DescribeP(p), true
	case c.IgnoreSeeds() && seen && decided && (c.P <= d.Alpha || math.Abs(c.Relative.Mean) >= d.Margin):
		return c.ByScores, c.ScoresReason + "; " + ignoreSeeds, true
	}
	within := complete && min(d.wealthWithinMargin(relative, 1), d.wealthWithinMargin(relative, -1)) >= 1/d.Beta
	// After so many repeats, a rare result that would move the mean by the margin has had its chance.
	exhausted := settled || complete && math.Pow(1-d.Margin, float64(c.Repeats)) <= d.Beta
	switch {
	case c.ByScores == results.Identical:
		return results.Identical, c.ScoresReason, within || exhausted
	case within || exhausted && math.Abs(c.Relative.Mean) < d.Margin:
		return Equivalent, "they differ by less than " + humanize.Ftoa(100*d.Margin) + "%", true
	case c.IgnoreSeeds() && seen && math.Abs(c.Relative.Mean) >= d.Margin:
		return results.CantTell, ignoreSeeds + ", so only more maps can help", complete
	case c.Repeats > 0:
		return results.CantTell, "no score has yet varied with the seed", false
	}
	return results.CantTell, results.DescribeP(p), false
}

// believes bets that a mishap which only one bot had is as often A's as B's.
func (d Design) believes(m results.Mishaps) bool {
	sides := slices.Concat(slices.Repeat([]float64{1}, len(m.New)), slices.Repeat([]float64{-1}, m.Gone))
	return min(1/wealthOnBounded(sides, 1), m.AlwaysP) <= mishapShare*d.Alpha
}

// wealthOnBounded bets on a side, 1 or -1, against numbers within ±1 whose mean is zero.
func wealthOnBounded(numbers []float64, side float64) (wealth float64) {
	for _, stake := range stakes {
		growth := 0.0
		for _, x := range numbers {
			growth += math.Log1p(stake * side * x)
		}
		wealth += math.Exp(growth) / float64(len(stakes))
	}
	return wealth
}

// wealthOnOwnScale bets against differences whose mean is zero. The wealth is split
// evenly between bets on B and on A at each sensitivity s, and a difference x
// multiplies a bet by exp(±sx - (sx)²/2). That is at most 1 on average if x is as
// likely as -x, and nearly so in a long test of any x. The largest difference is
// charged for twice, in case the sample is short of its kind.
func wealthOnOwnScale(differences []float64) float64 {
	largest := floats.Norm(differences, math.Inf(1))
	sum, squares := floats.Sum(differences), floats.Dot(differences, differences)+largest*largest
	logs := make([]float64, 0, 2*len(sensitivities))
	for _, s := range sensitivities {
		logs = append(logs, s*sum-s*s*squares/2, -s*sum-s*s*squares/2)
	}
	return math.Exp(floats.LogSumExp(logs)) / float64(len(logs))
}

// wealthWithinMargin bets against a mean difference of Margin or more in favour of
// a side, which is 1 for B and -1 for A. It assumes only that no difference exceeds
// both 100% and the largest so far. Maps may have different means, if each was
// played equally often.
func (d Design) wealthWithinMargin(differences []float64, side float64) (wealth float64) {
	largest := max(floats.Norm(differences, math.Inf(1)), 1)
	for _, bet := range marginBets {
		growth := 0.0
		for _, x := range differences {
			growth += math.Log1p(bet.stake * (d.Margin - side*x) / (largest - d.Margin))
		}
		wealth += bet.weight * math.Exp(growth)
	}
	return wealth
}
