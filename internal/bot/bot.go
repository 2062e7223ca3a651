// Package bot is the contest bot behind cmd/bot. The bench runs the same code,
// so that what it measures is what is submitted.
package bot

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/lambdalifter/lifter/search"
)

const (
	exitFailed  = 1 // the route could not be written
	exitRefused = 2 // a bad flag, weights file or map
)

// Main runs the bot and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return run(nil, args, stdin, stdout, stderr)
}

// run runs a user's own bot, or Lifter's if that is nil.
func run(own *Own, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	// Signals are caught first: one that comes while the map is read still gets an answer.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	start := time.Now()

	c, err := parseFlags(own, args)
	switch {
	case errors.Is(err, flag.ErrHelp) && own != nil:
		return printResult(stdout, stderr, own.usage())
	case errors.Is(err, flag.ErrHelp):
		return printResult(stdout, stderr, usage)
	case err != nil:
		fmt.Fprintln(stderr, "bot:", err)
		return exitRefused
	case c.ranges:
		return printResult(stdout, stderr, own.ranges())
	case c.version:
		return printResult(stdout, stderr, "lifter bot "+Version()+"\n")
	}
	if c.limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, start.Add(c.limit))
		defer cancel()
	}
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(c.options.Memory / 100 * 85))

	p := player{config: c, files: files{stdin: stdin}, log: &log{w: stderr, start: start}, solve: search.Solve}
	route, err := p.answer(ctx)
	p.log.close()
	if err != nil {
		fmt.Fprintln(stderr, "bot:", err)
		return exitRefused
	}
	return printResult(stdout, stderr, route.String()+"\n")
}

// printResult writes the bot's one result, and returns the exit code.
func printResult(stdout, stderr io.Writer, text string) int {
	if _, err := io.WriteString(stdout, text); err != nil {
		fmt.Fprintln(stderr, "bot:", err)
		return exitFailed
	}
	return 0
}
