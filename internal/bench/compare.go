package bench

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/results"
)

func compareCommand() *cobra.Command {
	var store results.Store
	var gate gateFlag
	var asJSON, asCSV, asMarkdown bool
	cmd := &cobra.Command{
		Use:   "compare [[A] B]",
		Short: "Say whether run B is better or worse than run A",
		Long: `Say whether run B is better or worse than run A. Each is a name, a file, or a
commit or revision, which stands for its latest run.

With no A, it is the run before B: of the earlier runs on the same budget, the
one with most of B's cases. With no B either, B is the latest run.

Cases are paired by map content and seed. The exit code is 1 if B is worse, lacks
cases or had another budget, and 2 for an error. --fail-on changes what gives 1.`,
		Example: `  bench compare
  bench compare before after --markdown
  bench compare before after --fail-on death,lost-win,drop=2%`,
		Args: cmdline.Args(0, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			loaded, err := runsToCompare(cmd, store, args)
			if err != nil {
				return err
			}
			c, err := results.Compare(loaded[0], loaded[1])
			if err != nil {
				return err
			}
			warnOfEach(cmd, c.Warnings)
			objections := gate.Objections(c, c.Verdict)
			lines := append(show.Conclusions(c), show.Gate(c.Verdict, objections)...)
			switch out := cmd.OutOrStdout(); {
			case asJSON:
				err = show.JSON(out, struct {
					*results.Comparison
					Objections []string `json:"objections"`
				}{c, objections})
			case asCSV:
				err = show.PairTable(c).WriteCSV(out)
			case asMarkdown:
				show.ComparisonMarkdown(out, c, lines)
			default:
				show.Comparison(out, c, lines)
			}
			return cmp.Or(err, gateExit(objections))
		},
	}
	addStoreFlag(cmd, &store)
	gate.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print every pair as CSV")
	cmd.Flags().BoolVar(&asMarkdown, "markdown", false, "print Markdown, warnings included")
	cmd.MarkFlagsMutuallyExclusive("json", "csv", "markdown")
	return cmd
}

// runsToCompare returns A and B, and finds those that args leave out.
func runsToCompare(cmd *cobra.Command, store results.Store, args []string) ([]*results.Run, error) {
	loaded, err := runs.FindAll(store, args)
	if err != nil || len(loaded) == 2 {
		return loaded, err
	}
	stored := storedRuns(cmd, store)
	if len(loaded) == 0 {
		if len(stored) == 0 {
			return nil, runs.ErrNone(store)
		}
		loaded = stored[len(stored)-1:]
	}
	b := loaded[0]
	a := stats.Before(b, stored)
	if a == nil {
		return nil, fmt.Errorf("no earlier run in %s has the budget of %q and any of its cases; name two runs to compare", store.Dir, b.Name)
	}
	return []*results.Run{a, b}, nil
}
