package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/shell"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/internal/cli/units"
	"github.com/lambdalifter/lifter/internal/jsonl"
	"github.com/lambdalifter/lifter/internal/safefile"
)

const (
	defaultTuneNodes  = 20_000
	defaultTuneBudget = 10 * time.Minute
	defaultTuneSet    = "generated"
)

// tuning is the command line of "bench tune".
type tuning struct {
	workFlags
	setup  tune.Setup
	ranges string
}

func tuneCommand() *cobra.Command {
	c := new(tuning)
	c.nodes = nodeList{defaultTuneNodes}
	cmd := &cobra.Command{
		Use:   "tune [SET|DIR|FILE ...]",
		Short: "Search for better weights, and check them on held-out maps",
		Long: `Search the bot's weights with CMA-ES on most of the maps, then play the finalists
against the starting weights on the rest. The output file gets a finalist only
if it beats the start there, and keeps any values other than the start. The default set is ` + defaultTuneSet + `.

A file for --ranges has a line for each parameter to tune:

  name min max [start] [log]
  name this|that|other [start]

For the built-in bot it narrows the weights' ranges. For another bot, write
{name} in --bot for each line. The output file is then a bot for every command,
and a study of it starts from its values.`,
		Example: `  bench tune --budget 10m --out weights.json
  bench tune generated sample --budget 8h --nodes 500000 --launcher 'srun -N1 -n1 --mem=2G' --jobs 200
  bench tune --bot './mybot --greed {greed} --seed {seed}' --ranges ranges.txt --time 200ms`,
		RunE: c.run,
	}
	c.register(cmd, runs.KindStudy)
	flags := cmd.Flags()
	flags.Lookup("weights").Usage = "a JSON `file` of weights to start from"
	c.setup.Options.Budget = defaultTuneBudget
	flags.Var((*units.Duration)(&c.setup.Options.Budget), "budget", "the time for the whole study")
	flags.IntVar(&c.setup.Options.Generations, "generations", 0, "stop after `N` generations; without --budget, the study is then repeatable")
	flags.StringVar(&c.setup.Out, "out", "weights.json", "the `file` to write the chosen weights to")
	flags.BoolVar(&c.setup.Force, "force", false, safefile.ForceUsage)
	flags.StringSliceVar(&c.setup.Params, "params", nil, "tune only these `names`, separated by commas")
	flags.StringVar(&c.ranges, "ranges", "", "a `file` of the parameters to tune, each with its range or choices")
	flags.StringVar(&c.setup.From, "from", "", "start from the best values of an earlier `study`, or from a file of tuned values")
	flags.BoolVar(&c.setup.Options.PlayAll, "play-all", false, "play every candidate on every training map, even when it is clearly behind")
	flags.IntVar(&c.setup.Plan.Seeds, "seeds", 1, "play each training map with seeds 1 to `N`")
	flags.IntVar(&c.setup.Plan.FinalSeeds, "final-seeds", 4, "play each held-out map with `N` further seeds")
	flags.Float64Var(&c.setup.Plan.HeldOut, "held-out", 0.35, "the `share` of the mines to hold out")
	flags.Float64Var(&c.setup.Plan.Spread, "spread", 0.15, "how far the first candidates stray, as a `share` of each range")
	flags.Uint64Var(&c.setup.Plan.Seed, "study-seed", 1, "seeds the split and the optimiser")
	return cmd
}

func (c *tuning) run(cmd *cobra.Command, args []string) error {
	ctx, stop := arena.Interruptible(cmd.Context())
	defer stop()
	var session *tune.Session
	err := arena.Prepare(ctx, func() (err error) {
		session, err = c.prepare(ctx, cmd, args)
		return err
	})
	if err != nil {
		return err
	}
	study, err := session.Open(c.naming)
	if err != nil {
		return err
	}
	if err := errors.Join(c.checkOpen(cmd, study), c.keepOrder(cmd, study.Name, "")); err != nil {
		return errors.Join(err, session.Close())
	}
	bar := progress.New(cmd.ErrOrStderr(), cmdline.Warner(cmd))
	session.Arena.Warn = bar.Warn
	err = session.Run(ctx, func(done float64, s *tune.Study) { bar.Set(done, show.StudyStatus(s)) })
	bar.Clear()
	if err := session.Close(); err != nil {
		return err
	}
	path := tune.FolderOf(c.store).Path(study.Name)
	switch {
	case errors.Is(err, tune.ErrNoTime):
		cmdline.Warn(cmd, "%v. Lower --nodes, or add a larger --budget to: %s", err, c.resumeLine(cmd, ""))
	case err != nil && ctx.Err() != nil:
		fmt.Fprintf(cmd.ErrOrStderr(), "Stopped with %d games saved in %s. To go on:\n  %s\n", len(study.Games), path, c.resumeLine(cmd, ""))
		return cli.Exit(cli.ExitInterrupted, nil)
	case err != nil && !slices.ContainsFunc(study.Games, func(g tune.Game) bool { return g.Failure == "" }):
		// Nothing is worth resuming, so leave the name free for the corrected command.
		return errors.Join(err, os.Remove(path))
	case err != nil:
		return fmt.Errorf("%w; the games so far are in %s, for --resume", err, path)
	}
	saved, err := session.Save()
	if err != nil {
		return err
	}
	warnOfEach(cmd, study.Weaknesses())
	show.Study(cmd.OutOrStdout(), study)
	fmt.Fprintf(cmd.OutOrStdout(), "%s The journal is %s; 'bench report' draws it.\n", saved, path)
	return nil
}

// prepare checks the command line, and stores nothing.
func (c *tuning) prepare(ctx context.Context, cmd *cobra.Command, args []string) (_ *tune.Session, err error) {
	if err := c.checkFlags(cmd); err != nil {
		return nil, err
	}
	if c.setup.Arena, err = c.subject(ctx, cmd); err != nil {
		return nil, err
	}
	if c.ranges != "" {
		if c.setup.Ranges, err = cli.ReadText(c.ranges, cmd.InOrStdin(), tune.MaxRangesSize); err != nil {
			return nil, err
		}
		c.setup.RangesFile = cli.InputName(c.ranges)
	}
	if _, set := projectOf(cmd).Lookup(tableOf(cmd), "maps"); len(args) == 0 && !set {
		args = []string{defaultTuneSet}
	}
	if c.setup.Maps, err = c.maps(cmd, args); err != nil {
		return nil, err
	}
	c.setup.Store = c.store
	return tune.NewSession(c.setup)
}

// subject returns the arena of the bot to tune.
func (c *tuning) subject(ctx context.Context, cmd *cobra.Command) (*arena.Arena, error) {
	config, err := c.budget(cmd)
	if err != nil {
		return nil, err
	}
	request := c.request(cmd)
	request.Tuning = true
	bots, err := c.bots(ctx, cmd, request)
	if err != nil {
		return nil, err
	}
	config.Bot = bots[0]
	c.setup.From, c.setup.OwnStart = cmp.Or(c.setup.From, config.Bot.Tuned), config.Bot.Weights != ""
	switch command := config.Bot.Command; {
	case command != "" && c.ranges == "":
		return nil, errors.New(`--bot needs --ranges, a file with a line "name min max [start]" for each {name} in the command`)
	case command == "" || strings.Contains(command, "{nodes}"):
	case cmd.Flags().Changed("nodes") && config.Nodes > 0:
		return nil, errors.New("the bot's command has no {nodes}, so --nodes does not reach it; limit it with --time")
	default:
		config.Nodes = 0
	}
	return arena.New(config)
}

func (c *tuning) checkFlags(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	switch plan := c.setup.Plan; {
	case c.setup.Options.Budget <= 0 || c.setup.Options.Generations < 0 || given("generations") && c.setup.Options.Generations == 0:
		return errors.New("--budget and --generations must be more than 0")
	case min(plan.Seeds, plan.FinalSeeds) < 1 || max(plan.Seeds, plan.FinalSeeds) > tune.MaxSeeds:
		return fmt.Errorf("--seeds and --final-seeds must be from 1 to %d", tune.MaxSeeds)
	case !(plan.HeldOut > 0 && plan.HeldOut < 1):
		return errors.New("--held-out must be between 0 and 1, such as 0.35")
	case !(plan.Spread >= 0.001 && plan.Spread <= 1):
		return errors.New("--spread must be from 0.001 to 1")
	case c.setup.From != "" && given("weights"):
		return errors.New("--from and --weights both say where to start; give one")
	}
	if given("name") {
		if err := jsonl.CheckName("study", c.naming.Name); err != nil {
			return err
		}
	}
	if given("generations") && !given("budget") {
		c.setup.Options.Budget = 0
	}
	return nil
}

// checkOpen says so if a study's search is over. Asking a finished study for more is an error.
func (c *tuning) checkOpen(cmd *cobra.Command, s *tune.Study) error {
	if s.Finalists == nil {
		return nil
	}
	asked := tune.Limits{Generations: c.setup.Options.Generations}
	if cmd.Flags().Changed("budget") {
		asked.Seconds = c.setup.Options.Budget.Seconds()
	}
	closed := fmt.Errorf("study %s is closed: its search ended after %s, when its finalists were named. To search further, start a new study from its best values with --from %s",
		s.Name, show.Count(s.Generations(), "generation"), shell.Spell(s.Name))
	if s.Result != nil && s.EndedShortOf(asked) {
		return closed
	}
	cmdline.Warn(cmd, "%v", closed)
	return nil
}
