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
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// Match is a bot, its input and its limits.
type Match struct {
	Argv []string `json:"argv"`
	Map  string   `json:"map"`
	// MaxMoves is how many letters of the route can matter.
	MaxMoves int           `json:"max_moves"`
	Time     time.Duration `json:"time"`
	Grace    time.Duration `json:"grace"`
	Memory   int64         `json:"memory"`
}

// Ending is how the bot's process ended.
type Ending string

// The endings.
const (
	Answered   Ending = "answered"
	Killed     Ending = "killed"
	Crashed    Ending = "crashed"
	OverMemory Ending = "over-memory"
)

// Report is what the referee saw.
type Report struct {
	Ending  Ending        `json:"ending"`
	Exit    string        `json:"exit,omitempty"` // why the ending is not Answered
	Route   string        `json:"route"`
	Stderr  string        `json:"stderr"`
	Elapsed time.Duration `json:"elapsed"`
	Memory  int64         `json:"memory"`
}

// drainTime bounds the wait for output once all known processes are dead.
const drainTime = 2 * time.Second

var scriptName = regexp.MustCompile(`^\S+\.(py|sh|rb|pl|js|mjs|lua|php|jar|go)$`)

// IsScript reports whether a word of a command line looks like a script's name.
func IsScript(word string) bool { return scriptName.MatchString(word) }

// contest is a match in progress.
type contest struct {
	Match
	cmd         *exec.Cmd
	family      family
	started     time.Time
	route       routeFilter
	stderr      Tail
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

	c := &contest{Match: match, family: newFamily(), route: routeFilter{limit: match.MaxMoves}, exited: make(chan struct{}), silent: make(chan struct{})}
	drain, err := c.start()
	if err != nil {
		return Report{}, fmt.Errorf("cannot start the bot: %w", err)
	}
	stop := c.watch(ctx)
	elapsed := time.Since(c.started)
	c.killAll()
	drain()
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}

	report := Report{Route: string(c.route.letters), Stderr: c.stderr.String(), Elapsed: elapsed, Memory: c.peakMemory()}
	report.Ending, report.Exit = c.judge(stop, report)
	if report.Ending == Crashed && c.neverStarted() {
		return Report{}, fmt.Errorf("cannot start the bot: %s: %s", report.Exit, LastLine(report.Stderr))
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
		_, err := io.Copy(&c.stderr, ours[2])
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
	pipeHeld // the bot died of SIGINT, but something of its own outlasted the grace
	memoryOver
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
			if !c.diedOfInterrupt() {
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
			if c.peak = max(c.peak, residentBytes(c.family.members(c.cmd.Process.Pid))); c.peak > c.Memory {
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
	case c.cmd.ProcessState.Success(), c.diedOfInterrupt():
		return Answered, ""
	}
	return Crashed, c.cmd.ProcessState.String()
}

// neverStarted recognises a shell that could not run its command, and an
// interpreter whose script does not exist.
func (c *contest) neverStarted() bool {
	const notExecutable, notFound = 126, 127
	if code := c.cmd.ProcessState.ExitCode(); code == notExecutable || code == notFound {
		return true
	}
	for _, word := range c.Argv[1:] {
		if strings.HasPrefix(word, "-") {
			continue
		}
		_, err := os.Stat(word)
		return errors.Is(err, os.ErrNotExist) && IsScript(word)
	}
	return false
}

// peakMemory adds the kernel's own high-water mark, which misses no spike
// between samples. That mark starts from the parent's size, so it says nothing
// about a bot that stayed smaller than this process.
func (c *contest) peakMemory() int64 {
	var self syscall.Rusage
	child, ok := c.cmd.ProcessState.SysUsage().(*syscall.Rusage)
	if !ok || syscall.Getrusage(syscall.RUSAGE_SELF, &self) != nil || child.Maxrss <= self.Maxrss {
		return c.peak
	}
	return max(c.peak, maxrssUnit*int64(child.Maxrss)) //nolint:unconvert // 32 bits wide on some systems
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
