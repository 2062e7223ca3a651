package bench

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
)

func compareCommand() *cobra.Command {
	var store results.Store
	var asJSON, asCSV, asMarkdown bool
	cmd := &cobra.Command{
		Use:   "compare A B",
		Short: "Say whether run B is better or worse than run A",
		Long: `Say whether run B is better or worse than run A. Each is a name or a file.

Cases are paired by map content and seed. The exit code is 1 if B is worse, 0 if
it is better or the evidence cannot tell, and 2 for an error.`,
		Args: cli.Args(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			runs, err := loadRuns(store, args)
			if err != nil {
				return err
			}
			c, err := results.Compare(runs[0], runs[1])
			if err != nil {
				return err
			}
			for _, warning := range c.Warnings {
				cli.Warn(cmd, "%s", warning)
			}
			switch out := cmd.OutOrStdout(); {
			case asJSON:
				err = writeJSON(out, c)
			case asCSV:
				err = pairTable(c).WriteCSV(out)
			case asMarkdown:
				writeComparisonMarkdown(out, c)
			default:
				writeComparison(out, c)
			}
			if err == nil && c.Verdict == results.Worse {
				return cli.Exit(cli.ExitNo, nil)
			}
			return err
		},
	}
	arena.StoreFlag(cmd, &store)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print every pair as CSV")
	cmd.Flags().BoolVar(&asMarkdown, "markdown", false, "print Markdown, warnings included")
	cmd.MarkFlagsMutuallyExclusive("json", "csv", "markdown")
	return cmd
}

func loadRuns(store results.Store, namesOrFiles []string) ([]*results.Run, error) {
	runs := make([]*results.Run, len(namesOrFiles))
	for i, arg := range namesOrFiles {
		var err error
		if runs[i], err = store.Load(arg); err != nil {
			return nil, err
		}
	}
	return runs, nil
}

func writeComparison(w io.Writer, c *results.Comparison) {
	changeTable(c).WriteText(w)
	fmt.Fprintln(w)
	for _, line := range conclusions(c) {
		fmt.Fprintln(w, cli.Printable(line))
	}
}

func writeComparisonMarkdown(w io.Writer, c *results.Comparison) {
	changeTable(c).WriteMarkdown(w)
	fmt.Fprintln(w)
	for _, line := range conclusions(c) {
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
			changed = changed || p.Difference() != 0 || p.OutcomeA != p.OutcomeB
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
	up, down := 0, 0
	for _, p := range c.Pairs {
		if p.Difference() > 0 {
			up++
		} else if p.Difference() < 0 {
			down++
		}
	}
	lines := []string{
		fmt.Sprintf("%s: %d up, %d down, %d unchanged.", count(len(c.Pairs), "paired case"), up, down, len(c.Pairs)-up-down),
		"Mean difference: " + describeInterval(c.Points, 1, "%+.1f"),
		"Mean relative difference: " + describeInterval(c.Relative, 100, "%+.2f%%"),
	}
	for _, p := range c.LostWins {
		lines = append(lines, fmt.Sprintf("Lost win: %s, seed %d: %d to %d (%s)", p.Map, p.Seed, p.ScoreA, p.ScoreB, p.OutcomeB))
	}
	return append(lines, fmt.Sprintf("Verdict on %s against %s: %s", c.B, c.A, c.Verdict))
}

func describeInterval(i results.Interval, factor float64, format string) string {
	show := func(x float64) string { return fmt.Sprintf(format, factor*x) }
	if i.N < 2 {
		return show(i.Mean) + " (no interval from one case)"
	}
	return fmt.Sprintf("%s (%.0f%% confidence interval %s to %s)", show(i.Mean), 100*results.Confidence, show(i.Low), show(i.High))
}
