package bot

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/cli/routetext"
	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/sim"
)

const (
	// windDown is how long a stopped search may take to hand in its result,
	// before the last route that it announced is printed instead.
	windDown = 150 * time.Millisecond

	// overtime is how long a route file may take to be read and scored once time
	// is up. It is half of what the contest allowed after SIGINT.
	overtime = 5 * time.Second
)

// player reads one map and solves it.
type player struct {
	config
	files files
	log   *log
	solve func(context.Context, *sim.Map, search.Options) (search.Result, error)

	// What the goroutine that plays tells the one that answers.
	latest    atomic.Pointer[sim.Route] // never a route whose score is unknown, unless it is the prefix
	stepLimit atomic.Int64              // of the map, once that is read
	owing     atomic.Bool               // latest does not yet take account of a route file
}

// outcome is how playing ended. The only error is a refused input.
type outcome struct {
	route sim.Route
	err   error
}

// answer returns a route soon after ctx ends, whatever the inputs and the search are doing.
func (p *player) answer(ctx context.Context) (sim.Route, error) {
	p.latest.Store(&p.options.Prefix)
	p.owing.Store(p.routeFile != "" || p.prefixFile != "")
	done := make(chan outcome, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				p.log.printf("bot: warning: the search panicked: %v\n%s", cause, debug.Stack())
				done <- outcome{route: p.lastResort()}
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
	for late := windDown; ; late += windDown {
		waiting := p.files.waiting.Load()
		select {
		case o := <-done:
			return o.route, o.err
		case <-time.After(windDown):
		}
		switch {
		case waiting != nil && waiting == p.files.waiting.Load():
			p.log.printf("bot: warning: stopped while still waiting for %s\n", waiting.name)
		case late == windDown && waiting == nil && p.files.waiting.Load() != nil:
			continue // a read began meanwhile, and may or may not be stuck
		case p.owing.Load() && late < overtime:
			continue
		case p.owing.Load():
			p.log.printf("bot: warning: stopped before the given route could be scored, so it is left out\n")
		}
		return p.lastResort(), nil
	}
}

// lastResort returns the latest route, made whole.
func (p *player) lastResort() sim.Route {
	route := *p.latest.Load()
	if len(route) > 0 && int64(len(route)) == p.stepLimit.Load() || slices.Contains(route, sim.Stop) {
		return route
	}
	return append(slices.Clip(route), sim.Stop)
}

func (p *player) play(ctx context.Context) (sim.Route, error) {
	options, err := p.readOptions()
	if err != nil {
		return nil, err
	}
	m, err := p.readMap()
	if err != nil {
		return nil, err
	}
	p.stepLimit.Store(int64(m.StepLimit()))
	options.OnImprove = func(i search.Improvement) {
		p.latest.Store(&i.Route)
		p.owing.Store(false) // the search scores the route to improve before all else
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
		p.log.summary(Summary{result.Score, result.Bound, result.Optimal, result.Nodes, result.Played})
	}
	return result.Route, nil
}

// readOptions returns the options, with what the files that the flags name hold.
func (p *player) readOptions() (o search.Options, err error) {
	o = p.options
	if p.prefixFile != "" {
		prefix, err := p.readRoute(p.prefixFile)
		if err != nil {
			return o, err
		}
		o.Prefix = prefix
		p.latest.Store(&prefix)
	}
	if p.routeFile != "" {
		if o.Improve, err = p.readRoute(p.routeFile); err != nil {
			return o, fmt.Errorf("--improve takes a file that holds a route: %w", err)
		}
	}
	p.owing.Store(len(o.Improve) > 0)
	if p.weightsFile != "" {
		err = p.files.read(p.weightsFile, func(name string, r io.Reader) (err error) {
			o.Weights, err = heuristic.ReadWeights(name, r)
			return err
		})
	}
	if err != nil {
		return o, err
	}
	return o, o.Validate()
}

func (p *player) readRoute(path string) (route sim.Route, err error) {
	warn := func(message string) { p.log.printf("bot: warning: %s\n", message) }
	err = p.files.read(path, func(name string, r io.Reader) (err error) {
		if route, err = routetext.Read(name, r, warn); err == nil && len(route) == 0 {
			warn(name + ": there are no moves in it")
		}
		return err
	})
	return route, err
}

func (p *player) readMap() (m *sim.Map, err error) {
	var warnings []sim.Warning
	err = p.files.read(p.mapFile, func(name string, r io.Reader) (err error) {
		m, warnings, err = sim.Parse(name, r)
		return err
	})
	for _, w := range warnings {
		p.log.printf("bot: warning: %v\n", w)
	}
	return m, err
}
