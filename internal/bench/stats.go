package bench

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/results"
)

// statsOptions is the command line of "bench stats".
type statsOptions struct {
	store  results.Store
	by     []string
	means  []string
	asJSON bool
}

// breakdowns is also the form of "bench stats --json".
type breakdowns struct {
	All        stats.Group       `json:"all"`
	Breakdowns []stats.Breakdown `json:"breakdowns"`
	Warnings   []string          `json:"warnings"`
}

func statsCommand() *cobra.Command {
	var o statsOptions
	cmd := &cobra.Command{
		Use:   "stats RUN [RUN]",
		Short: "Show on which kinds of map a run, or a change, gains and loses",
		Long: `Split a run's cases into groups, and show how it did in each. With two runs, show
what the second gains and loses against the first, on their common cases.

--by takes size, feature, one feature (water, beards, trampolines, horocks),
family, map, outcome, seed, or a metric: seconds, memory, nodes, moves, lambdas or
a number that the bot reported. '--by metric' splits by each of the last kind.
'--by map' adds each map's spread over its seeds.`,
		Example: `  bench stats last
  bench stats before after --by size
  bench stats last --by family --mean depth,seconds`,
		Args: cmdline.Args(1, 2),
		RunE: o.run,
	}
	addStoreFlag(cmd, &o.store)
	cmd.Flags().StringSliceVar(&o.by, "by", []string{"size", "feature", "family"}, "the `ways` to split the cases")
	cmd.Flags().StringSliceVar(&o.means, "mean", nil, "add the means of these `metrics` to each group")
	cmd.Flags().BoolVar(&o.asJSON, "json", false, "print JSON")
	return cmd
}

func (o *statsOptions) run(cmd *cobra.Command, names []string) error {
	loaded, best, err := runs.LoadWithBest(o.store, names, false, cmdline.Warner(cmd))
	if err != nil {
		return err
	}
	sample, err := stats.NewSample(loaded, best, runs.Features(o.store, cmdline.Warner(cmd), loaded[len(loaded)-1]))
	if err != nil {
		return err
	}
	for i, name := range o.means {
		o.means[i] = strings.ToLower(strings.TrimSpace(name))
		if err := sample.AddMean(o.means[i]); err != nil {
			return fmt.Errorf("--mean: %w", err)
		}
	}
	result := breakdowns{All: sample.All(), Breakdowns: []stats.Breakdown{}}
	for _, by := range o.by {
		some, err := sample.By(strings.ToLower(strings.TrimSpace(by)))
		if err != nil {
			return fmt.Errorf("--by: %w", err)
		}
		result.Breakdowns = append(result.Breakdowns, some...)
	}
	result.Warnings = sample.Warnings
	warnOfEach(cmd, result.Warnings)
	if o.asJSON {
		return show.JSON(cmd.OutOrStdout(), result)
	}
	result.write(cmd.OutOrStdout(), o.means)
	return nil
}

// write puts all the breakdowns in one table, so that their columns line up.
func (b breakdowns) write(w io.Writer, means []string) {
	headings := []string{"by", "group", ">maps", ">cases", ">total", ">share", ">95% interval", ">wins", ">failures"}
	if loaded := b.All.Runs; b.All.Change != nil {
		headings = append(headings[:4], ">"+loaded[0].Run, ">"+loaded[1].Run, ">change", ">relative", ">95% interval", ">up", ">down", ">wins", ">failures")
	}
	for _, name := range means {
		headings = append(headings, ">"+name)
	}
	if slices.ContainsFunc(b.Breakdowns, func(b stats.Breakdown) bool { return slices.ContainsFunc(b.Groups, hasSpread) }) {
		headings = append(headings, ">worst", ">mean", ">best", ">deviation")
	}
	t := cli.NewTable(headings...)
	for _, breakdown := range b.Breakdowns {
		by := breakdown.By
		for _, g := range breakdown.Groups {
			t.Add(groupCells(by, g, means)...)
			by = ""
		}
		t.Add()
	}
	t.Add(groupCells("", b.All, means)...)
	t.WriteText(w)
	if b.All.Change == nil {
		noteUnknownShares(w, b.All.Runs[0], b.All.Maps)
	}
}

func groupCells(by string, g stats.Group, means []string) []string {
	cells := []string{by, g.Name, show.Number(g.Maps), show.Number(g.Cases)}
	a, b := g.Runs[0], g.Runs[len(g.Runs)-1]
	if c := g.Change; c == nil {
		share, interval := describeEstimate(a.MeanShare, "%.2f%%")
		cells = append(cells, show.Number(a.Total), share, interval, show.Number(a.Wins), show.Number(a.Failures))
	} else {
		relative, interval := describeEstimate(&c.Relative, "%+.2f%%")
		cells = append(cells, show.Number(a.Total), show.Number(b.Total), show.Signed(c.Points), relative, interval,
			show.Number(c.Up), show.Number(c.Down), show.Signed(b.Wins-a.Wins), show.Signed(b.Failures-a.Failures))
	}
	for _, name := range means {
		var each []string
		for _, mean := range g.Means[name] {
			if each = append(each, "-"); mean != nil {
				each[len(each)-1] = stats.FormatMetric(*mean)
			}
		}
		cells = append(cells, strings.Join(each, " to "))
	}
	if hasSpread(g) {
		var columns [4][]string
		for _, s := range g.Spreads {
			for i, value := range []float64{float64(s.Worst), s.Mean, float64(s.Best), s.Deviation} {
				columns[i] = append(columns[i], show.Number(int64(math.Round(value))))
			}
		}
		for _, each := range columns {
			cells = append(cells, strings.Join(each, " to "))
		}
	}
	return cells
}

func hasSpread(g stats.Group) bool { return g.Spreads != nil && g.Cases > 1 }
