package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
)

// runFlags are the flags of every command that plays and stores runs.
type runFlags struct {
	argv       []string // the whole command line, for the hint on resuming
	flags      arena.Flags
	store      results.Store
	name       string
	note       string
	resume     bool
	asJSON     bool
	keepStderr bool
}

func (f *runFlags) register(cmd *cobra.Command, argv []string) {
	f.argv = argv
	f.flags.Register(cmd)
	arena.StoreFlag(cmd, &f.store)
	flags := cmd.Flags()
	flags.StringVar(&f.name, "name", "", "the run's name (default: run- and the time)")
	flags.StringVar(&f.note, "note", "", "a `text` to store with the run, such as what you changed")
	flags.BoolVar(&f.resume, "resume", false, "finish the named run, or else the latest unfinished one with these settings")
	flags.BoolVar(&f.keepStderr, "keep-stderr", false, "save the whole standard error of each case under RESULTS/stderr")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON in place of the table")
}

// runner plays one bot and stores its run. The steps are newRunner, plan and
// start, then playCases any number of times, then finish.
type runner struct {
	runFlags
	cmd    *cobra.Command
	arena  *arena.Arena
	header results.Header // what start asks for; a resumed run keeps its own
	maps   map[results.Map]*mapset.Map
	writer *results.Writer
	stored results.Header // as start found or wrote it
	steady atomic.Int32   // cases that failed in every replay
	label  string         // starts its warnings, where a command has several bots
}

// newRunner checks the flags, and stores nothing.
func newRunner(cmd *cobra.Command, f runFlags) (*runner, error) {
	a, err := f.flags.Arena(cmd)
	if err != nil {
		return nil, err
	}
	if f.flags.Bot != "" && f.flags.Nodes > 0 && !strings.Contains(f.flags.Bot, "{nodes}") {
		cli.Warn(cmd, "the bot's command has no {nodes}, so --nodes does not reach it")
	}
	a.WarnOfPlaceholders()
	return &runner{runFlags: f, cmd: cmd, arena: a, header: results.Header{
		Name: f.name, Note: f.note, Started: time.Now().UTC().Truncate(time.Millisecond), Commit: gitCommit(),
		Bot: a.Bot, Budget: a.Budget, Machine: a.Machine,
	}}, nil
}

// gitCommit describes the checkout that the bench runs in, if any.
func gitCommit() string {
	commit, _ := exec.Command("git", "--no-optional-locks", "describe", "--always", "--abbrev=40", "--exclude=*", "--dirty=+dirty").Output()
	return strings.TrimSpace(string(commit))
}

// plan sets the run's cases.
func (r *runner) plan(maps []*mapset.Map, seeds seedRange) {
	r.maps = make(map[results.Map]*mapset.Map)
	for _, m := range maps {
		r.maps[m.Ref()] = m
		r.header.Maps = append(r.header.Maps, m.Ref())
	}
	r.header.Seeds = seeds.count
	if seeds.first > 1 {
		r.header.FirstSeed = seeds.first
	}
}

// start creates or resumes the stored run, and keeps its maps.
func (r *runner) start() (err error) {
	if r.writer, err = r.open(r.header); err != nil {
		return err
	}
	r.stored = r.writer.Run().Header
	for _, m := range r.maps {
		if err := r.store.PutMap(m.Text); err != nil {
			return errors.Join(err, r.abandon())
		}
	}
	return nil
}

// abandon releases the run after an error. A run with no cases is removed, which
// leaves its name free for the corrected command.
func (r *runner) abandon() error {
	if len(r.writer.Run().Cases) == 0 {
		return r.writer.Discard()
	}
	return r.writer.Close()
}

// pendingCase is a case that a runner has yet to play.
type pendingCase struct {
	runner *runner
	key    results.Key
}

func (r *runner) missing() []pendingCase {
	var pending []pendingCase
	for _, key := range r.writer.Run().Missing() {
		pending = append(pending, pendingCase{r, key})
	}
	return pending
}

// play plays one case and stores it.
func (r *runner) play(ctx context.Context, key results.Key) error {
	c := arena.Case{Map: r.maps[results.Map{Name: key.Map, Hash: key.Hash}], Seed: key.Seed}
	var stderr bytes.Buffer
	if r.keepStderr {
		c.Stderr = &stderr
	}
	result, err := r.arena.Evaluate(ctx, c)
	if err == nil && r.keepStderr {
		result.StderrFile, err = saveStderr(r.store, r.stored.Name, key, stderr.Bytes())
	}
	if err == nil && botFailed(result) {
		result.Replays, err = r.replay(ctx, arena.Case{Map: c.Map, Seed: c.Seed})
	}
	if err != nil {
		return err
	}
	if result.Host == r.stored.HostOf(results.Case{}) {
		result.Host = results.Host{} // the header says it
	}
	return r.writer.Append(result)
}

const (
	// mostReplays is how often a failed case is played again, unless the bot recovers sooner.
	mostReplays = 3
	// mostSteady is how many cases may fail in all their replays before a run stops
	// replaying, so that a broken bot does not take four times as long.
	mostSteady = 2
)

// botFailed also counts a bot that ended by itself and printed no route.
func botFailed(c results.Case) bool { return c.Outcome.Failed() || c.Route == "" && !c.TimedOut }

// replay plays a failed case again, to tell a steady fault from bad luck.
func (r *runner) replay(ctx context.Context, c arena.Case) (replays results.Replays, err error) {
	if r.steady.Load() >= mostSteady {
		return replays, nil
	}
	for replays.Played < mostReplays {
		again, err := r.arena.Evaluate(ctx, c)
		if replays.Played++; err != nil || !botFailed(again) {
			return replays, err
		}
		replays.Failed++
	}
	r.steady.Add(1)
	return replays, nil
}

// playCases starts the cases in order, jobs at a time, and calls done after each.
// After an error no more are started, but those under way are finished and kept,
// since each may have taken minutes. It returns nil only if all were stored.
func playCases(ctx context.Context, jobs int, cases []pendingCase, done func()) error {
	var group errgroup.Group
	var failed atomic.Bool
	group.SetLimit(jobs)
	for _, c := range cases {
		if failed.Load() {
			break
		}
		group.Go(func() error {
			if failed.Load() {
				return nil
			}
			if err := c.runner.play(ctx, c.key); err != nil {
				failed.Store(true)
				return fmt.Errorf("%s, seed %d: %w", c.key.Map, c.key.Seed, err)
			}
			done()
			return nil
		})
	}
	return group.Wait()
}

// finish releases the runs of one command, given the result of playCases. If that
// is an error, it tells the user how to go on, and returns the command's error.
func finish(ctx context.Context, playErr error, runners ...*runner) error {
	interrupted := ctx.Err() != nil
	hasCases := func(r *runner) bool { return len(r.writer.Run().Cases) > 0 }
	release := func(r *runner) error { return r.writer.Close() }
	nothingToResume := playErr != nil && !interrupted && !slices.ContainsFunc(runners, hasCases)
	if nothingToResume {
		release = (*runner).abandon
	}
	var err error
	for _, r := range runners {
		err = errors.Join(err, release(r))
	}
	if playErr == nil || err != nil || nothingToResume {
		return errors.Join(playErr, err)
	}
	first, code := runners[0], arena.ExitInterrupted
	if !interrupted {
		code = cli.ExitError
		cli.Report(first.cmd, playErr)
	}
	var saved []string
	for _, r := range runners {
		run := r.writer.Run()
		saved = append(saved, fmt.Sprintf("%d of %s saved in %s", len(run.Cases), count(len(run.Plan()), "case"), r.store.Path(run.Name)))
	}
	fmt.Fprintf(first.cmd.ErrOrStderr(), "Stopped with %s. To go on:\n  %s\n", strings.Join(saved, " and "), first.resumeLine())
	return cli.Exit(code, nil)
}

// resumeLine returns the user's command line with --resume.
func (f *runFlags) resumeLine() string {
	argv := slices.Clone(f.argv)
	if !f.resume {
		argv = slices.Insert(argv, len(argv)-lenAfterDashes(argv), "--resume")
	}
	return programName() + " " + shellquote.Join(argv...)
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

// warnOfFailures gives one warning for each kind of fault, with its first case.
func (r *runner) warnOfFailures(run *results.Run) {
	type firstFault struct {
		arena.Fault
		key results.Key
	}
	var firsts []firstFault
	cases := make(map[string]int) // by kind of fault
	cutShort := 0
	for _, c := range run.Cases {
		if r.arena.CutShort(c) {
			cutShort++
		}
		for _, fault := range arena.Faults(c) {
			if cases[fault.Kind]++; cases[fault.Kind] == 1 {
				firsts = append(firsts, firstFault{fault, c.Key})
			}
		}
	}
	for _, first := range firsts {
		cli.Warn(r.cmd, "%s%s", r.label, first.Warning(first.key, cases[first.Kind]-1))
	}
	if cutShort > 0 {
		cli.Warn(r.cmd, "%s%s reached --time before --nodes, so those scores are not repeatable", r.label, count(cutShort, "case"))
	}
}
