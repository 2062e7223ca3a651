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
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/sim"
)

const (
	exitFailed  = 1 // the route could not be written
	exitRefused = 2 // a bad flag, weights file or map

	// windDown is how long a stopped search may take to hand in its result,
	// before the last route that it announced is printed instead.
	windDown = 150 * time.Millisecond
)

// Main runs the bot and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	// Signals are caught first: one that comes while the map is read still gets an answer.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	start := time.Now()

	c, err := parseFlags(args)
	if err == nil {
		err = c.readRoutes(stdin, stderr)
	}
	if err == nil {
		err = c.options.Validate()
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		return printResult(stdout, stderr, usage)
	case err != nil:
		fmt.Fprintln(stderr, "bot:", err)
		return exitRefused
	case c.version:
		return printResult(stdout, stderr, "lifter bot "+Version()+"\n")
	}
	if c.limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, start.Add(c.limit))
		defer cancel()
	}
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(c.options.Memory / 100 * 85))

	p := player{config: c, stdin: stdin, log: &log{w: stderr, start: start}, solve: search.Solve}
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

// player reads one map and solves it.
type player struct {
	config
	stdin     io.Reader
	log       *log
	solve     func(context.Context, *sim.Map, search.Options) (search.Result, error)
	latest    atomic.Pointer[sim.Route]
	stepLimit atomic.Int64 // of the map, once that is read
}

// answer returns a route soon after ctx ends, whatever the search is doing.
// The only error is a refused map.
func (p *player) answer(ctx context.Context) (sim.Route, error) {
	type outcome struct {
		route sim.Route
		err   error
	}
	p.latest.Store(&p.options.Prefix)
	if len(p.options.Improve) > 0 {
		p.latest.Store(&p.options.Improve)
	}
	fallBack := func() sim.Route {
		route := *p.latest.Load()
		if len(route) > 0 && int64(len(route)) == p.stepLimit.Load() || slices.Contains(route, sim.Stop) {
			return route
		}
		return append(slices.Clip(route), sim.Stop)
	}
	done := make(chan outcome, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				p.log.printf("bot: warning: the search panicked: %v\n%s", cause, debug.Stack())
				done <- outcome{route: fallBack()}
			}
		}()
		route, err := p.play(ctx)
		done <- outcome{route, err}
	}()

	select {
	case o := <-done:
		return o.route, o.err
	case <-ctx.Done():
	}
	select {
	case o := <-done:
		return o.route, o.err
	case <-time.After(windDown):
		return fallBack(), nil
	}
}

func (p *player) play(ctx context.Context) (sim.Route, error) {
	m, err := p.readMap()
	if err != nil {
		return nil, err
	}
	p.stepLimit.Store(int64(m.StepLimit()))
	options := p.options
	options.OnImprove = func(i search.Improvement) {
		p.latest.Store(&i.Route)
		if p.verbose {
			p.log.improvement(i)
		}
	}
	result, err := p.solve(ctx, m, options)
	if err != nil {
		p.log.printf("bot: warning: the search ended early: %v\n", err)
	}
	if prefix := options.Prefix; len(prefix) > 0 && len(result.Route) == len(prefix) {
		p.log.printf("bot: warning: the prefix ends the game (%v), so it is printed as it is\n", sim.Play(m, prefix).Outcome())
	}
	if p.verbose && len(options.Prefix) > 0 {
		p.log.printf("the bound and any proof hold only for routes that begin with the prefix\n")
	}
	if p.verbose {
		p.log.summary(Summary{result.Score, result.Bound, result.Optimal, result.Nodes})
	}
	return result.Route, nil
}

func (p *player) readMap() (*sim.Map, error) {
	name, r := "stdin", p.stdin
	if p.mapFile != "" && p.mapFile != stdinName {
		f, err := os.Open(p.mapFile)
		if err != nil {
			return nil, err
		}
		defer f.Close() //nolint:errcheck // only read
		name, r = p.mapFile, f
	}
	m, warnings, err := sim.Parse(name, r)
	for _, w := range warnings {
		p.log.printf("bot: warning: %v\n", w)
	}
	return m, err
}
