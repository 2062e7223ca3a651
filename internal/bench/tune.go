package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/internal/cli/units"
	"github.com/lambdalifter/lifter/internal/jsonl"
	"github.com/lambdalifter/lifter/internal/safefile"
	"github.com/lambdalifter/lifter/results"
)

const (
	defaultTuneNodes  = 20_000
	defaultTuneBudget = 10 * time.Minute
	defaultTuneSet    = "generated"
)

// tuning is the state of one "bench tune".
type tuning struct {
	flags   arena.Flags
	store   results.Store
	plan    tune.Plan
	options tune.Options
	name    string
	out     string
	ranges  string
	from    string
	params  []string
	resume  bool
	force   bool

	arena    *arena.Arena
	subject  subject
	maps     []*mapset.Map
	cutShort sync.Once
	noEffect sync.Once
	warned   sync.Map // kinds of fault
}

// tuneCommand returns the tune command.
func tuneCommand() *cobra.Command {
	c := &tuning{flags: arena.Flags{Nodes: defaultTuneNodes}}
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
{name} in --bot for each line.`,
		Example: `  bench tune --budget 10m --out weights.json
  bench tune generated sample --budget 8h --nodes 500000 --launcher 'srun -N1 -n1 --mem=2G' --jobs 200
  bench tune --bot './mybot --greed {greed} --seed {seed}' --ranges ranges.txt --time 200ms`,
		RunE: c.run,
	}
	c.flags.Register(cmd)
	arena.StoreFlag(cmd, &c.store)
	flags := cmd.Flags()
	flags.Lookup("weights").Usage = "a JSON `file` of weights to start from"
	c.options.Budget = defaultTuneBudget
	flags.Var((*units.Duration)(&c.options.Budget), "budget", "the time for the whole study")
	flags.IntVar(&c.options.Generations, "generations", 0, "stop after `N` generations; without --budget, the study is then repeatable")
	flags.StringVar(&c.out, "out", "weights.json", "the `file` to write the chosen weights to")
	flags.BoolVar(&c.force, "force", false, safefile.ForceUsage)
	flags.StringSliceVar(&c.params, "params", nil, "tune only these `names`, separated by commas")
	flags.StringVar(&c.ranges, "ranges", "", "a `file` of the parameters to tune, each with its range or choices")
	flags.StringVar(&c.from, "from", "", "start from the best values of an earlier `study`")
	flags.BoolVar(&c.options.PlayAll, "play-all", false, "play every candidate on every training map, even when it is clearly behind")
	flags.IntVar(&c.plan.Seeds, "seeds", 1, "play each training map with seeds 1 to `N`")
	flags.IntVar(&c.plan.FinalSeeds, "final-seeds", 4, "play each held-out map with `N` further seeds")
	flags.Float64Var(&c.plan.HeldOut, "held-out", 0.35, "the `share` of the mines to hold out")
	flags.Float64Var(&c.plan.Spread, "spread", 0.15, "how far the first candidates stray, as a `share` of each range")
	flags.Uint64Var(&c.plan.Seed, "study-seed", 1, "seeds the split and the optimiser")
	flags.StringVar(&c.name, "name", "", "the study's name (default: tune- and the time)")
	flags.BoolVar(&c.resume, "resume", false, "go on with the named study, or else the latest with these settings")
	addMapFlags(cmd)
	return cmd
}

func (c *tuning) run(cmd *cobra.Command, args []string) error {
	ctx, stop := arena.Interruptible(cmd.Context())
	defer stop()
	if err := arena.Prepare(ctx, func() error { return c.prepare(cmd, args) }); err != nil {
		return err
	}
	journal, err := c.openJournal(cmd, args)
	if err != nil {
		return err
	}
	study, path := journal.Study, tune.FolderOf(c.store).Path(journal.Study.Name)
	if err := c.checkOpen(cmd, args, study); err != nil {
		return errors.Join(err, journal.Close())
	}
	bar := progress.New(cmd)
	c.arena.Warn, c.options.Play = bar.Warn, c.play
	c.options.Progress = func(s *tune.Study) {
		bar.Set(c.options.Done(s), studyStatus(s))
		if s.Generations() > 0 {
			c.noEffect.Do(func() { warnOfNoEffect(s, bar.Warn) })
		}
	}
	err = tune.Run(ctx, journal, c.options)
	bar.Clear()
	if err := journal.Close(); err != nil {
		return err
	}
	switch again := commandLine(cmd, args, []string{"--resume", "--name", study.Name}, "resume", "name"); {
	case errors.Is(err, tune.ErrNoTime):
		cli.Warn(cmd, "%v. Lower --nodes, or raise --budget in: %s", err, again)
	case err != nil && ctx.Err() != nil:
		fmt.Fprintf(cmd.ErrOrStderr(), "Stopped with %d games saved in %s. To go on:\n  %s\n", len(study.Games), path, again)
		return cli.Exit(arena.ExitInterrupted, nil)
	case err != nil && !slices.ContainsFunc(study.Games, func(g tune.Game) bool { return g.Failure == "" }):
		// Nothing is worth resuming, so leave the name free for the corrected command.
		return errors.Join(err, os.Remove(path))
	case err != nil:
		return fmt.Errorf("%w; the games so far are in %s, for --resume", err, path)
	}
	return c.conclude(cmd, study, path)
}

// prepare checks the command line, and completes the plan and the options.
func (c *tuning) prepare(cmd *cobra.Command, args []string) (err error) {
	if err := c.checkFlags(cmd); err != nil {
		return err
	}
	if c.arena, err = c.flags.Arena(cmd); err != nil {
		return err
	}
	c.plan.Bot, c.plan.Budget = c.arena.Bot, c.arena.Budget
	if err := c.chooseSubject(cmd); err != nil {
		return err
	}
	if err := c.loadMaps(cmd, args); err != nil {
		return err
	}
	stored, skipped := c.store.Runs()
	for _, err := range skipped {
		cli.Warn(cmd, "skipping %v", err)
	}
	c.options.Known, c.options.Jobs = results.BestKnown(stored), c.arena.Jobs
	return c.checkOut()
}

func (c *tuning) checkFlags(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	switch plan := c.plan; {
	case c.options.Budget <= 0 || c.options.Generations < 0 || given("generations") && c.options.Generations == 0:
		return errors.New("--budget and --generations must be more than 0")
	case min(plan.Seeds, plan.FinalSeeds) < 1 || max(plan.Seeds, plan.FinalSeeds) > tune.MaxSeeds:
		return fmt.Errorf("--seeds and --final-seeds must be from 1 to %d", tune.MaxSeeds)
	case !(plan.HeldOut > 0 && plan.HeldOut < 1):
		return errors.New("--held-out must be between 0 and 1, such as 0.35")
	case !(plan.Spread >= 0.001 && plan.Spread <= 1):
		return errors.New("--spread must be from 0.001 to 1")
	case c.flags.Bot != "" && c.ranges == "":
		return errors.New(`--bot needs --ranges, a file with a line "name min max [start]" for each {name} in the command`)
	case c.from != "" && given("weights"):
		return errors.New("--from and --weights both say where to start; give one")
	}
	if given("name") {
		if err := jsonl.CheckName("study", c.name); err != nil {
			return err
		}
	}
	if given("generations") && !given("budget") {
		c.options.Budget = 0
	}
	if c.flags.Bot != "" && !strings.Contains(c.flags.Bot, "{nodes}") {
		if given("nodes") && c.flags.Nodes > 0 {
			return errors.New("the bot's command has no {nodes}, so --nodes does not reach it; limit it with --time")
		}
		c.flags.Nodes = 0
	}
	return nil
}

// loadMaps keeps one copy of each map, so that none counts twice.
func (c *tuning) loadMaps(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		args = []string{defaultTuneSet}
	}
	maps, err := chooseMaps(cmd, args)
	if err != nil {
		return err
	}
	var grids []tune.Grid
	seen := make(map[string]bool)
	for _, m := range maps {
		if !seen[m.Hash] {
			seen[m.Hash] = true
			c.maps, c.plan.Maps = append(c.maps, m), append(c.plan.Maps, m.Ref())
			grids = append(grids, tune.GridOf(m.Mine))
		}
	}
	c.options.Mines = tune.GroupMines(grids)
	return tune.CheckMines(c.options.Mines)
}

func (c *tuning) play(ctx context.Context, game *tune.Game) error {
	match := arena.Case{Map: c.maps[game.Map], Seed: game.Seed}
	if err := c.subject.apply(c.plan.Space.Texts(game.Values), &match); err != nil {
		return err
	}
	result, err := c.arena.Evaluate(ctx, match)
	if err != nil {
		return fmt.Errorf("%s, seed %d: %w", match.Map.Name, match.Seed, err)
	}
	game.Score, game.Bound = result.Score, result.Bound
	if result.Outcome.Failed() {
		game.Failure = fmt.Sprintf("%s: %.200q", result.Outcome, strings.TrimSpace(result.Exit+" "+referee.Cause(result.Stderr)))
	}
	for _, fault := range arena.Faults(result) {
		if _, seen := c.warned.LoadOrStore(fault.Kind, true); !seen {
			c.arena.Warn(fault.Warning(result.Key, 0))
		}
	}
	if c.arena.CutShort(result) {
		c.cutShort.Do(func() { c.arena.Warn("a game reached --time before --nodes, so the study is not repeatable") })
	}
	return nil
}
