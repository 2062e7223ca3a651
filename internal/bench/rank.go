package bench

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/results"
)

func rankCommand() *cobra.Command {
	var store results.Store
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "rank [RUN ...]",
		Short: "Rank runs on the cases that they all have",
		Long: `Rank runs by their totals on the cases that they all have. Each is a name or a
file. With none, as many stored runs are ranked on as many cases as is useful,
and those left out are named.`,
		Example: "  bench rank ours theirs greedy",
		RunE: func(cmd *cobra.Command, names []string) error {
			loaded, best, err := runs.LoadWithBest(store, names, false, cmdline.Warner(cmd))
			if err != nil {
				return err
			}
			if len(names) == 0 {
				field := stats.Rivals(loaded)
				if loaded = field.Runs; len(field.LeftOut) > 0 {
					cmdline.Warn(cmd, "%s; name the runs to rank any others", field.Omission())
				}
			}
			ranking, err := stats.Rank(withoutCopies(loaded), best)
			if err != nil {
				return err
			}
			warnOfEach(cmd, ranking.Warnings)
			if asJSON {
				return show.JSON(cmd.OutOrStdout(), ranking)
			}
			writeRanking(cmd.OutOrStdout(), ranking)
			return nil
		},
	}
	addStoreFlag(cmd, &store)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// withoutCopies keeps a run that is named twice from tying with itself on every map.
func withoutCopies(loaded []*results.Run) (distinct []*results.Run) {
	for _, run := range loaded {
		isCopy := func(other *results.Run) bool {
			return other.Name == run.Name && other.Started.Equal(run.Started) && slices.Equal(other.Cases, run.Cases)
		}
		if !slices.ContainsFunc(distinct, isCopy) {
			distinct = append(distinct, run)
		}
	}
	return distinct
}

func writeRanking(w io.Writer, r *stats.Ranking) {
	t := cli.NewTable(">place", "run", ">total", ">share", ">95% interval", ">mean rank", ">maps won", ">wins", ">failures")
	for _, s := range r.Standings {
		share, interval := describeEstimate(s.MeanShare, "%.2f%%")
		t.Add(strconv.Itoa(s.Place), s.Run, show.Number(s.Total), share, interval, fmt.Sprintf("%.2f", s.MeanRank), show.Number(s.MapsWon), show.Number(s.Wins), show.Number(s.Failures))
	}
	t.WriteText(w)
	fmt.Fprintf(w, "\nOn %s in common, of %s.\n", show.Count(r.Cases, "case"), show.Count(r.Maps, "map"))
	noteUnknownShares(w, r.Standings[0].Summary, r.Maps)
}

func noteUnknownShares(w io.Writer, s stats.Summary, maps int) {
	if s.ShareMaps < maps {
		fmt.Fprintf(w, "Shares leave out %s for which no positive score is known from elsewhere.\n", show.Count(maps-s.ShareMaps, "map"))
	}
}

// describeEstimate returns two cells in percent, with a dash for what is not known.
func describeEstimate(e *stats.Estimate, format string) (mean, interval string) {
	show := func(share float64) string { return fmt.Sprintf(format, 100*share) }
	switch {
	case e == nil:
		return "-", "-"
	case e.Interval == nil:
		return show(e.Mean), "-"
	}
	return show(e.Mean), show(e.Interval.Low) + " to " + show(e.Interval.High)
}
