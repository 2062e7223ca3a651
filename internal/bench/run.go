package bench

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/results"
)

// runOptions is the command line of "bench run".
type runOptions struct {
	runFlags
	shard string
}

func runCommand() *cobra.Command {
	c := new(runOptions)
	c.options.Seeds = runs.Seeds{First: 1, Count: 1}
	cmd := &cobra.Command{
		Use:   "run [SET|DIR|FILE ...]",
		Short: "Score a bot on a set of maps",
		Long: `Score a bot on a set of maps, under the contest's protocol, and store the run.

The sets are ` + strings.Join(mapset.Sets(), ", ") + `; the first is the default.`,
		Example: `  bench run
  bench run official --time 5s --name before
  bench run --bot @v3 --time 100ms,1s,10s
  bench run --resume before
  bench run mines/ --bot 'python3 bot.py --seed {seed}' --seeds 3
  bench run official --nodes 1000000 --launcher 'srun -N1 -n1 --mem=2G' --jobs 200`,
		RunE: c.run,
	}
	c.register(cmd, runs.KindRun)
	cmd.Flags().Var((*seedRange)(&c.options.Seeds), "seeds", "play each map with seeds 1 to `N`, or with a range such as 101-120")
	cmd.Flags().StringVar(&c.shard, "shard", "", "play only part `I/N` of the cases, for 'bench merge'")
	return cmd
}

func (c *runOptions) run(cmd *cobra.Command, args []string) error {
	// First of all: in a shell's background job, an earlier SIGINT would be lost.
	ctx, stop := arena.Interruptible(cmd.Context())
	defer stop()
	group := runs.Group{Kind: runs.KindRun}
	err := arena.Prepare(ctx, func() (err error) {
		group.Runs, err = c.prepare(ctx, cmd, args)
		return err
	})
	if err != nil {
		return err
	}
	err = c.playGroup(ctx, cmd, group, func() error {
		bar := progress.Count(cmd.ErrOrStderr(), cmdline.Warner(cmd), "playing", group.Missing())
		defer bar.Clear()
		for _, r := range group.Runs {
			r.Arena.Warn = bar.Warn
		}
		return group.Play(ctx, bar.Step)
	})
	if err != nil {
		return err
	}
	for _, r := range group.Runs {
		warnOfEach(cmd, r.Faults())
	}
	return c.print(cmd, group.Stored())
}

// prepare checks the command line and plans a run for each budget. It stores nothing.
func (c *runOptions) prepare(ctx context.Context, cmd *cobra.Command, args []string) (planned []*runs.Run, err error) {
	if c.options.Shard, err = parseShard(c.shard); err != nil {
		return nil, err
	}
	budgets, err := c.budgets(cmd)
	if err != nil {
		return nil, err
	}
	if c.options.Maps, err = c.maps(cmd, args); err != nil {
		return nil, err
	}
	bots, err := c.bots(ctx, cmd, c.request(cmd))
	if err != nil {
		return nil, err
	}
	for i, budget := range budgets {
		a, err := newArena(budget, bots[0])
		if err != nil {
			return nil, err
		}
		if i == 0 && !bots[0].Built && bots[0].Revision == "" {
			a.WarnIfStale()
		}
		planned = append(planned, runs.New(a, c.store, c.optionsFor(a, len(budgets))))
	}
	return planned, nil
}

// print shows one run in full, and several as score against budget.
func (c *runOptions) print(cmd *cobra.Command, played []*results.Run) error {
	stored, out := storedRuns(cmd, c.store), cmd.OutOrStdout()
	var boards []*show.Scoreboard
	for _, run := range played {
		boards = append(boards, show.NewScoreboard(run, stored, c.store.Path(run.Name)))
	}
	switch curves := stats.CurvesBeside(played, stored); {
	case len(played) == 1 && c.asJSON:
		return show.JSON(out, boards[0])
	case len(played) == 1:
		boards[0].Write(out)
	case c.asJSON:
		return show.JSON(out, map[string]any{"runs": boards, "curves": curves})
	default:
		for _, board := range boards {
			board.WriteSummary(out)
			fmt.Fprintln(out)
		}
		show.Curves(out, curves)
	}
	return nil
}

func parseShard(text string) (results.Shard, error) {
	if text == "" {
		return results.Shard{}, nil
	}
	left, right, _ := strings.Cut(text, "/")
	index, err1 := strconv.Atoi(strings.TrimSpace(left))
	total, err2 := strconv.Atoi(strings.TrimSpace(right))
	if err1 != nil || err2 != nil || index < 1 || index > total {
		return results.Shard{}, fmt.Errorf("--shard %q: want I/N with I from 1 to N, such as 2/8", text)
	}
	return results.Shard{Index: index, Count: total}, nil
}
