// Package referee runs one bot on one map under the contest's protocol: the map
// on standard input, SIGINT at the time limit, SIGKILL after the grace. It
// trusts the bot in nothing, and leaves none of its processes behind.
//
// Run takes every child that the calling process gains meanwhile for the bot's,
// so that process must start no others until Run returns.
package referee

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// Match is a bot, its input and its limits.
type Match struct {
	Argv []string `json:"argv"`
	// Env holds NAME=VALUE settings for the bot, over those of this process.
	Env []string `json:"env,omitempty"`
	// Files are open in the bot from descriptor 3 on.
	Files []*os.File `json:"-"`
	Map   string     `json:"map"`
	// MaxMoves is how many letters of the route can matter.
	MaxMoves int           `json:"max_moves"`
	Time     time.Duration `json:"time"`
	Grace    time.Duration `json:"grace"`
	Memory   int64         `json:"memory"`
	// KeepStderr asks for Report.WholeStderr.
	KeepStderr bool `json:"keep_stderr,omitempty"`
	// IgnoreStops is for a bot that stops its own processes.
	IgnoreStops bool `json:"ignore_stops,omitempty"`
}

// Ending is how the bot's process ended.
type Ending string

// The endings. A bot that printed a route has answered, whatever its exit status.
const (
	Answered   Ending = "answered"
	Killed     Ending = "killed"
	Crashed    Ending = "crashed"
	OverMemory Ending = "over-memory"
)

// Report is what the referee saw.
type Report struct {
	// Suspension, if set, makes the rest worthless: the match must be played again.
	Suspension Suspension `json:"suspension,omitempty"`
	Ending     Ending     `json:"ending"`
	Exit       string     `json:"exit,omitempty"`      // how it ended, unless with status 0
	TimedOut   bool       `json:"timed_out,omitempty"` // it was sent SIGINT
	Route      string     `json:"route"`
	// Skipped counts the visible characters of the output that are not moves.
	Skipped     int    `json:"skipped,omitempty"`
	SkippedText string `json:"skipped_text,omitempty"` // the first of them
	Stderr      string `json:"stderr"`                 // an excerpt
	WholeStderr []byte `json:"whole_stderr,omitempty"`
	// Metrics come from lines of standard error such as "metric depth=12".
	Metrics   map[string]float64 `json:"metrics,omitempty"`
	BadMetric string             `json:"bad_metric,omitempty"` // the first such line that was not kept
	Elapsed   time.Duration      `json:"elapsed"`
	Memory    int64              `json:"memory"`
}

// drainTime bounds the wait for output once all known processes are dead.
const drainTime = 2 * time.Second

// contest is a match in progress.
type contest struct {
	Match
	cmd         *exec.Cmd
	family      family
	started     time.Time
	route       routeFilter
	stderr      *stderrLog
	suspension  *suspensionWatch
	exited      chan struct{} // closed when the bot's first process has ended
	silent      chan struct{} // closed when nothing holds its stdout any more
	interrupted bool
	peak        int64
}

// Run plays the match. It returns an error if the bot cannot start or ctx ends.
func Run(ctx context.Context, match Match) (Report, error) {
	if len(match.Argv) == 0 {
		return Report{}, errors.New("cannot start the bot: the command is empty")
	}
	// The kernel kills the bot when the thread that started it ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	c := &contest{
		Match: match, family: newFamily(), suspension: watchSuspension(match),
		route: routeFilter{limit: match.MaxMoves}, stderr: newStderrLog(match.KeepStderr),
		exited: make(chan struct{}), silent: make(chan struct{}),
	}
	drain, err := c.start()
	if err != nil {
		c.suspension.end()
		return Report{}, fmt.Errorf("cannot start the bot: %w", StartError(c.Argv, err))
	}
	stop := c.watch(ctx)
	elapsed := time.Since(c.started)
	suspension := c.suspension.end()
	c.killAll()
	drain()
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}

	report := Report{
		Suspension: suspension, TimedOut: c.interrupted, Elapsed: elapsed, Memory: c.peakMemory(),
		Route: string(c.route.letters), Skipped: c.route.skipped, SkippedText: c.route.skippedText(),
	}
	c.stderr.finish(&report)
	report.Ending, report.Exit = c.judge(stop, report)
	if report.Ending == Crashed && suspension == "" && c.neverStarted(report.Stderr) {
		return Report{}, fmt.Errorf("cannot start the bot: %w", StartError(c.Argv, fmt.Errorf("%s: %s", report.Exit, Cause(report.Stderr))))
	}
	return report, nil
}

// start starts the bot on pipes of our own, because exec.Cmd would wait for a
// grandchild that holds one. The function it returns waits for the copying.
func (c *contest) start() (drain func(), err error) {
	var ours, theirs [3]*os.File
	closeAll := func(files *[3]*os.File) {
		for _, file := range files {
			_ = file.Close()
		}
	}
	defer closeAll(&theirs)
	var errs [3]error
	theirs[0], ours[0], errs[0] = os.Pipe()
	ours[1], theirs[1], errs[1] = os.Pipe()
	ours[2], theirs[2], errs[2] = os.Pipe()

	c.cmd = exec.Command(c.Argv[0], c.Argv[1:]...)
	c.cmd.Stdin, c.cmd.Stdout, c.cmd.Stderr = theirs[0], theirs[1], theirs[2]
	c.cmd.Env, c.cmd.ExtraFiles = append(c.cmd.Environ(), c.Env...), c.Files
	c.cmd.SysProcAttr = Detached(syscall.SIGKILL)
	if err = errors.Join(errs[:]...); err == nil {
		err = c.cmd.Start()
	}
	if err != nil {
		closeAll(&ours)
		return nil, err
	}
	c.started = time.Now()

	go func() {
		_ = c.cmd.Wait() // judge reads the status
		close(c.exited)
	}()
	// A bot may close or ignore any of its streams, so errors mean nothing here.
	var streams errgroup.Group
	streams.Go(func() error {
		_, _ = io.WriteString(ours[0], c.Map)
		return ours[0].Close()
	})
	streams.Go(func() error {
		defer close(c.silent)
		_, err := io.Copy(&c.route, ours[1])
		return err
	})
	streams.Go(func() error {
		_, err := io.Copy(c.stderr, ours[2])
		return err
	})
	return func() {
		_ = ours[0].Close()
		giveUp := time.AfterFunc(drainTime, func() { closeAll(&ours) })
		_ = streams.Wait()
		giveUp.Stop()
		closeAll(&ours)
	}, nil
}

// stop is why the referee stopped watching.
type stop int

const (
	finished stop = iota
	graceOver
	pipeHeld // the bot failed after SIGINT, but something of its own outlasted the grace
	memoryOver
	suspended
)

func (c *contest) watch(ctx context.Context) stop {
	limit := time.After(c.Time)
	sample := time.After(time.Millisecond)
	var deadline <-chan time.Time
	var silent <-chan struct{}
	for exited := c.exited; ; {
		select {
		case <-ctx.Done():
			return finished
		case <-exited:
			if !c.interrupted || c.cmd.ProcessState.Success() {
				return finished
			}
			// A wrapper script dies at once, while the bot behind it still answers.
			exited, silent = nil, c.silent
		case <-silent:
			return finished
		case <-limit:
			c.interrupted = true
			_ = syscall.Kill(-c.cmd.Process.Pid, syscall.SIGINT)
			deadline = time.After(c.Grace)
		case <-deadline:
			if exited == nil {
				return pipeHeld
			}
			return graceOver
		case <-sample:
			before := time.Now()
			processes := c.family.members(c.cmd.Process.Pid)
			if c.suspension.resumed(wallClock(), processes) {
				return suspended
			}
			if c.updatePeak(processes); c.peak > c.Memory {
				return memoryOver
			}
			// Look often at first, since many bots are quick, and never spend
			// more than a fiftieth of a core on looking.
			pause := min(time.Since(c.started), 25*time.Millisecond)
			sample = time.After(min(max(pause, 50*time.Since(before)), 500*time.Millisecond))
		}
	}
}

func (c *contest) diedOfInterrupt() bool {
	status, _ := c.cmd.ProcessState.Sys().(syscall.WaitStatus)
	return c.interrupted && (status.Signal() == syscall.SIGINT || status.ExitStatus() == 128+int(syscall.SIGINT))
}

func (c *contest) judge(why stop, report Report) (Ending, string) {
	switch {
	case report.Memory > c.Memory:
		return OverMemory, "over the memory limit"
	case why == graceOver, why == pipeHeld && report.Route == "":
		return Killed, fmt.Sprintf("still running %s after SIGINT", c.Grace)
	case c.cmd.ProcessState.Success():
		return Answered, ""
	case report.Route != "", c.diedOfInterrupt():
		return Answered, c.cmd.ProcessState.String()
	}
	return Crashed, c.cmd.ProcessState.String()
}

// killAll ends the bot's process group and whatever has left it, repeatedly,
// since a process may fork while it is being killed.
func (c *contest) killAll() {
	bot := c.cmd.Process.Pid
	for giveUp := time.Now().Add(drainTime); time.Now().Before(giveUp); time.Sleep(time.Millisecond) {
		alive := c.family.members(bot)
		_ = syscall.Kill(-bot, syscall.SIGKILL)
		for _, p := range alive {
			_ = syscall.Kill(p.pid, syscall.SIGKILL)
		}
		<-c.exited
		for _, p := range alive {
			_, _ = syscall.Wait4(p.pid, nil, syscall.WNOHANG, nil) // in case it is an adopted orphan
		}
		if len(alive) == 0 && len(c.family.members(bot)) == 0 {
			return
		}
	}
}
