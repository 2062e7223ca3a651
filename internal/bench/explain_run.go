package bench

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/internal/bench/explain"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/bot/cores"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

// runLosses is the explanation of a whole run.
type runLosses struct {
	Run   string          `json:"run"`
	Score int             `json:"score"`
	Best  explain.Account `json:"best"`
	Bound explain.Account `json:"bound"`
	// Cases come in the order of their gaps, the widest first.
	Cases []caseLosses `json:"cases"`
}

type caseLosses struct {
	Map     string          `json:"map"`
	Seed    int             `json:"seed"`
	Score   int             `json:"score"`
	Outcome results.Outcome `json:"outcome"`
	Best    explain.Account `json:"best"`
	Bound   explain.Account `json:"bound"`
	Win     *explain.Win    `json:"win,omitempty"` // nil if the bot failed
}

func (e *explainer) explainRun(cmd *cobra.Command) error {
	run, err := runs.Find(e.store, e.run)
	if err != nil {
		return err
	}
	cases := slices.DeleteFunc(slices.Clone(run.Cases), func(c results.Case) bool { return cmd.Flags().Changed("seed") && c.Seed != e.seed })
	if len(run.Cases) == 0 {
		return fmt.Errorf("run %q has no case to explain", run.Name)
	}
	if len(cases) == 0 {
		return fmt.Errorf("run %q has no case with seed %d", run.Name, e.seed)
	}
	losses := runLosses{Run: run.Name}
	if losses.Cases, err = e.explainCases(cmd, cases, bestResults(append(storedRuns(cmd, e.store), run))); err != nil {
		return err
	}
	if len(losses.Cases) == 0 {
		return fmt.Errorf("none of the maps of run %q can be found", run.Name)
	}
	slices.SortStableFunc(losses.Cases, func(a, b caseLosses) int { return cmp.Or(b.Best.Gap-a.Best.Gap, b.Bound.Gap-a.Bound.Gap) })
	for _, c := range losses.Cases {
		losses.Score += c.Score
		losses.Best.Add(c.Best)
		losses.Bound.Add(c.Bound)
	}
	if e.asJSON {
		return show.JSON(cmd.OutOrStdout(), losses)
	}
	e.writeRunLosses(cmd.OutOrStdout(), losses)
	return nil
}

// explainCases leaves out, with a warning, the cases whose map cannot be found.
func (e *explainer) explainCases(cmd *cobra.Command, cases []results.Case, best func(hash string) *explain.Best) ([]caseLosses, error) {
	bar := progress.Count(cmd.ErrOrStderr(), cmdline.Warner(cmd), "explaining", len(cases))
	defer bar.Clear()
	group, ctx := errgroup.WithContext(cmd.Context())
	group.SetLimit(cores.Granted())
	explained := make([]caseLosses, len(cases))
	var ref results.Map
	var m *mapset.Map
	for i, c := range cases {
		if next := (results.Map{Name: c.Map, Hash: c.Hash}); next != ref {
			var err error
			ref = next
			if m, err = mapset.Find(e.store, ref); err != nil {
				bar.Warn(fmt.Sprintf("leaving out %s: %v", c.Map, err))
			}
		}
		if m == nil {
			bar.Step()
			continue
		}
		mine := m.Mine
		group.Go(func() (err error) {
			defer bar.Step()
			explained[i], err = explainCase(ctx, mine, c, explain.Options{Best: best(c.Hash), Quick: e.quick})
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(explained, func(c caseLosses) bool { return c.Outcome == "" }), err
}

func explainCase(ctx context.Context, m *sim.Map, c results.Case, o explain.Options) (caseLosses, error) {
	route, _ := sim.ParseRoute(c.Route)
	if o.Best == nil {
		o.Best = &explain.Best{} // stopping at once scores 0
	}
	o.Quick = o.Quick || c.Outcome.Failed()
	r, err := explain.Route(ctx, m, route, o)
	if err != nil {
		return caseLosses{}, err
	}
	if c.Outcome.Failed() {
		return caseLosses{c.Map, c.Seed, 0, c.Outcome, r.Best.Forfeit(), r.Bound.Forfeit(), nil}, nil
	}
	win := r.Win
	win.Prefix, win.Route = "", "" // they can be as long as the run itself
	return caseLosses{c.Map, c.Seed, r.Score, results.Outcome(r.Outcome), *r.Best, r.Bound, &win}, nil
}

func (e *explainer) writeRunLosses(w io.Writer, losses runLosses) {
	fmt.Fprintf(w, "%s: score %s in %s\n\n", cli.Printable(losses.Run), show.Number(losses.Score), show.Count(len(losses.Cases), "case"))
	if losses.Best.Gap > 0 {
		writeAccounts(w, &losses.Best, losses.Bound)
	} else {
		writeAccounts(w, nil, losses.Bound)
		fmt.Fprintln(w, "No better score is known for any case.")
	}

	short := slices.DeleteFunc(losses.Cases, func(c caseLosses) bool { return c.Best.Gap <= 0 && c.Bound.Gap <= 0 })
	if len(short) == 0 {
		return
	}
	table := cli.NewTable("map", ">seed", ">score", ">to best", ">to bound", "mostly", "win")
	listed := e.listed(len(short))
	for _, c := range short[:listed] {
		costliest := c.Bound.Costliest()
		if c.Best.Gap > 0 {
			costliest = c.Best.Costliest()
		}
		win := string(c.Outcome)
		if c.Win != nil {
			win = c.Win.Brief()
		}
		table.Add(c.Map, strconv.Itoa(c.Seed), show.Number(c.Score), show.Number(c.Best.Gap), show.Number(c.Bound.Gap), string(costliest), win)
	}
	fmt.Fprintln(w)
	table.WriteText(w)
	writeUnlisted(w, len(short)-listed)
	fmt.Fprintln(w, "\nThe totals are exact; the causes are estimates. Name a map to see what is proved.")
}
