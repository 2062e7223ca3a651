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
	"strings"
	"syscall"
	"time"

	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/sim"
)

// Trial is the result of playing the unpacked archive.
type Trial struct {
	Score int
}

var errForeign = errors.New("this machine cannot run the bot")

// try does what the judges would: tar, install, then a map and SIGINT.
func try(ctx context.Context, archive []byte, dir string) (*Trial, error) {
	if runtime.GOOS != "linux" {
		return nil, errForeign
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		return nil, err
	}
	lifter := filepath.Join(dir, "lifter")
	for _, argv := range [][]string{{"tar", "-xzf", "-"}, {"./install"}, {lifter, "--version"}} {
		cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
		cmd.Dir, cmd.Stdin = dir, bytes.NewReader(archive)
		out, err := cmd.CombinedOutput()
		if argv[0] == lifter && errors.Is(err, syscall.ENOEXEC) {
			return nil, errForeign
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w\n%s", filepath.Base(argv[0]), err, out)
		}
	}
	return play(ctx, lifter)
}

// play uses a map too rich to be proved in the time, so that SIGINT ends the search.
func play(ctx context.Context, lifter string) (*Trial, error) {
	text, err := maps.Generate(maps.Rocky, 40, 30, 1)
	if err != nil {
		return nil, err
	}
	mine, _, err := sim.Parse("trial", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	report, err := referee.Run(ctx, referee.Match{
		Argv: []string{lifter}, Map: text, MaxMoves: mine.StepLimit(),
		Time: 1500 * time.Millisecond, Grace: 10 * time.Second, Memory: 1e9,
	})
	if err != nil {
		return nil, err
	}
	if report.Ending != referee.Answered {
		return nil, fmt.Errorf("lifter %s: %s\n%s", report.Ending, report.Exit, report.Stderr)
	}
	route, _ := sim.ParseRoute(report.Route)
	score := sim.Play(mine, route).Score()
	if score <= 0 {
		return nil, fmt.Errorf("lifter scored %d on a map full of lambdas", score)
	}
	return &Trial{Score: score}, nil
}
