package arena

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/internal/bench/shell"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/search"
)

const (
	defaultTime = time.Second
	// contestTime is the limit under a node budget, where it is only a guard.
	contestTime = 150 * time.Second
	// maxJobs stays well under Go's limit of 10,000 threads, as each job holds one.
	maxJobs = 5000
)

// Bot says who plays.
type Bot struct {
	// Command is empty for the built-in bot. It runs in Dir, or else in the current folder.
	Command, Dir string
	// Built says that the bot was just built from what is in Dir.
	Built bool
	// Revision is the user's name for the commit that is checked out in Dir, and
	// Commit its hash. Both are empty for a bot from the user's own files.
	Revision, Commit string
	// Project is the user's folder that Dir is a copy of, and Build the command that built it.
	Project, Build string
	// Tuned is the file of tuned values that Command comes from, if any.
	Tuned string
	// Strategy and Weights, the path of a file, are for the built-in bot.
	Strategy, Weights string
}

// Config says who plays, where, and with what budget.
type Config struct {
	Bot Bot
	// Time is one second if it is zero, or the contest's under a budget of Nodes.
	Time, Grace   time.Duration
	Nodes, Memory int64
	// Jobs and Workers, if zero, are chosen to fill the cores.
	Jobs, Workers int
	// Launcher, if set, is a command that starts the bench at the path Worker, by default this one's.
	Launcher, Worker string
	// Retries is how often a lost job is sent again.
	Retries int
	// Warn may be called concurrently.
	Warn func(message string)
}

// New checks a configuration, and returns its arena.
func New(c Config) (a *Arena, err error) {
	limit := cmp.Or(c.Time, defaultTime)
	if c.Nodes > 0 {
		limit = cmp.Or(c.Time, contestTime)
	}
	a = &Arena{
		Budget: results.Budget{Seconds: limit.Seconds(), Grace: c.Grace.Seconds(), Memory: c.Memory, Nodes: c.Nodes},
		limits: referee.Match{Time: limit, Grace: c.Grace, Memory: c.Memory},
		Warn:   c.Warn,
		host:   thisHost(),
	}
	if a.dir, err = filepath.Abs(c.Bot.Dir); err != nil {
		return nil, err
	}
	if a.launcher, err = c.launcher(); err != nil {
		return nil, err
	}
	cores := a.host.Cores
	jobs, workers := c.share(cores)
	a.Jobs = min(jobs, maxJobs)
	a.Machine = results.Machine{OS: a.host.OS, Arch: a.host.Arch, CPU: a.host.CPU, Cores: cores, Jobs: a.Jobs, Launcher: c.Launcher}
	if c.Bot.Command != "" {
		err = a.useCommand(c)
	} else {
		err = a.useBuiltIn(c, workers)
	}
	if err == nil && c.Launcher == "" && c.Nodes == 0 && jobs > cores/workers {
		a.Warn(fmt.Sprintf("--jobs %d times --workers %d is more than the cores (%d); timed scores will suffer", jobs, workers, cores))
	}
	return a, err
}

// share divides the cores between cases. Unless told otherwise, it assumes that
// a bot uses all it can. Zero workers leaves the choice to a remote bot.
func (c Config) share(cores int) (jobs, workers int) {
	workers = c.Workers
	if workers == 0 && c.Nodes > 0 && c.Bot.Command == "" {
		workers = 1
	}
	if c.Launcher != "" {
		return max(c.Jobs, 1), workers
	}
	workers = cmp.Or(workers, max(cores/max(c.Jobs, 1), 1))
	return cmp.Or(c.Jobs, max(cores/workers, 1)), workers
}

func (c Config) launcher() (launcher, error) {
	self, err := os.Executable()
	if err != nil || c.Launcher == "" {
		return launcher{argv: []string{self, "worker"}, retries: c.Retries}, err
	}
	prefix, err := shell.Parse(c.Launcher)
	if err == nil {
		err = prefix.Check("")
	}
	if err != nil {
		return launcher{}, fmt.Errorf("cannot start the launcher: %w", err)
	}
	return launchThrough(prefix, cmp.Or(c.Worker, self), c.Retries)
}

func (a *Arena) useCommand(c Config) (err error) {
	if strings.Contains(c.Bot.Command, "{nodes}") && c.Nodes == 0 {
		return errors.New("the bot's command has {nodes}, so it needs --nodes")
	}
	a.command, err = shell.Parse(c.Bot.Command)
	// Behind a launcher the bot need not exist here.
	if err == nil && c.Launcher == "" {
		err = a.command.Check(c.Bot.Dir)
	}
	if err != nil {
		return fmt.Errorf("cannot start the bot: %w", err)
	}
	source := newSource(a.command, c.Bot.Dir)
	if fault := source.scriptFault(); fault != "" {
		a.Warn(fault)
	}
	a.source, a.files = source, watchFiles(source.files())
	a.Bot = results.Bot{Command: c.Bot.Command, Revision: c.Bot.Revision, Hash: a.files.hash()}
	if a.Commit = c.Bot.Commit; a.Commit == "" {
		a.Commit = source.commit(c.Bot.Built)
	}
	return nil
}

func (a *Arena) useBuiltIn(c Config, workers int) (err error) {
	if a.Weights, err = LoadWeights(c.Bot.Weights); err != nil {
		return err
	}
	strategy := cmp.Or(search.Strategy(strings.ToLower(c.Bot.Strategy)), search.Auto)
	options := search.Options{Strategy: strategy, Workers: workers, Nodes: c.Nodes, Memory: c.Memory, Weights: a.Weights}
	if err := options.Validate(); err != nil {
		return fmt.Errorf("the built-in bot: %w", err)
	}
	// A launched worker checks its own build.
	if a.files = watchFiles(nil); c.Launcher == "" {
		a.files = watchFiles(a.launcher.argv[:1])
	}
	a.Bot = results.Bot{Hash: ownHash(), Strategy: string(strategy), Workers: workers, Weights: make(map[string]int)}
	for _, param := range heuristic.Table() {
		a.Bot.Weights[param.Name], _ = a.Weights.Get(param.Name)
	}
	a.Commit = ownCommit()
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
