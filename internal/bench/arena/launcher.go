package arena

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/internal/bench/shell"
	"github.com/lambdalifter/lifter/internal/bot"
)

const (
	// stopTime is how long srun gets to withdraw its job before it is killed.
	stopTime   = 5 * time.Second
	retryPause = 200 * time.Millisecond
	maxPause   = 30 * time.Second
)

// launcher starts a worker for each job.
type launcher struct {
	argv    []string // ends in "bench worker", or in a shell if script is set
	script  string   // the shell's command for the worker
	build   *build   // nil when the worker is this executable, started directly
	retries int
}

// oneWord matches a path that stays one word when a remote shell reads it.
var oneWord = regexp.MustCompile(`^([\pL\pM\pN_/.~$+=,:@%{}-]+|'[^']*'|"[^"]*")$`)

// launchThrough returns a launcher that starts the bench at path behind prefix.
//
// Some launchers, such as ssh, join their arguments for a shell to split again,
// and others, such as srun, do not. No quoting suits both. So a path that needs
// quoting goes on standard input, in a script for sh that also holds the job.
func launchThrough(prefix *shell.Command, path string, retries int) (l launcher, err error) {
	l = launcher{build: &build{Version: bot.Version(), Hash: ownHash(), Committed: committed()}, retries: retries}
	if oneWord.MatchString(path) {
		l.argv, err = prefix.Prefixing(path, "worker")
		return l, err
	}
	below, fromHome := strings.CutPrefix(path, "~/")
	word, err := shell.Join(below)
	if err != nil {
		return l, err
	}
	if fromHome {
		word = "~/" + word
	}
	l.script = "exec " + word + " worker"
	l.argv, err = prefix.Prefixing("/bin/sh")
	return l, err
}

// request returns the launcher's standard input.
func (l launcher) request(j job) ([]byte, error) {
	j.Protocol, j.Build = protocol, l.build
	text, err := json.Marshal(j)
	if l.script != "" {
		text = fmt.Appendf(nil, "%s <<'END'\n%s\nEND", l.script, text)
	}
	return append(text, '\n'), err
}

// lostError is a failure that says nothing about the bot or the worker.
type lostError struct{ cause string }

func (e lostError) Error() string { return "the job was lost: " + e.cause }

func (l launcher) run(ctx context.Context, j job, onRetry func(error)) (report, error) {
	request, err := l.request(j)
	if err != nil {
		return report{}, err
	}
	for attempt, pause := 1, retryPause; ; attempt, pause = attempt+1, min(3*pause, maxPause) {
		reply, err := l.attempt(ctx, request)
		if ctx.Err() != nil {
			return report{}, ctx.Err()
		}
		if _, lost := errors.AsType[lostError](err); !lost {
			return reply, err
		}
		if attempt > l.retries {
			return report{}, fmt.Errorf("%w; giving up after attempt %d", err, attempt)
		}
		onRetry(err)
		select {
		case <-ctx.Done():
			return report{}, ctx.Err()
		case <-time.After(pause):
		}
	}
}

func (l launcher) attempt(ctx context.Context, request []byte) (report, error) {
	// The child gets SIGTERM when the thread that started it ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var stderr referee.Excerpt
	replies, stdout := io.Pipe()
	cmd := exec.CommandContext(ctx, l.argv[0], l.argv[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(request), stdout, &stderr
	// Away from the terminal's Ctrl-C, which srun takes as a request for status.
	cmd.SysProcAttr = referee.Detached(syscall.SIGTERM)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	cmd.WaitDelay = stopTime
	if err := cmd.Start(); err != nil {
		return report{}, fmt.Errorf("cannot start the worker: %w", referee.StartError(l.argv, err))
	}
	if l.build != nil {
		defer guardGroup(cmd.Process.Pid)()
	}
	var last message
	var listener errgroup.Group
	listener.Go(func() (err error) {
		if last, err = listen(replies, watchdog(ctx, cancel)); err != nil {
			cancel()
		}
		return errors.Join(err, replies.Close())
	})
	exit := cmd.Wait()
	_ = stdout.Close()
	if ctx.Err() != nil {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) // a wrapper may have forked since
	}

	switch err := listener.Wait(); {
	case last.Protocol != 0 && last.Protocol != protocol:
		return report{}, fmt.Errorf("the worker is of another version: it speaks protocol %d, and this bench %d", last.Protocol, protocol)
	case err != nil:
		return report{}, lostError{err.Error()}
	case last.Error != "":
		return report{}, errors.New(last.Error)
	case last.Report != nil && cmd.ProcessState.Success():
		return *last.Report, nil
	case exit == nil:
		exit = errors.New("no result came back")
	}
	exit = referee.StartError(l.argv, exit)
	return report{}, lostError{strings.TrimSuffix(exit.Error()+": "+referee.Cause(stderr.String()), ": ")}
}
