package project

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/checkout"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/internal/cli"
)

const (
	// stopTime is how long an interrupted build has to end.
	stopTime = 2 * time.Second
	lockPoll = 100 * time.Millisecond
)

// build runs a shell command in dir, and shows its output only if it fails.
func build(ctx context.Context, command, dir string, env []string, log io.Writer) error {
	fmt.Fprintln(log, "Building:", cli.Printable(command))
	// The build gets SIGTERM when the thread that started it ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", command)
	cmd.Dir, cmd.Env, cmd.SysProcAttr, cmd.WaitDelay = dir, env, referee.Detached(syscall.SIGTERM), stopTime
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	output, err := cmd.CombinedOutput()
	if err == nil || errors.Is(err, exec.ErrWaitDelay) { // a build may leave a server running
		return nil
	}
	if ctx.Err() == nil {
		_, _ = log.Write(output)
	}
	return fmt.Errorf("the build failed: %s: %w", command, err)
}

// buildRevision returns the bot's folder in a copy of its commit in the user's cache,
// and makes and builds that copy unless it is there.
//
// Each attempt has a folder of its own, and a link names the one that was finished.
// So what a killed build leaves, or still writes, is never taken for a bot.
func buildRevision(ctx context.Context, bot arena.Bot, log io.Writer) (dir string, err error) {
	maps, err := mapset.CacheDir()
	if err != nil {
		return "", err
	}
	prefix := checkout.Prefix(bot.Project)
	home, err := filepath.Abs(filepath.Join(maps, "..", "builds", fmt.Sprintf("%s-%.6x", bot.Commit, sha256.Sum256([]byte(prefix+"\x00"+bot.Build)))))
	if err == nil {
		err = os.MkdirAll(home, 0o777)
	}
	if err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(home, "lock"))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return "", err
	}
	defer func() { _ = lock.Close() }()
	finished := filepath.Join(home, "built")
	if dir = filepath.Join(finished, prefix); exists(finished) {
		return dir, nil
	}
	leftOver, _ := os.ReadDir(home)
	for _, entry := range leftOver {
		if path := filepath.Join(home, entry.Name()); path != lock.Path() {
			_ = os.RemoveAll(path)
		}
	}
	attempt, err := os.MkdirTemp(home, "copy")
	if err != nil {
		return "", err
	}
	fmt.Fprintf(log, "Checking out @%s (%.8s)\n", cli.Printable(bot.Revision), bot.Commit)
	if err = checkout.Copy(ctx, checkout.Root(bot.Project), bot.Commit, attempt); err == nil && bot.Build != "" {
		err = build(ctx, bot.Build, filepath.Join(attempt, prefix), checkout.Environ(), log)
	}
	if err != nil {
		return "", errors.Join(fmt.Errorf("@%s: %w", bot.Revision, err), os.RemoveAll(attempt))
	}
	return dir, os.Symlink(filepath.Base(attempt), finished)
}
