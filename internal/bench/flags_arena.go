package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/project"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/units"
	"github.com/lambdalifter/lifter/search"
)

const (
	contestGrace = 10 * time.Second
	// leastBareMemory catches a size whose unit was forgotten.
	leastBareMemory = 1e6
)

// arenaFlags say who plays, where, and with what budget. Set nodes before
// register to give it a default.
type arenaFlags struct {
	config            arena.Config
	bot, build        string
	strategy, weights string
	memory            string
	times             timeList
	nodes             nodeList
}

func (f *arenaFlags) register(cmd *cobra.Command) {
	f.config.Grace = contestGrace
	flags := cmd.Flags()
	flags.StringVar(&f.bot, "bot", "", "a `command` with optional {seed}, {time} in seconds and {nodes}; or a named bot, @REVISION or tuned values (default: the built-in bot)")
	flags.StringVar(&f.build, "build", "", "a shell `command` that builds the bot first")
	flags.Var(&f.times, "time", "time until SIGINT (default 1s, or 150s with --nodes)")
	flags.Var((*units.Duration)(&f.config.Grace), "grace", "time from SIGINT to SIGKILL")
	flags.StringVar(&f.memory, "memory", "1GB", "the most resident memory, as a `size`, for all of the bot's processes")
	flags.Var(&f.nodes, "nodes", "a work budget in place of the clock, for repeatable scores")
	flags.IntVar(&f.config.Jobs, "jobs", 0, "cases at once (default: cores divided by workers, or 1 with --launcher)")
	flags.IntVar(&f.config.Workers, "workers", 0, "cores that the bot uses (default: its share of them, or 1 for the built-in bot with --nodes)")
	flags.StringVar(&f.strategy, "strategy", string(search.Auto), "the built-in bot's strategies, such as beam or planner,greedy")
	flags.StringVar(&f.weights, "weights", "", "a JSON `file` of weights for the built-in bot")
	flags.StringVar(&f.config.Launcher, "launcher", "", "a `command` to run each case through, such as 'srun -N1 -n1 -c2 --mem=2G' or 'ssh host'")
	flags.StringVar(&f.config.Worker, "worker", "", "the `path` of bench behind the launcher (default: the same as here)")
	flags.IntVar(&f.config.Retries, "retries", 3, "times to send a lost job again")
}

// allowLists tells the help that the command plays each of several budgets.
func (*arenaFlags) allowLists(cmd *cobra.Command) {
	cmd.Flags().Lookup("time").Usage += "; a list such as 100ms,1s,10s plays each"
	cmd.Flags().Lookup("nodes").Usage += "; a list plays each"
}

// budgets checks the flags, and returns a configuration with no bot for each budget.
func (f *arenaFlags) budgets(cmd *cobra.Command) (all []arena.Config, err error) {
	c := f.config
	switch {
	case c.Retries < 0 || c.Workers < 0:
		return nil, errors.New("--workers and --retries cannot be negative")
	case cmd.Flags().Changed("jobs") && c.Jobs < 1:
		return nil, errors.New("--jobs must be at least 1")
	case c.Worker != "" && c.Launcher == "":
		return nil, errors.New("--worker needs --launcher")
	case len(f.times) > 1 && slices.ContainsFunc(f.nodes, func(nodes int64) bool { return nodes > 0 }):
		return nil, errors.New("with --nodes, --time is only a guard, and cannot be a list")
	}
	if c.Memory, err = units.ParseSize(f.memory); err != nil {
		return nil, fmt.Errorf("--memory: %w", err)
	}
	if _, err := strconv.ParseFloat(f.memory, 64); err == nil && c.Memory < leastBareMemory {
		return nil, fmt.Errorf("--memory %s is too little for any program, since a bare number is bytes; add a unit such as MB", f.memory)
	}
	c.Warn = cmdline.Warner(cmd)
	for _, c.Time = range orZero(f.times) {
		for _, c.Nodes = range orZero(f.nodes) {
			all = append(all, c)
		}
	}
	return all, nil
}

// budget is budgets for a command that plays only one.
func (f *arenaFlags) budget(cmd *cobra.Command) (arena.Config, error) {
	all, err := f.budgets(cmd)
	if err != nil {
		return arena.Config{}, err
	}
	if len(all) > 1 {
		return arena.Config{}, fmt.Errorf("'%s' takes one --time or --nodes, and not a list", cmd.CommandPath())
	}
	return all[0], nil
}

// request returns what --bot and --build ask for.
func (f *arenaFlags) request(cmd *cobra.Command) project.Request {
	r := project.Request{Spec: f.bot, FromFile: !typed(cmd, "bot"), Log: cmd.ErrOrStderr()}
	if !cmd.Flags().Changed("bot") {
		r.Spec = "builtin"
	}
	if typed(cmd, "build") {
		r.Build = f.build
	}
	return r
}

// resolve builds a bot, and gives the built-in one the --strategy and --weights that it lacks.
func (f *arenaFlags) resolve(ctx context.Context, cmd *cobra.Command, r project.Request) (arena.Bot, error) {
	bot, _, err := projectOf(cmd).Locate(r)
	switch {
	case err != nil:
		return bot, err
	case bot.Command == "":
		bot.Strategy, bot.Weights = cmp.Or(bot.Strategy, f.strategy), cmp.Or(bot.Weights, f.weights)
		return bot, nil
	case typed(cmd, "strategy") || typed(cmd, "weights"):
		return bot, errors.New("--strategy and --weights are for the built-in bot; write builtin:STRATEGY for it, and put another bot's options in its command")
	}
	return projectOf(cmd).Resolve(ctx, r)
}

// newArena also warns of what the bot's command will not be given.
func newArena(c arena.Config, bot arena.Bot) (*arena.Arena, error) {
	c.Bot = bot
	a, err := arena.New(c)
	if err != nil {
		return nil, err
	}
	if bot.Command != "" && c.Nodes > 0 && !strings.Contains(bot.Command, "{nodes}") {
		c.Warn("the bot's command has no {nodes}, so --nodes does not reach it")
	}
	a.WarnOfPlaceholders()
	return a, nil
}
