package submission

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/sim"
)

// The contest's limits.
const (
	contestSeconds = "150"
	contestGrace   = 10 * time.Second
	contestMemory  = 1e9
)

// Trial is the result of playing the unpacked archive.
type Trial struct {
	Score       int
	Interrupted bool // the bot ran until SIGINT
}

var errOtherSystem = errors.New("this machine cannot run the bot")

// bareSettings keep the trial from finding what is not in the archive.
var bareSettings = []string{
	"GOFLAGS=-buildvcs=false", "GOWORK=", "GOPROXY=off", "MAKEFLAGS=", "VPATH=", "CARGO_TARGET_DIR=target",
	"PYTHONPATH=", "NODE_PATH=", "PERL5LIB=", "RUBYLIB=", "CLASSPATH=.", "CPATH=", "C_INCLUDE_PATH=", "CPLUS_INCLUDE_PATH=",
}

// try does what the judges would: tar, install, then a map and SIGINT.
func try(ctx context.Context, spec Spec, archive []byte, dir string, warn func(string)) (*Trial, error) {
	if spec.Wrapped == nil && runtime.GOOS != "linux" {
		return nil, errOtherSystem
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		return nil, err
	}
	if err := runStep(ctx, dir, archive, "tar", "-xzf", "-"); err != nil {
		return nil, err
	}
	// Install is about to replace the binary that the judges would run.
	if spec.Wrapped == nil && slices.Index(spec.Archs, runtime.GOARCH) > 0 {
		if _, err := judge(ctx, spec, dir, warn); errors.Is(err, errOtherSystem) {
			warn(fmt.Sprintf("this machine cannot run linux/%s programs, so that binary is untested", spec.Archs[0]))
		} else if err != nil {
			return nil, fmt.Errorf("linux/%s: %w", spec.Archs[0], err)
		}
	}
	if err := runStep(ctx, dir, nil, "./install"); err != nil {
		return nil, err
	}
	return judge(ctx, spec, dir, warn)
}

func runStep(ctx context.Context, dir string, stdin []byte, argv ...string) error {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.WaitDelay, cmd.Stdin = dir, time.Second, bytes.NewReader(stdin)
	cmd.Env = append(cmd.Environ(), bareSettings...)
	if out, err := cmd.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("%s: %w\n%s", filepath.Base(argv[0]), err, cli.PrintableLines(string(out)))
	}
	return nil
}

// judge plays the lifter in dir.
func judge(ctx context.Context, spec Spec, dir string, warn func(string)) (*Trial, error) {
	trial, flaws, err := play(ctx, filepath.Join(dir, "lifter"), spec.TrialTime)
	if spec.Wrapped == nil && errors.Is(err, syscall.ENOEXEC) {
		return nil, errOtherSystem
	}
	if err != nil {
		return nil, err
	}
	// The judges would accept a bot with these flaws, but Lifter's must have none.
	if spec.Wrapped == nil && len(flaws) > 0 {
		return nil, errors.New(strings.Join(flaws, "; "))
	}
	for _, flaw := range flaws {
		warn(flaw)
	}
	return trial, nil
}

// play uses a map too rich to be proved in the time, so that SIGINT ends the search.
func play(ctx context.Context, lifter string, limit time.Duration) (trial *Trial, flaws []string, err error) {
	text, err := maps.Generate(maps.Rocky, 40, 30, 1)
	if err != nil {
		return nil, nil, err
	}
	mine, _, err := sim.Parse("trial", strings.NewReader(text))
	if err != nil {
		return nil, nil, err
	}
	report, err := referee.Run(ctx, referee.Match{
		Argv: []string{lifter}, Env: bareSettings, Map: text, MaxMoves: mine.StepLimit(), Time: limit, Grace: contestGrace, Memory: contestMemory,
	})
	if err != nil {
		return nil, nil, err
	}
	if report.Ending != referee.Answered || report.Route == "" {
		return nil, nil, failure(report, limit)
	}
	route, _ := sim.ParseRoute(report.Route)
	trial = &Trial{Score: sim.Play(mine, route).Score(), Interrupted: report.TimedOut}
	if report.Exit != "" {
		flaws = append(flaws, "the bot printed a route, but ended with "+report.Exit)
	}
	if report.Skipped > 0 {
		flaws = append(flaws, fmt.Sprintf("the bot printed more than moves, such as %q; the judges play every L, R, U, D, W, S and A in its output", report.SkippedText))
	}
	if trial.Score <= 0 {
		flaws = append(flaws, fmt.Sprintf("the bot scored %d on a map full of lambdas", trial.Score))
	}
	return trial, flaws, nil
}

// failure says why a game would have scored nothing.
func failure(report referee.Report, limit time.Duration) error {
	words := []string{"the bot printed no route"}
	if report.Ending != referee.Answered {
		words[0] = "the bot's outcome was " + string(report.Ending)
	}
	for _, detail := range []string{report.Exit, referee.Cause(report.Stderr)} {
		if detail != "" {
			words = append(words, cli.Printable(detail))
		}
	}
	if report.TimedOut {
		words = append(words, fmt.Sprintf("it must answer SIGINT, which came after %v; if it keeps its own time, give it longer with --time", limit))
	}
	return errors.New(strings.Join(words, "; "))
}
