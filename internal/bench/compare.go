package bench

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
)

// listedPairs is how many new failures, and how many lost wins, get a line each.
const listedPairs = 20

func compareCommand() *cobra.Command {
	var store results.Store
	var gate gateFlag
	var asJSON, asCSV, asMarkdown bool
	cmd := &cobra.Command{
		Use:   "compare [[A] B]",
		Short: "Say whether run B is better or worse than run A",
		Long: `Say whether run B is better or worse than run A. Each is a name or a file.

With no A, it is the run before B: of the earlier runs on the same budget, the
one with most of B's cases. With no B either, B is the latest run.

Cases are paired by map content and seed. The exit code is 1 if B is worse, lacks
cases or had another budget, and 2 for an error. --fail-on changes what gives 1.`,
		Example: `  bench compare
  bench compare before after --markdown
  bench compare before after --fail-on death,lost-win,drop=2%`,
		Args: cli.Args(0, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			runs, err := runsToCompare(cmd, store, args)
			if err != nil {
				return err
			}
			c, err := results.Compare(runs[0], runs[1])
			if err != nil {
				return err
			}
			warnOfEach(cmd, c.Warnings)
			objections := gate.Objections(c, c.Verdict)
			lines := append(conclusions(c), describeGate(c.Verdict, objections)...)
			switch out := cmd.OutOrStdout(); {
			case asJSON:
				err = writeJSON(out, struct {
					*results.Comparison
					Objections []string `json:"objections"`
				}{c, objections})
			case asCSV:
				err = pairTable(c).WriteCSV(out)
			case asMarkdown:
				writeComparisonMarkdown(out, c, lines)
			default:
				writeComparison(out, c, lines)
			}
			return cmp.Or(err, gateExit(objections))
		},
	}
	arena.StoreFlag(cmd, &store)
	gate.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print every pair as CSV")
	cmd.Flags().BoolVar(&asMarkdown, "markdown", false, "print Markdown, warnings included")
	cmd.MarkFlagsMutuallyExclusive("json", "csv", "markdown")
	return cmd
}

// runsToCompare returns A and B, and finds those that args leave out.
func runsToCompare(cmd *cobra.Command, store results.Store, args []string) ([]*results.Run, error) {
	runs, err := loadRuns(store, args)
	if err != nil || len(runs) == 2 {
		return runs, err
	}
	stored := storedRuns(cmd, store)
	if len(runs) == 0 {
		if len(stored) == 0 {
			return nil, errNoRuns(store)
		}
		runs = stored[len(stored)-1:]
	}
	b := runs[0]
	a := stats.Before(b, stored)
	if a == nil {
		return nil, fmt.Errorf("no earlier run in %s has the budget of %q and any of its cases; name two runs to compare", store.Dir, b.Name)
	}
	return []*results.Run{a, b}, nil
}

func writeComparison(w io.Writer, c *results.Comparison, lines []string) {
	changeTable(c).WriteText(w)
	fmt.Fprintln(w)
	for _, line := range lines {
		fmt.Fprintln(w, cli.Printable(line))
	}
}

func writeComparisonMarkdown(w io.Writer, c *results.Comparison, lines []string) {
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
			t.Add(pairs[0].Map, strconv.Itoa(n), number(a), number(b), signed(b-a), strings.Join(outcomes, ", "))
		}
		pairs = pairs[n:]
	}
	t.Add("all paired", "", number(c.TotalA), number(c.TotalB), signed(c.TotalB-c.TotalA))
	return t
}

func pairTable(c *results.Comparison) *cli.Table {
	t := cli.NewTable("map", "hash", ">seed", ">score_a", ">score_b", ">difference", "outcome_a", "outcome_b")
	for _, p := range c.Pairs {
		t.Add(p.Map, p.Hash, strconv.Itoa(p.Seed), strconv.Itoa(p.ScoreA), strconv.Itoa(p.ScoreB), strconv.Itoa(p.Difference()), string(p.OutcomeA), string(p.OutcomeB))
	}
	return t
}

func conclusions(c *results.Comparison) []string {
	lines := []string{describePairs(c)}
	if slices.ContainsFunc(c.Pairs, results.Pair.Changed) {
		lines = append(lines,
			"Mean difference: "+describeInterval(c.Points, 1, "%+.1f"),
			"Mean relative difference: "+describeInterval(c.Relative, 100, "%+.2f%%"))
	}
	lines = append(lines, describeLosses(c)...)
	return append(lines, describeVerdict(c, c.Verdict, c.Reason))
}

func describeVerdict(c *results.Comparison, verdict results.Verdict, reason string) string {
	return fmt.Sprintf("Verdict on %s against %s: %s (%s)", c.B, c.A, verdict, reason)
}

func describePairs(c *results.Comparison) string {
	up, down := stats.UpAndDown(c.Pairs)
	return fmt.Sprintf("%s: %s up, %s down, %s unchanged.", count(len(c.Pairs), "paired case"), number(up), number(down), number(len(c.Pairs)-up-down))
}

// describeLosses returns the lines on failures, and on the first few wins lost in play.
func describeLosses(c *results.Comparison) []string {
	lostInPlay := slices.DeleteFunc(slices.Clone(c.LostWins), func(p results.Pair) bool { return p.OutcomeB.Failed() || p.LostRoute })
	return append(describeFailures(c), listPairs("Lost win", lostInPlay)...)
}

// describeFailures returns a line for each kind of failure or death, and for the
// first few new failures.
func describeFailures(c *results.Comparison) (lines []string) {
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
		lines = append(lines, fmt.Sprintf("Cases %s: %s in %s, %s in %s (%s new).", outcome, number(inA), c.A, number(inB), c.B, number(added)))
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
		lines = append(lines, fmt.Sprintf("%s: %s more, which --json lists", label, number(more)))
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
