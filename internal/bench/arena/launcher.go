package arena

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/internal/bench/referee"
)

const (
	// stopTime is how long srun gets to withdraw its job before it is killed.
	stopTime = 5 * time.Second
	// lostAfter is the silence after which a worker that had started is lost.
	lostAfter  = 2 * time.Minute
	retryPause = 200 * time.Millisecond
	maxPause   = 30 * time.Second
)

// launcher starts a worker for each job.
type launcher struct {
	argv    []string // ends in "bench worker"
	build   *build   // nil when the worker is this executable, started directly
	retries int
}

// lostError is a failure that says nothing about the bot or the worker.
type lostError struct{ cause string }

func (e lostError) Error() string { return "the job was lost: " + e.cause }

func (l launcher) run(ctx context.Context, j job, onRetry func(error)) (referee.Report, error) {
	j.Protocol, j.Build = protocol, l.build
	request, err := json.Marshal(j)
	if err != nil {
		return referee.Report{}, err
	}
	request = append(request, '\n')
	for attempt, pause := 1, retryPause; ; attempt, pause = attempt+1, min(3*pause, maxPause) {
		report, err := l.attempt(ctx, request)
		if ctx.Err() != nil {
			return referee.Report{}, ctx.Err()
		}
		if _, lost := errors.AsType[lostError](err); !lost {
			return report, err
		}
		if attempt > l.retries {
			return referee.Report{}, fmt.Errorf("%w; giving up after attempt %d", err, attempt)
		}
		onRetry(err)
		select {
		case <-ctx.Done():
			return referee.Report{}, ctx.Err()
		case <-time.After(pause):
		}
	}
}

func (l launcher) attempt(ctx context.Context, request []byte) (referee.Report, error) {
	// The child gets SIGTERM when the thread that started it ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var stderr referee.Tail
	replies, stdout := io.Pipe()
	cmd := exec.CommandContext(ctx, l.argv[0], l.argv[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(request), stdout, &stderr
	// Away from the terminal's Ctrl-C, which srun takes as a request for status.
	cmd.SysProcAttr = referee.Detached(syscall.SIGTERM)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	cmd.WaitDelay = stopTime
	if err := cmd.Start(); err != nil {
		return referee.Report{}, fmt.Errorf("cannot start the worker: %w", err)
	}
	var last message
	var listener errgroup.Group
	listener.Go(func() (err error) {
		if last, err = listen(replies, cancel); err != nil {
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
		return referee.Report{}, fmt.Errorf("the worker is of another version: it speaks protocol %d, and this bench %d", last.Protocol, protocol)
	case err != nil:
		return referee.Report{}, lostError{err.Error()}
	case last.Error != "":
		return referee.Report{}, errors.New(last.Error)
	case last.Report != nil && cmd.ProcessState.Success():
		return *last.Report, nil
	case exit == nil:
		exit = errors.New("no result came back")
	}
	return referee.Report{}, lostError{strings.TrimSuffix(exit.Error()+": "+referee.LastLine(stderr.String()), ": ")}
}

// listen returns the worker's last message. It calls giveUp if the heartbeat
// stops. Before the first beat it waits without limit, as the job may be queued.
func listen(replies io.Reader, giveUp func()) (last message, err error) {
	watchdog := time.AfterFunc(lostAfter, giveUp)
	watchdog.Stop()
	defer watchdog.Stop()
	lines := bufio.NewScanner(replies)
	lines.Buffer(nil, maxMessage)
	for lines.Scan() {
		start := bytes.Index(lines.Bytes(), []byte(marker))
		if start < 0 {
			continue
		}
		watchdog.Reset(lostAfter)
		last = message{}
		if err := json.Unmarshal(lines.Bytes()[start:], &last); err != nil {
			return last, fmt.Errorf("a garbled reply: %w", err)
		}
	}
	return last, lines.Err()
}
