package show

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
)

// listedPairs is how many new failures, and how many lost wins, get a line each.
const listedPairs = 20

// Comparison writes the maps that changed, and then some lines.
func Comparison(w io.Writer, c *results.Comparison, lines []string) {
	changeTable(c).WriteText(w)
	fmt.Fprintln(w)
	Lines(w, lines)
}

// ComparisonMarkdown is Comparison for a pull request, with the warnings.
func ComparisonMarkdown(w io.Writer, c *results.Comparison, lines []string) {
	changeTable(c).WriteMarkdown(w)
	fmt.Fprintln(w)
	for _, line := range lines {
		fmt.Fprintln(w, "-", cli.EscapeMarkdown(line))
	}
	for _, warning := range c.Warnings {
		fmt.Fprintln(w, "- Warning:", cli.EscapeMarkdown(warning))
	}
}

// changeTable has a row for each map on which anything changed, summed over seeds.
func changeTable(c *results.Comparison) *cli.Table {
	t := cli.NewTable("map", ">seeds", ">"+c.A, ">"+c.B, ">change", "outcome")
	for pairs := c.Pairs; len(pairs) > 0; {
		var a, b int64
		var outcomes []string
		changed, n := false, 0
		for ; n < len(pairs) && pairs[n].Map == pairs[0].Map; n++ {
			p := pairs[n]
			a, b = a+int64(p.ScoreA), b+int64(p.ScoreB)
			changed = changed || p.Changed()
			if turn := fmt.Sprintf("%s to %s", p.OutcomeA, p.OutcomeB); p.OutcomeA != p.OutcomeB && !slices.Contains(outcomes, turn) {
				outcomes = append(outcomes, turn)
			}
		}
		if changed {
			t.Add(pairs[0].Map, strconv.Itoa(n), Number(a), Number(b), Signed(b-a), strings.Join(outcomes, ", "))
		}
		pairs = pairs[n:]
	}
	t.Add("all paired", "", Number(c.TotalA), Number(c.TotalB), Signed(c.TotalB-c.TotalA))
	return t
}

// PairTable has a row for each pair.
func PairTable(c *results.Comparison) *cli.Table {
	t := cli.NewTable("map", "hash", ">seed", ">score_a", ">score_b", ">difference", "outcome_a", "outcome_b")
	for _, p := range c.Pairs {
		t.Add(p.Map, p.Hash, strconv.Itoa(p.Seed), strconv.Itoa(p.ScoreA), strconv.Itoa(p.ScoreB), strconv.Itoa(p.Difference()), string(p.OutcomeA), string(p.OutcomeB))
	}
	return t
}

// Conclusions returns the lines under a comparison.
func Conclusions(c *results.Comparison) []string {
	lines := []string{Pairs(c)}
	if slices.ContainsFunc(c.Pairs, results.Pair.Changed) {
		lines = append(lines,
			"Mean difference: "+describeInterval(c.Points, 1, "%+.1f"),
			"Mean relative difference: "+describeInterval(c.Relative, 100, "%+.2f%%"))
	}
	lines = append(lines, describeLosses(c)...)
	return append(lines, Verdict(c, c.Verdict, c.Reason))
}

// Verdict returns the last line of a comparison.
func Verdict(c *results.Comparison, verdict results.Verdict, reason string) string {
	return fmt.Sprintf("Verdict on %s against %s: %s (%s)", c.B, c.A, verdict, reason)
}

// Pairs counts the pairs that went up and down.
func Pairs(c *results.Comparison) string {
	up, down := stats.UpAndDown(c.Pairs)
	return fmt.Sprintf("%s: %s up, %s down, %s unchanged.", Count(len(c.Pairs), "paired case"), Number(up), Number(down), Number(len(c.Pairs)-up-down))
}

// describeLosses returns the lines on failures, and on the first few wins lost in play.
func describeLosses(c *results.Comparison) []string {
	lostInPlay := slices.DeleteFunc(slices.Clone(c.LostWins), func(p results.Pair) bool { return p.OutcomeB.Failed() || p.LostRoute })
	return append(Failures(c), listPairs("Lost win", lostInPlay)...)
}

// Failures returns a line for each kind of failure or death, and for the
// first few new failures.
func Failures(c *results.Comparison) (lines []string) {
	if c.FailuresA == len(c.Pairs) {
		lines = append(lines, "Every paired case of "+c.A+" failed.")
	}
	if c.FailuresB == len(c.Pairs) {
		lines = append(lines, "Every paired case of "+c.B+" failed.")
	}
	for _, outcome := range mishaps(c.Pairs) {
		inA, inB, added := 0, 0, 0
		for _, p := range c.Pairs {
			if p.OutcomeA == outcome {
				inA++
			}
			if p.OutcomeB == outcome {
				inB++
			}
			if p.OutcomeB == outcome && p.OutcomeA != outcome {
				added++
			}
		}
		lines = append(lines, fmt.Sprintf("Cases %s: %s in %s, %s in %s (%s new).", outcome, Number(inA), c.A, Number(inB), c.B, Number(added)))
	}
	return append(lines, listPairs("New failure", c.NewFailures)...)
}

// mishaps returns the failures and deaths that occur in either run.
func mishaps(pairs []results.Pair) (outcomes []results.Outcome) {
	for _, p := range pairs {
		for _, outcome := range []results.Outcome{p.OutcomeA, p.OutcomeB} {
			if outcome != results.Win && outcome != results.Abort && !slices.Contains(outcomes, outcome) {
				outcomes = append(outcomes, outcome)
			}
		}
	}
	slices.Sort(outcomes)
	return outcomes
}

func listPairs(label string, pairs []results.Pair) (lines []string) {
	for _, p := range pairs[:min(len(pairs), listedPairs)] {
		outcome := string(p.OutcomeB)
		if p.LostRoute {
			outcome = "no route"
		}
		if r := p.Replays; r.Played > 0 {
			outcome += fmt.Sprintf(" in %d of %d tries", 1+r.Failed, 1+r.Played)
		}
		lines = append(lines, fmt.Sprintf("%s: %s, seed %d: %d to %d (%s)", label, p.Map, p.Seed, p.ScoreA, p.ScoreB, outcome))
	}
	if more := len(pairs) - listedPairs; more > 0 {
		lines = append(lines, fmt.Sprintf("%s: %s more, which --json lists", label, Number(more)))
	}
	return lines
}

func describeInterval(i results.Interval, factor float64, format string) string {
	show := func(x float64) string { return fmt.Sprintf(format, factor*x) }
	if i.N < 2 {
		return show(i.Mean) + " (no interval from one case)"
	}
	return fmt.Sprintf("%s (%.0f%% confidence interval %s to %s)", show(i.Mean), 100*results.Confidence, show(i.Low), show(i.High))
}

// Gate explains the exit code, where the verdict alone does not.
func Gate(verdict results.Verdict, objections []string) []string {
	switch failing := verdict == results.Worse || verdict == results.Unfinished; {
	case failing && len(objections) == 0:
		return []string{"The gate passes, as --fail-on allows."}
	case len(objections) > 1 || len(objections) == 1 && !failing:
		return []string{"The gate fails: " + strings.Join(objections, "; ") + "."}
	}
	return nil
}
