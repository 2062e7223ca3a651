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

// leastRepeats is how many pairs must repeat their map's scores, with none that
// does not, before the bots are taken to ignore their seeds.
const leastRepeats = 10

var (
	// sensitivities are about the reciprocals of the differences that each bet on a
	// side suits best, from a whole score down to one point in 4,000.
	sensitivities = []float64{0.5, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096}
	// marginBets run from bold, for bots that mostly tie, to cautious, for noisy ones.
	marginBets = []struct{ stake, weight float64 }{{0.98, 0.5}, {0.5, 0.25}, {0.25, 0.125}, {0.1, 0.125}}
)

// Design sets the error rates of a sequential test: one that may be asked for its
// verdict after every round of games, and stops the games when it has one.
//
// The method is testing by betting. A gambler starts with 1 and bets on each pair's
// relative difference, at odds that are fair if a hypothesis holds. By Ville's
// inequality, the chance that the wealth ever reaches 1/α is then at most α,
// however often one looks. No variance is estimated, so ties and constant scores
// need no care, and relative differences keep a huge map from outweighing the rest.
//
// The verdict is about the maps that were played. Like any test that stops early,
// it can call B better before a rare collapse of B has shown.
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
	// Relative is the mean of the pairs' relative differences.
	Relative float64 `json:"relative"`
	// P is the p-value of the difference, which stays valid under any number of looks.
	P float64 `json:"p"`
}

// Decide judges the pairs of a comparison. It keeps no state, so a resumed test
// goes on exactly where it stopped.
func (d Design) Decide(c *results.Comparison) Decision {
	differences := make([]float64, len(c.Pairs))
	for i, p := range c.Pairs {
		differences[i] = max(-1, min(float64(p.Difference())/float64(p.Scale()), 1))
	}
	decision := Decision{Relative: floats.Sum(differences) / float64(len(differences)), P: min(1/wealthOnASide(differences), 1)}
	repeats := countRepeats(c.Pairs)
	if repeats > 0 {
		decision.P = c.P // a repeated result is no new evidence
	}
	decision.Verdict, decision.Reason, decision.Final = d.judge(c, decision, differences, repeats)
	return decision
}

func (d Design) judge(c *results.Comparison, sofar Decision, differences []float64, repeats int) (verdict results.Verdict, reason string, final bool) {
	const ignoreSeeds = "both bots repeat their scores on every seed"
	complete := c.Missing == 0 // or else the maps are not equally weighted
	decided := c.Verdict == results.Better || c.Verdict == results.Worse
	switch {
	case len(c.NewFailures) > 0:
		return results.Worse, c.Reason, true
	case repeats == 0 && sofar.P <= d.Alpha && sofar.Relative > 0:
		return results.Better, results.DescribeP(sofar.P), true
	case repeats == 0 && sofar.P <= d.Alpha:
		return results.Worse, results.DescribeP(sofar.P), true
	case repeats >= leastRepeats && decided && c.P <= d.Alpha:
		return c.Verdict, c.Reason + "; " + ignoreSeeds, true
	}
	within := complete && min(d.wealthWithinMargin(differences, 1), d.wealthWithinMargin(differences, -1)) >= 1/d.Beta
	// After so many repeats, a rare result that would move the mean by the margin has had its chance.
	exhausted := complete && math.Pow(1-d.Margin, float64(repeats)) <= d.Beta
	switch {
	case !slices.ContainsFunc(c.Pairs, results.Pair.Changed):
		return results.Identical, "every score and outcome is the same", within || exhausted
	case within:
		return Equivalent, "they differ by less than " + humanize.Ftoa(100*d.Margin) + "%", true
	case repeats >= leastRepeats:
		return results.CantTell, ignoreSeeds + ", so only more maps can help", exhausted
	case repeats > 0:
		return results.CantTell, "no score has yet varied with the seed", false
	}
	return results.CantTell, results.DescribeP(sofar.P), false
}

// wealthOnASide bets against equal bots, for which each difference x is as likely
// as -x. The wealth is split evenly between bets on B and on A at each sensitivity
// s, and a pair multiplies a bet by 1 ± tanh(sx), which is 1 on average. A bet
// gains overall only if the sum of the differences is on its side.
func wealthOnASide(differences []float64) float64 {
	logs := make([]float64, 0, 2*len(sensitivities))
	for _, s := range sensitivities {
		// 1 ± tanh(y) is exp(±y) / cosh(y).
		gain, price := s*floats.Sum(differences), 0.0
		for _, x := range differences {
			if y := math.Abs(s * x); y > 0 {
				price += y + math.Log1p(math.Exp(-2*y)) - math.Ln2 // log cosh(y), without overflow
			}
		}
		logs = append(logs, gain-price, -gain-price)
	}
	return math.Exp(floats.LogSumExp(logs)) / float64(len(logs))
}

// wealthWithinMargin bets against a mean difference of Margin or more in favour of
// a side, which is 1 for B and -1 for A. It assumes only that differences are at
// most 1. Maps may have different means, if each was played equally often.
func (d Design) wealthWithinMargin(differences []float64, side float64) (wealth float64) {
	for _, bet := range marginBets {
		growth := 0.0
		for _, x := range differences {
			growth += math.Log1p(bet.stake * (d.Margin - side*x) / (1 - d.Margin))
		}
		wealth += bet.weight * math.Exp(growth)
	}
	return wealth
}

// countRepeats returns how many pairs repeat an earlier pair's scores on their
// map, or 0 if either bot's score on any map has ever varied.
func countRepeats(pairs []results.Pair) (repeats int) {
	first := make(map[string]results.Pair)
	for _, p := range pairs {
		switch earlier, seen := first[p.Hash]; {
		case !seen:
			first[p.Hash] = p
		case earlier.ScoreA != p.ScoreA || earlier.ScoreB != p.ScoreB:
			return 0
		default:
			repeats++
		}
	}
	return repeats
}
