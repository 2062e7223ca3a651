package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/results"
)

// exportedCase is also an element of "bench export --json".
type exportedCase struct {
	Run string `json:"run"`
	results.Case
	Route     string `json:"route,omitempty"`
	BestKnown *int   `json:"best_known"`
	// Features is nil if the map is not at hand.
	Features *mapset.Features `json:"features"`
}

func exportCommand() *cobra.Command {
	var store results.Store
	var asCSV, asJSON, withRoutes bool
	cmd := &cobra.Command{
		Use:   "export RUN ...",
		Short: "Print each case of some runs as a row, with its map's features",
		Long: `Print a header and a row for each case of some runs, with the features of its map
and any numbers that the bot reported. Each run is a name or a file.`,
		Example: "  bench export last --csv > cases.csv",
		Args:    cmdline.Args(1, -1),
		RunE: func(cmd *cobra.Command, names []string) error {
			loaded, best, err := runs.LoadWithBest(store, names, withRoutes, cmdline.Warner(cmd))
			if err != nil {
				return err
			}
			cases := exportedCases(loaded, best, runs.Features(store, cmdline.Warner(cmd), loaded...))
			if asJSON {
				return writeJSONArray(cmd.OutOrStdout(), cases)
			}
			return writeCasesCSV(cmd, cases, withRoutes)
		},
	}
	addStoreFlag(cmd, &store)
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print CSV, as by default")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	cmd.Flags().BoolVar(&withRoutes, "routes", false, "add each case's route")
	cmd.MarkFlagsMutuallyExclusive("csv", "json")
	return cmd
}

func exportedCases(loaded []*results.Run, best results.Best, findFeatures stats.FeatureFinder) iter.Seq[exportedCase] {
	return func(yield func(exportedCase) bool) {
		for _, run := range loaded {
			for _, c := range run.Cases {
				exported := exportedCase{Run: run.Name, Case: c, Route: c.Route, BestKnown: show.LookUp(best, c.Hash)}
				if features, found := findFeatures(results.Map{Name: c.Map, Hash: c.Hash}); found {
					exported.Features = &features
				}
				if !yield(exported) {
					return
				}
			}
		}
	}
}

// writeJSONArray encodes an element at a time, since the whole may be very large.
func writeJSONArray(w io.Writer, cases iter.Seq[exportedCase]) error {
	fmt.Fprint(w, "[")
	separator := "\n"
	for c := range cases {
		text, err := json.Marshal(c)
		if err == nil {
			_, err = fmt.Fprintf(w, "%s%s", separator, text)
		}
		if err != nil {
			return err
		}
		separator = ",\n"
	}
	_, err := fmt.Fprintln(w, "\n]")
	return err
}

func writeCasesCSV(cmd *cobra.Command, cases iter.Seq[exportedCase], withRoutes bool) error {
	reported := make(map[string]int)
	for c := range cases {
		for name := range c.Metrics.Values() {
			reported[name]++
		}
	}
	metrics, warning := stats.Commonest(reported)
	if warning != "" {
		cmdline.Warn(cmd, "%s", warning)
	}
	headings := []string{
		"run", "map", "hash", ">seed", ">score", "outcome", ">moves", ">lambdas", ">bound", "optimal", ">best_known", ">share",
		">nodes", ">seconds", ">memory", "exit", "family",
		"size", ">width", ">height", ">map_lambdas", "water", "beards", "trampolines", "horocks",
	}
	for _, name := range metrics {
		headings = append(headings, ">metric_"+name)
	}
	if withRoutes {
		headings = append(headings, "route")
	}
	t := cli.NewTable(headings...)
	for c := range cases {
		cells := slices.Concat(c.resultCells(), c.featureCells(), c.metricCells(metrics))
		if withRoutes {
			cells = append(cells, c.Route)
		}
		t.Add(cells...)
	}
	return t.WriteCSV(cmd.OutOrStdout())
}

func (c exportedCase) resultCells() []string {
	var best, share string
	if c.BestKnown != nil {
		best = strconv.Itoa(*c.BestKnown)
		if *c.BestKnown > 0 {
			share = fmt.Sprintf("%.6f", float64(c.Score)/float64(*c.BestKnown))
		}
	}
	return cellsOf(c.Run, c.Map, c.Hash, c.Seed, c.Score, c.Outcome, c.Moves, c.Lambdas, c.Bound, c.Optimal, best, share,
		c.Nodes, c.Seconds, c.Memory, c.Exit, mapset.Family(c.Map))
}

func (c exportedCase) featureCells() []string {
	var f mapset.Features
	if c.Features != nil {
		f = *c.Features
	}
	cells := cellsOf(f.Size, f.Width, f.Height, f.Lambdas, f.Water, f.Beards, f.Trampolines, f.HORocks)
	if c.Features == nil {
		clear(cells)
	}
	return cells
}

func (c exportedCase) metricCells(names []string) []string {
	cells, values := make([]string, len(names)), c.Metrics.Values()
	for i, name := range names {
		if value, ok := values[name]; ok {
			cells[i] = stats.ExactMetric(value)
		}
	}
	return cells
}

func cellsOf(values ...any) []string {
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = fmt.Sprint(value)
	}
	return cells
}
