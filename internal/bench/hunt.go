package bench

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/hunt"
	"github.com/lambdalifter/lifter/internal/bench/project"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/internal/cli/units"
)

const (
	defaultHuntBudget = 2 * time.Minute
	defaultHuntSide   = 40
	// huntSeeds keeps a seed that the bench draws short enough to type.
	huntSeeds = 1_000_000
	noRival   = "none"
	// defaultRivalNodes is ample for a small mine, and leaves the time to the hunted bot.
	defaultRivalNodes = 20_000
)

// huntOptions is the command line of "bench hunt".
type huntOptions struct {
	hunt.Options
	flags   arenaFlags
	foreign bool // the bot is not the built-in one
	against string
	asJSON  bool
}

func huntCommand() *cobra.Command {
	o := &huntOptions{Options: hunt.Options{Budget: defaultHuntBudget}}
	cmd := &cobra.Command{
		Use:   "hunt [SET|DIR|FILE ...]",
		Short: "Find the smallest mines on which a bot goes wrong",
		Long: `Play new mines, and changed forms of the maps given, until the budget ends. A mine on
which the bot fails, dies, misreports its score or falls far behind is cut down while
it still does so, and saved as an ordinary map.

The exit code is 1 if there are findings, 0 if there are none, and 2 for an error.`,
		Example: `  bench hunt --bot 'python3 bot.py'
  bench hunt mines/ --bot ./new-bot --against ./old-bot --time 200ms --budget 10m --out regressions`,
		RunE: o.run,
	}
	o.flags.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&o.against, "against", "", "the rival, a `bot` as for 'bench ab', or "+noRival+" (default: a short search by the built-in bot, if there is a --bot)")
	flags.Var((*units.Duration)(&o.Budget), "budget", "the time for the whole hunt")
	flags.IntVar(&o.Mines, "mines", 0, "stop after `N` new mines")
	flags.StringVar(&o.Dir, "out", "findings", "the `folder` to add the mines to")
	flags.Uint64Var(&o.Seed, "seed", 0, "seeds the choice of mines (default: a new one each time)")
	flags.IntVar(&o.MinSide, "min-side", hunt.LeastSide, "the least width and height of a new mine")
	flags.IntVar(&o.MaxSide, "max-side", defaultHuntSide, "the greatest width and height of a new mine")
	flags.Var((*units.Duration)(&o.Late), "late", "count an answer that takes longer than this as a finding")
	flags.BoolVar(&o.KeepAll, "keep-all", false, "also save every mine that failed, as it was drawn, under OUT/all")
	flags.BoolVar(&o.asJSON, "json", false, "print JSON in place of the text")
	addMapFlags(cmd)
	return cmd
}

func (o *huntOptions) run(cmd *cobra.Command, args []string) error {
	ctx, stop := arena.Interruptible(cmd.Context())
	defer stop()
	bar := progress.New(cmd.ErrOrStderr(), cmdline.Warner(cmd))
	if err := arena.Prepare(ctx, func() error { return o.prepare(ctx, cmd, args, bar) }); err != nil {
		return err
	}
	report, err := hunt.Run(ctx, o.Options)
	bar.Clear()
	interrupted := errors.Is(err, context.Canceled)
	switch {
	case err != nil && !interrupted && len(report.Findings) == 0:
		return err
	case o.asJSON:
		err = errors.Join(err, show.JSON(cmd.OutOrStdout(), report))
	default:
		report.WriteText(cmd.OutOrStdout())
	}
	if o.foreign && report.Mines > 0 && report.Scored == 0 {
		cmdline.Warn(cmd, "the bot prints no 'metric score=N' on standard error, so its simulator was not checked")
	}
	switch {
	case interrupted:
		return cli.Exit(cli.ExitInterrupted, nil)
	case err == nil && len(report.Findings) > 0:
		return cli.Exit(cli.ExitNo, nil)
	}
	return err
}

// prepare checks the command line, and writes nothing.
func (o *huntOptions) prepare(ctx context.Context, cmd *cobra.Command, args []string, bar *progress.Bar) (err error) {
	given := cmd.Flags().Changed
	switch {
	case o.Budget <= 0 || o.Mines < 0 || given("mines") && o.Mines == 0:
		return errors.New("--budget and --mines must be more than 0")
	case o.Dir == "":
		return errors.New("--out needs a folder")
	case !given("seed"):
		o.Seed = rand.Uint64N(huntSeeds)
	}
	if len(projectOf(cmd).Maps(tableOf(cmd), args)) > 0 {
		if o.Maps, err = chooseMaps(cmd, args); err != nil {
			return err
		}
	} else if typed(cmd, "match") || typed(cmd, "feature") || typed(cmd, "size") {
		return errors.New("--match, --feature and --size choose among the maps given, and there are none; --max-side limits the new mines")
	}
	config, err := o.flags.budget(cmd)
	if err != nil {
		return err
	}
	hunted, err := o.flags.resolve(ctx, cmd, o.flags.request(cmd))
	if err != nil {
		return err
	}
	bot, err := newArena(config, hunted)
	if err != nil {
		return err
	}
	bot.Warn, o.foreign = bar.Warn, hunted.Command != ""
	o.Bot, o.Jobs = hunt.PlayerOf(bot), bot.Jobs
	o.Seeded = bot.Bot.Command == "" || strings.Contains(bot.Bot.Command, "{seed}")
	o.Progress = func(fraction float64, mines, findings int) {
		bar.Set(fraction, show.Count(mines, "mine")+", "+show.Count(findings, "finding"))
	}
	if err := o.prepareRival(ctx, cmd, config, bar); err != nil {
		return fmt.Errorf("--against: %w", err)
	}
	return nil
}

func (o *huntOptions) prepareRival(ctx context.Context, cmd *cobra.Command, config arena.Config, bar *progress.Bar) (err error) {
	chosen := cmd.Flags().Changed("against")
	if strings.EqualFold(o.against, noRival) || !chosen && !o.foreign {
		return nil
	}
	if !chosen {
		o.against, o.SpareRival = "builtin", true
		config.Nodes, config.Workers = defaultRivalNodes, 1
	}
	if config.Bot, err = projectOf(cmd).Resolve(ctx, project.Request{Spec: o.against, FromFile: !typed(cmd, "against"), Log: cmd.ErrOrStderr()}); err != nil {
		return err
	}
	rival, err := arena.New(config)
	if err != nil {
		return err
	}
	rival.Warn = bar.Warn
	o.Rival = hunt.PlayerOf(rival)
	return nil
}
