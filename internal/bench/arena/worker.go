package arena

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/internal/bench/shell"
	"github.com/lambdalifter/lifter/internal/bot"
	"github.com/lambdalifter/lifter/internal/bot/cores"
	"github.com/lambdalifter/lifter/internal/cli"
)

// linger is how long a worker holds the report of a launched case, or of a bot
// that failed. A scheduler signals all of a job's processes, in any order, and a
// bot that answers that signal, or dies of it, must not be scored.
const linger = 250 * time.Millisecond

// Subprocess runs the program as a worker or as the built-in bot, if args (those
// after the program's name) ask for that. An Arena starts its own executable in
// these roles, so every main or TestMain that uses one must call this first.
func Subprocess(args []string, stdin io.Reader, stdout, stderr io.Writer) (exitCode int, ran bool) {
	switch {
	case len(args) > 0 && args[0] == "bot":
		return bot.Main(args[1:], stdin, stdout, stderr), true
	case len(args) == 1 && args[0] == "worker":
		if err := work(stdin, stdout); err != nil {
			fmt.Fprintln(stderr, "bench worker:", err)
			return cli.ExitError, true
		}
		return cli.ExitOK, true
	}
	return 0, false
}

// work plays the job on stdin.
func work(stdin io.Reader, stdout io.Writer) error {
	if cli.IsTerminal(stdin) {
		return errors.New("expects a job on stdin; 'bench run --launcher' starts it")
	}
	refuse := func(err error) error {
		return errors.Join(err, send(stdout, message{Error: err.Error()}))
	}
	var text json.RawMessage
	if err := json.NewDecoder(io.LimitReader(stdin, maxMessage)).Decode(&text); err != nil {
		// A job that was cut off on its way is worth sending again.
		return fmt.Errorf("reading the job from stdin: %w", err)
	}
	j, err := parseJob(text)
	if err != nil {
		return refuse(err)
	}

	// Handling SIGINT also gives the bot its default action, where it would
	// otherwise inherit the SIG_IGN of a shell's background job.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A closed stdout must be an error, not a death that would orphan the bot. The
	// signal itself means nothing: a bot that does not read its map raises it too.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	var reply report
	var playErr error
	played := make(chan struct{})
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(played)
		if reply, playErr = j.play(groupCtx); j.Build != nil || reply.Exit != "" && !reply.TimedOut {
			time.Sleep(linger)
		}
		return nil
	})
	group.Go(func() error { return j.beat(stdout, played) })
	if err := errors.Join(group.Wait(), context.Cause(ctx)); err != nil {
		return fmt.Errorf("stopped before the end of the case: %w", err)
	}
	if playErr != nil {
		return refuse(playErr)
	}
	return send(stdout, message{Report: &reply})
}

// parseJob checks the version before the rest, whose form may have changed.
func parseJob(text []byte) (job, error) {
	var sender struct {
		Protocol int `json:"lifter_job"`
		Build    *build
	}
	switch err := json.Unmarshal(text, &sender); {
	case err != nil || sender.Protocol == 0:
		return job{}, errors.New("the input is not a job from bench")
	case sender.Protocol != protocol:
		return job{}, fmt.Errorf("the worker is of another version: it speaks protocol %d, and the bench %d", protocol, sender.Protocol)
	case sender.Build != nil && !sender.Build.isOurs():
		return job{}, fmt.Errorf("the worker is of another version: it is %s (%.8s), and the bench %s (%.8s); install the same build on both",
			bot.Version(), ownHash(), sender.Build.Version, sender.Build.Hash)
	}
	var j job
	if err := json.Unmarshal(text, &j); err != nil {
		return job{}, fmt.Errorf("reading the job: %w", err)
	}
	return j, nil
}

func (j job) beat(out io.Writer, until <-chan struct{}) error {
	interval := localHeartbeat
	if j.Build != nil {
		interval = remoteHeartbeat
	}
	for {
		if err := send(out, message{}); err != nil {
			return err
		}
		select {
		case <-until:
			return nil
		case <-time.After(interval):
		}
	}
}

func (j job) play(ctx context.Context) (reply report, err error) {
	if j.BuiltIn != nil {
		self, err := os.Executable()
		if err != nil {
			return report{}, err
		}
		weights, err := pipeOf(j.BuiltIn)
		if err != nil {
			return report{}, err
		}
		defer func() { _ = weights.Close() }()
		j.Files = []*os.File{weights}
		j.Argv = append([]string{self, "bot", "--weights", "/dev/fd/3"}, j.Argv...)
	} else if err := os.Chdir(j.Dir); err != nil && j.NeedsDir {
		return reply, fmt.Errorf("the revision's build is not on this machine; set LIFTER_CACHE to a folder that it shares: %w", err)
	}
	j.Env = coreSettings(cores.Granted())
	if j.Build == nil {
		reply.Report, err = referee.Run(ctx, j.Match)
		return reply, err
	}

	// The bench cannot see this machine, nor the bot's files on it.
	var paths []string
	if command, err := shell.Parse(j.Command); err == nil {
		paths = newSource(command, "").files()
	}
	files := watchFiles(paths)
	reply.Host, reply.BotHash = thisHost(), files.hash()
	reply.Host.Name, _ = os.Hostname()
	reply.Report, err = referee.Run(ctx, j.Match)
	return reply, cmp.Or(files.check(), err)
}

// pipeOf returns a pipe that holds the weights, which are far smaller than its
// buffer. Unlike a temporary file, it cannot outlast a kill -9.
func pipeOf(weights *heuristic.Weights) (*os.File, error) {
	out, in, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	if err := errors.Join(json.NewEncoder(in).Encode(weights), in.Close()); err != nil {
		return nil, errors.Join(err, out.Close())
	}
	return out, nil
}
