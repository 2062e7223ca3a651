package arena

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/units"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/search"
)

const (
	defaultTime = time.Second
	// contestTime is the limit under a node budget, where it is only a guard.
	contestTime  = 150 * time.Second
	contestGrace = 10 * time.Second
	// leastBareMemory catches a size whose unit was forgotten.
	leastBareMemory = 1e6
	// maxJobs stays well under Go's limit of 10,000 threads, as each job holds one.
	maxJobs = 5000
)

// Flags are the command-line flags that say who plays, where, and with what
// budget. Set Nodes before Register to give it a default.
type Flags struct {
	Bot      string
	Time     time.Duration
	Grace    time.Duration
	Memory   string
	Nodes    int64
	Jobs     int
	Workers  int
	Strategy string
	Weights  string
	Launcher string
	Worker   string
	Retries  int
}

// Register adds the flags to cmd.
func (f *Flags) Register(cmd *cobra.Command) {
	f.Grace = contestGrace
	flags := cmd.Flags()
	flags.StringVar(&f.Bot, "bot", "", "the bot's `command`, with optional {seed}, {time} in seconds and {nodes} (default: the built-in bot)")
	flags.Var((*units.Duration)(&f.Time), "time", "time until SIGINT (default 1s, or 150s with --nodes)")
	flags.Var((*units.Duration)(&f.Grace), "grace", "time from SIGINT to SIGKILL")
	flags.StringVar(&f.Memory, "memory", "1GB", "the most resident memory, as a `size`, for all of the bot's processes")
	flags.Int64Var(&f.Nodes, "nodes", f.Nodes, "a work budget in place of the clock, for repeatable scores")
	flags.IntVar(&f.Jobs, "jobs", 0, "cases at once (default: cores divided by workers, or 1 with --launcher)")
	flags.IntVar(&f.Workers, "workers", 0, "cores that the bot uses (default: its share of them, or 1 for the built-in bot with --nodes)")
	flags.StringVar(&f.Strategy, "strategy", string(search.Auto), "the built-in bot's strategies, such as beam or planner,greedy")
	flags.StringVar(&f.Weights, "weights", "", "a JSON `file` of weights for the built-in bot")
	flags.StringVar(&f.Launcher, "launcher", "", "a `command` to run each case through, such as 'srun -N1 -n1 -c2 --mem=2G' or 'ssh host'")
	flags.StringVar(&f.Worker, "worker", "", "the `path` of bench behind the launcher (default: the same as here)")
	flags.IntVar(&f.Retries, "retries", 3, "times to send a lost job again")
}

// StoreFlag adds --results, the folder of store, to cmd.
func StoreFlag(cmd *cobra.Command, store *results.Store) {
	cmd.Flags().StringVar(&store.Dir, "results", "results", "the `folder` of stored runs")
}

// Arena checks the parsed flags of cmd and returns what they describe.
func (f *Flags) Arena(cmd *cobra.Command) (*Arena, error) {
	if tuned, err := LoadTuned(f.Bot); err == nil {
		f.Bot = tuned.Command
	} else if !errors.Is(err, ErrNotTuned) {
		return nil, err
	}
	if err := f.check(cmd); err != nil {
		return nil, err
	}
	memory, err := units.ParseSize(f.Memory)
	if err != nil {
		return nil, fmt.Errorf("--memory: %w", err)
	}
	if _, err := strconv.ParseFloat(f.Memory, 64); err == nil && memory < leastBareMemory {
		return nil, fmt.Errorf("--memory %s is too little for any program, since a bare number is bytes; add a unit such as MB", f.Memory)
	}
	limit := cmp.Or(f.Time, defaultTime)
	if f.Nodes > 0 {
		limit = cmp.Or(f.Time, contestTime)
	}
	var warning sync.Mutex
	a := &Arena{
		Budget: results.Budget{Seconds: limit.Seconds(), Grace: f.Grace.Seconds(), Memory: memory, Nodes: f.Nodes},
		limits: referee.Match{Time: limit, Grace: f.Grace, Memory: memory},
		Warn: func(message string) {
			warning.Lock()
			defer warning.Unlock()
			cli.Warn(cmd, "%s", message)
		},
	}
	if a.dir, err = os.Getwd(); err != nil {
		return nil, err
	}
	if a.launcher, err = f.launcher(); err != nil {
		return nil, err
	}
	a.host = thisHost()
	cores := a.host.Cores
	jobs, workers := f.share(cores)
	a.Jobs = min(jobs, maxJobs)
	a.Machine = results.Machine{OS: a.host.OS, Arch: a.host.Arch, CPU: a.host.CPU, Cores: cores, Jobs: a.Jobs, Launcher: f.Launcher}
	if cmd.Flags().Changed("bot") || f.Bot != "" {
		err = f.useCommand(a)
	} else {
		err = f.useBuiltIn(a, workers)
	}
	if err == nil && f.Launcher == "" && f.Nodes == 0 && jobs > cores/workers {
		a.Warn(fmt.Sprintf("--jobs %d times --workers %d is more than the cores (%d); timed scores will suffer", jobs, workers, cores))
	}
	return a, err
}

func (f *Flags) check(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	switch {
	case given("time") && f.Time == 0:
		return errors.New("--time must be more than 0")
	case f.Nodes < 0 || f.Retries < 0 || f.Workers < 0:
		return errors.New("--nodes, --workers and --retries cannot be negative")
	case given("jobs") && f.Jobs < 1:
		return errors.New("--jobs must be at least 1")
	case f.Bot != "" && (given("strategy") || given("weights")):
		return errors.New("--strategy and --weights are for the built-in bot; with --bot, put them in the command")
	case f.Worker != "" && f.Launcher == "":
		return errors.New("--worker needs --launcher")
	case strings.Contains(f.Bot, "{nodes}") && f.Nodes == 0:
		return errors.New("the bot's command has {nodes}, so it needs --nodes")
	}
	return nil
}

// share divides the cores between cases. Unless told otherwise, it assumes that
// a bot uses all it can. Zero workers leaves the choice to a remote bot.
func (f *Flags) share(cores int) (jobs, workers int) {
	workers = f.Workers
	if workers == 0 && f.Nodes > 0 && f.Bot == "" {
		workers = 1
	}
	if f.Launcher != "" {
		return max(f.Jobs, 1), workers
	}
	workers = cmp.Or(workers, max(cores/max(f.Jobs, 1), 1))
	return cmp.Or(f.Jobs, max(cores/workers, 1)), workers
}

func (f *Flags) launcher() (launcher, error) {
	self, err := os.Executable()
	if err != nil {
		return launcher{}, err
	}
	if f.Launcher == "" {
		return launcher{argv: []string{self, "worker"}, retries: f.Retries}, nil
	}
	prefix, err := ParseCommand(f.Launcher)
	if err == nil {
		err = prefix.check()
	}
	if err != nil {
		return launcher{}, fmt.Errorf("cannot start the launcher: %w", err)
	}
	return launchThrough(prefix, cmp.Or(f.Worker, self), f.Retries), nil
}

func (f *Flags) useCommand(a *Arena) (err error) {
	a.command, err = ParseCommand(f.Bot)
	// Behind a launcher the bot need not exist here.
	if err == nil && f.Launcher == "" {
		err = a.command.check()
	}
	if err != nil {
		return fmt.Errorf("cannot start the bot: %w", err)
	}
	if fault := referee.ScriptFault(a.command.tokens()); fault != "" && strings.HasSuffix(a.command.words[0], "sh") && interpreter.MatchString(filepath.Base(a.command.words[0])) {
		a.Warn(fault) // a shell runs such a script, but wrongly
	}
	a.files = watchFiles(a.command.files())
	a.Bot = results.Bot{Command: f.Bot, Hash: a.files.hash()}
	return nil
}

func (f *Flags) useBuiltIn(a *Arena, workers int) (err error) {
	if a.Weights, err = LoadWeights(f.Weights); err != nil {
		return err
	}
	strategy := cmp.Or(search.Strategy(strings.ToLower(f.Strategy)), search.Auto)
	options := search.Options{Strategy: strategy, Workers: workers, Nodes: f.Nodes, Memory: a.Budget.Memory, Weights: a.Weights}
	if err := options.Validate(); err != nil {
		return fmt.Errorf("the built-in bot: %w", err)
	}
	// A launched worker checks its own build.
	if a.files = watchFiles(nil); f.Launcher == "" {
		a.files = watchFiles(a.launcher.argv[:1])
	}
	a.Bot = results.Bot{Hash: ownHash(), Strategy: string(strategy), Workers: workers, Weights: make(map[string]int)}
	for _, param := range heuristic.Table() {
		a.Bot.Weights[param.Name], _ = a.Weights.Get(param.Name)
	}
	return nil
}

// LoadWeights reads a weights file, or returns the defaults for an empty path.
func LoadWeights(path string) (heuristic.Weights, error) {
	if path == "" {
		return heuristic.DefaultWeights(), nil
	}
	if IsTuned(path) {
		return heuristic.Weights{}, fmt.Errorf("%s holds the tuned values of another bot, not weights of the built-in one; give it as the bot", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return heuristic.Weights{}, err
	}
	defer func() { _ = file.Close() }()
	return heuristic.ReadWeights(path, file)
}
