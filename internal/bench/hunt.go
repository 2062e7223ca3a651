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
	"github.com/lambdalifter/lifter/internal/cli"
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
	flags   arena.Flags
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
	o.flags.Register(cmd)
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
	bar := progress.New(cmd)
	if err := arena.Prepare(ctx, func() error { return o.prepare(cmd, args, bar) }); err != nil {
		return err
	}
	report, err := hunt.Run(ctx, o.Options)
	bar.Clear()
	interrupted := errors.Is(err, context.Canceled)
	switch {
	case err != nil && !interrupted && len(report.Findings) == 0:
		return err
	case o.asJSON:
		err = errors.Join(err, writeJSON(cmd.OutOrStdout(), report))
	default:
		report.WriteText(cmd.OutOrStdout())
	}
	if o.flags.Bot != "" && report.Mines > 0 && report.Scored == 0 {
		cli.Warn(cmd, "the bot prints no 'metric score=N' on standard error, so its simulator was not checked")
	}
	switch {
	case interrupted:
		return cli.Exit(arena.ExitInterrupted, nil)
	case err == nil && len(report.Findings) > 0:
		return cli.Exit(cli.ExitNo, nil)
	}
	return err
}

// prepare checks the command line, and writes nothing.
func (o *huntOptions) prepare(cmd *cobra.Command, args []string, bar *progress.Bar) (err error) {
	given := cmd.Flags().Changed
	switch {
	case o.Budget <= 0 || o.Mines < 0 || given("mines") && o.Mines == 0:
		return errors.New("--budget and --mines must be more than 0")
	case o.Dir == "":
		return errors.New("--out needs a folder")
	case !given("seed"):
		o.Seed = rand.Uint64N(huntSeeds)
	}
	if len(args) > 0 {
		if o.Maps, err = chooseMaps(cmd, args); err != nil {
			return err
		}
	} else if given("match") || given("feature") || given("size") {
		return errors.New("--match, --feature and --size choose among the maps given, and there are none; --max-side limits the new mines")
	}
	bot, err := o.flags.Arena(cmd)
	if err != nil {
		return err
	}
	bot.WarnOfPlaceholders()
	bot.Warn = bar.Warn
	o.Bot, o.Jobs = hunt.PlayerOf(bot), bot.Jobs
	o.Seeded = bot.Bot.Command == "" || strings.Contains(bot.Bot.Command, "{seed}")
	o.Progress = func(fraction float64, mines, findings int) {
		bar.Set(fraction, count(mines, "mine")+", "+count(findings, "finding"))
	}
	if err := o.prepareRival(cmd, bar); err != nil {
		return fmt.Errorf("--against: %w", err)
	}
	return nil
}

func (o *huntOptions) prepareRival(cmd *cobra.Command, bar *progress.Bar) error {
	chosen := cmd.Flags().Changed("against")
	if strings.EqualFold(o.against, noRival) || !chosen && o.flags.Bot == "" {
		return nil
	}
	shared := o.flags
	shared.Bot, shared.Strategy, shared.Weights = "", "", ""
	if !chosen {
		o.against, o.SpareRival = "builtin", true
		shared.Nodes, shared.Workers = defaultRivalNodes, 1
	}
	side, err := (&abOptions{runFlags: runFlags{flags: shared}}).side(o.against)
	if err != nil {
		return err
	}
	unflagged := new(cobra.Command) // --bot and --strategy are not the rival's
	unflagged.SetErr(cmd.ErrOrStderr())
	rival, err := side.flags.Arena(unflagged)
	if err != nil {
		return err
	}
	rival.Warn = bar.Warn
	o.Rival = hunt.PlayerOf(rival)
	return nil
}
