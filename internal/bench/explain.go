package bench

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/explain"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/results"
)

// explainer is the explain command's flags.
type explainer struct {
	routeSource
	asJSON, all, quick bool
}

func explainCommand() *cobra.Command {
	var e explainer
	cmd := &cobra.Command{
		Use:   "explain [MAP [ROUTE]]",
		Short: "Say where a route, or a whole run, lost its points",
		Long: `Say where a route lost its points: each lambda that it missed and why, the move
that threw away the win, and where its steps went. Each finding is marked as
proved or as an estimate.

MAP is a file or a map's name. ROUTE is the moves themselves, a file of them, or
- for standard input; --run takes the route of a stored case instead. With --run
and no MAP, the points that the whole run lost are summed by cause.`,
		Example: `  bench explain trap-lift DDRRRUURRRRA
  bot < mine.map | bench explain mine.map - --json
  bench explain --run before contest8 --seed 3
  bench explain --run before`,
		Args: cmdline.Args(0, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case e.run == "" && len(args) < 2:
				return errors.New("give a map and a route, or --run NAME with or without a map")
			case len(args) == 0:
				return e.explainRun(cmd)
			}
			return e.explainRoute(cmd, args)
		},
	}
	e.register(cmd)
	cmd.Flags().BoolVar(&e.asJSON, "json", false, "print everything as JSON")
	cmd.Flags().BoolVar(&e.all, "all", false, fmt.Sprintf("list every lambda or case, not just the first %d", show.RowsListed))
	cmd.Flags().BoolVar(&e.quick, "quick", false, "do about a tenth of the work, and prove less")
	return cmd
}

func (e *explainer) explainRoute(cmd *cobra.Command, args []string) error {
	m, route, err := e.load(cmd, args)
	if err != nil {
		return err
	}
	best := explain.BestOf(storedRuns(cmd, e.store))
	r, err := explain.Route(cmd.Context(), m.Mine, route, explain.Options{Best: best(m.Hash), Quick: e.quick})
	if err != nil {
		return err
	}
	w := cmd.OutOrStdout()
	if e.asJSON {
		return show.JSON(w, struct {
			Map string `json:"map"`
			*explain.Report
			Events []explain.Event `json:"events"`
		}{m.Name, r, r.Events()})
	}
	show.Explanation(w, m.Name, r, e.all)
	return nil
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
	best := explain.BestOf(append(storedRuns(cmd, e.store), run))
	bar := progress.Count(cmd.ErrOrStderr(), cmdline.Warner(cmd), "explaining", len(cases))
	losses, err := explain.Run(cmd.Context(), run.Name, cases, explain.RunOptions{Store: e.store, Best: best, Quick: e.quick, Step: bar.Step, Warn: bar.Warn})
	if bar.Clear(); err != nil {
		return err
	}
	if e.asJSON {
		return show.JSON(cmd.OutOrStdout(), losses)
	}
	show.RunLosses(cmd.OutOrStdout(), losses, e.all)
	return nil
}
