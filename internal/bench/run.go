package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/results"
)

// runner is the state of one "bench run".
type runner struct {
	argv   []string // the whole command line, for the hint on resuming
	flags  arena.Flags
	store  results.Store
	name   string
	shard  string
	seeds  int
	resume bool
	asJSON bool

	cmd   *cobra.Command
	arena *arena.Arena
	maps  map[results.Map]*mapset.Map
}

func runCommand(argv []string) *cobra.Command {
	r := &runner{argv: argv}
	cmd := &cobra.Command{
		Use:   "run [SET|DIR|FILE ...]",
		Short: "Score a bot on a set of maps",
		Long: `Score a bot on a set of maps, under the contest's protocol, and store the run.

The sets are ` + strings.Join(mapset.Sets(), ", ") + `; the first is the default.`,
		Example: `  bench run
  bench run official --time 5s --name before
  bench run mines/ --bot 'python3 bot.py --seed {seed}' --seeds 3
  bench run official --nodes 1000000 --launcher 'srun -N1 -n1' --jobs 200`,
		RunE: r.run,
	}
	r.flags.Register(cmd)
	arena.StoreFlag(cmd, &r.store)
	flags := cmd.Flags()
	flags.IntVar(&r.seeds, "seeds", 1, "play each map with seeds 1 to `N`")
	flags.StringVar(&r.name, "name", "", "the run's name (default: run- and the time)")
	flags.StringVar(&r.shard, "shard", "", "play only part `I/N` of the cases, for 'bench merge'")
	flags.BoolVar(&r.resume, "resume", false, "finish the named run, or else the latest unfinished one with these settings")
	flags.BoolVar(&r.asJSON, "json", false, "print JSON in place of the table")
	return cmd
}

func (r *runner) run(cmd *cobra.Command, args []string) error {
	r.cmd = cmd
	// First of all: in a shell's background job, an earlier SIGINT would be lost.
	ctx, stop := arena.Interruptible(cmd.Context())
	defer stop()
	var header results.Header
	prepared := make(chan error, 1)
	go func() {
		var err error
		header, err = r.prepare(args)
		prepared <- err
	}()
	select {
	case <-ctx.Done():
		return cli.Exit(arena.ExitInterrupted, nil)
	case err := <-prepared:
		if err != nil {
			return err
		}
	}
	writer, err := r.open(header)
	if err != nil {
		return err
	}
	playErr := r.play(ctx, writer)
	run := writer.Run()
	if playErr != nil && ctx.Err() == nil && len(run.Cases) == 0 {
		// Nothing to resume, so leave the name free for the corrected command.
		return errors.Join(playErr, writer.Discard())
	}
	if err := writer.Close(); err != nil {
		return errors.Join(playErr, err)
	}
	if playErr != nil {
		return r.stopped(run, playErr, ctx.Err() != nil)
	}
	r.warnOfFailures(run)
	board := newScoreboard(run, storedRuns(cmd, r.store), r.store.Path(run.Name))
	return board.print(cmd.OutOrStdout(), r.asJSON)
}

// prepare checks the command line and returns the header of a new run.
func (r *runner) prepare(args []string) (results.Header, error) {
	header := results.Header{Name: r.name, Started: time.Now().UTC().Truncate(time.Millisecond), Seeds: r.seeds}
	var err error
	if header.Shard, err = parseShard(r.shard); err != nil {
		return header, err
	}
	if r.seeds < 1 || r.seeds > results.MaxCases {
		return header, fmt.Errorf("--seeds must be from 1 to %d", results.MaxCases)
	}
	if r.arena, err = r.flags.Arena(r.cmd); err != nil {
		return header, err
	}
	if r.flags.Bot != "" && r.flags.Nodes > 0 && !strings.Contains(r.flags.Bot, "{nodes}") {
		cli.Warn(r.cmd, "the bot's command has no {nodes}, so --nodes does not reach it")
	}
	maps, err := mapset.Resolve(args, warner(r.cmd))
	if err != nil {
		return header, err
	}
	r.maps = make(map[results.Map]*mapset.Map)
	for _, m := range maps {
		r.maps[m.Ref()] = m
		header.Maps = append(header.Maps, m.Ref())
	}
	header.Bot, header.Budget, header.Machine, header.Commit = r.arena.Bot, r.arena.Budget, r.arena.Machine, gitCommit()
	return header, nil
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

// gitCommit describes the checkout that the bench runs in, if any.
func gitCommit() string {
	commit, _ := exec.Command("git", "--no-optional-locks", "describe", "--always", "--abbrev=40", "--exclude=*", "--dirty=+dirty").Output()
	return strings.TrimSpace(string(commit))
}

// play evaluates the missing cases. After an error no more are started, but
// those under way are finished and kept, since each may have taken minutes.
func (r *runner) play(ctx context.Context, writer *results.Writer) error {
	for _, m := range r.maps {
		if err := r.store.PutMap(m.Text); err != nil {
			return err
		}
	}
	missing := writer.Run().Missing()
	bar := progress.Count(r.cmd, "playing", len(missing))
	defer bar.Clear()
	r.arena.Warn = func(message string) { bar.Warn(printable(message)) }

	var group errgroup.Group
	var failed atomic.Bool
	group.SetLimit(r.arena.Jobs)
	for _, key := range missing {
		if failed.Load() || ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			if failed.Load() {
				return nil
			}
			result, err := r.arena.Evaluate(ctx, arena.Case{Map: r.maps[results.Map{Name: key.Map, Hash: key.Hash}], Seed: key.Seed})
			if err == nil {
				err = writer.Append(result)
			}
			if err != nil {
				failed.Store(true)
				return fmt.Errorf("%s, seed %d: %w", key.Map, key.Seed, err)
			}
			bar.Step()
			return nil
		})
	}
	if err := group.Wait(); err != nil || len(writer.Run().Missing()) == 0 {
		return err
	}
	return ctx.Err()
}

// stopped tells the user how to go on, and returns the command's error.
func (r *runner) stopped(run *results.Run, cause error, interrupted bool) error {
	code := arena.ExitInterrupted
	if !interrupted {
		code = cli.ExitError
		cli.Report(r.cmd, cause)
	}
	argv := slices.Clone(r.argv)
	if !r.resume {
		argv = slices.Insert(argv, len(argv)-lenAfterDashes(argv), "--resume")
	}
	fmt.Fprintf(r.cmd.ErrOrStderr(), "Stopped with %d of %s saved in %s. To go on:\n  %s %s\n",
		len(run.Cases), count(len(run.Plan()), "case"), r.store.Path(run.Name), programName(), shellquote.Join(argv...))
	return cli.Exit(code, nil)
}

// lenAfterDashes counts the arguments from "--" on, where no flag may stand.
func lenAfterDashes(argv []string) int {
	if i := slices.Index(argv, "--"); i >= 0 {
		return len(argv) - i
	}
	return 0
}

// programName returns how the user started the bench.
func programName() string {
	dir := filepath.ToSlash(filepath.Dir(os.Args[0]))
	if _, err := os.Stat("cmd/bench"); err == nil && strings.Contains(dir, "/go-build") {
		return "go run ./cmd/bench"
	}
	return shellquote.Join(os.Args[0])
}

func (r *runner) warnOfFailures(run *results.Run) {
	seen := make(map[results.Outcome]bool)
	cutShort := 0
	for _, c := range run.Cases {
		if r.arena.CutShort(c) {
			cutShort++
		}
		if c.Outcome.Failed() && !seen[c.Outcome] {
			seen[c.Outcome] = true
			detail := strings.TrimSuffix(c.Exit+": "+referee.LastLine(c.Stderr), ": ")
			cli.Warn(r.cmd, "%s, first on %s: %.200s", c.Outcome, printable(c.Map), printable(detail))
		}
	}
	if cutShort > 0 {
		cli.Warn(r.cmd, "%s reached --time before --nodes, so those scores are not repeatable", count(cutShort, "case"))
	}
}
