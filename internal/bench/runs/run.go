// Package runs plays cases and stores them. It knows no command line.
//
// A Run is one bot under one budget. A Group is the runs that share a name, such
// as the two sides of a Match, and that open, resume and close together. Open
// holds the rules of naming and resuming, for groups and for tuning studies alike.
package runs

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/results"
)

// Seeds is a range of consecutive seeds.
type Seeds struct{ First, Count int }

// MaxSeed fits the integers of any bot's language.
const MaxSeed = math.MaxInt32

// Options says what a run plays, and what is stored with it.
type Options struct {
	Maps  []*mapset.Map
	Seeds Seeds
	Shard results.Shard
	Note  string
	// Suffix follows the group's name in the run's.
	Suffix string
	// KeepStderr saves each case's whole standard error.
	KeepStderr bool
}

// Run plays one bot's cases and stores them, once its Group is open.
type Run struct {
	Arena *arena.Arena

	options Options
	store   results.Store
	header  results.Header // what a new run gets; a resumed one keeps its own
	maps    map[results.Map]*mapset.Map
	writer  *results.Writer
	stored  results.Header // as it was found or written
	steady  atomic.Int32   // cases that failed in every replay
}

// New plans a run, and stores nothing.
func New(a *arena.Arena, store results.Store, o Options) *Run {
	r := &Run{Arena: a, options: o, store: store, maps: make(map[results.Map]*mapset.Map), header: results.Header{
		Note: o.Note, Commit: a.Commit, Bot: a.Bot, Budget: a.Budget, Machine: a.Machine, Seeds: o.Seeds.Count, Shard: o.Shard,
	}}
	for _, m := range o.Maps {
		r.maps[m.Ref()] = m
		r.header.Maps = append(r.header.Maps, m.Ref())
	}
	if o.Seeds.First > 1 {
		r.header.FirstSeed = o.Seeds.First
	}
	return r
}

// Stored returns the run so far.
func (r *Run) Stored() *results.Run { return r.writer.Run() }

// pendingCase is a case that a run has yet to play.
type pendingCase struct {
	run *Run
	key results.Key
}

func (r *Run) missing() []pendingCase {
	var pending []pendingCase
	for _, key := range r.writer.Run().Missing() {
		pending = append(pending, pendingCase{r, key})
	}
	return pending
}

// play plays one case and stores it.
func (r *Run) play(ctx context.Context, key results.Key) error {
	c := arena.Case{Map: r.maps[results.Map{Name: key.Map, Hash: key.Hash}], Seed: key.Seed}
	var stderr bytes.Buffer
	if r.options.KeepStderr {
		c.Stderr = &stderr
	}
	result, err := r.Arena.Evaluate(ctx, c)
	if err == nil && r.options.KeepStderr {
		result.StderrFile, err = saveStderr(r.store, r.stored.Name, key, stderr.Bytes())
	}
	if err == nil && botFailed(result) {
		result.Replays, err = r.replay(ctx, arena.Case{Map: c.Map, Seed: c.Seed})
	}
	if err != nil {
		return err
	}
	if result.Host == r.stored.HostOf(results.Case{}) {
		result.Host = results.Host{} // the header says it
	}
	return r.writer.Append(result)
}

const (
	// mostReplays is how often a failed case is played again, unless the bot recovers sooner.
	mostReplays = 3
	// mostSteady is how many cases may fail in all their replays before a run stops
	// replaying, so that a broken bot does not take four times as long.
	mostSteady = 2
)

// botFailed also counts a bot that ended by itself and printed no route.
func botFailed(c results.Case) bool { return c.Outcome.Failed() || c.Route == "" && !c.TimedOut }

// replay plays a failed case again, to tell a steady fault from bad luck.
func (r *Run) replay(ctx context.Context, c arena.Case) (replays results.Replays, err error) {
	if r.steady.Load() >= mostSteady {
		return replays, nil
	}
	for replays.Played < mostReplays {
		again, err := r.Arena.Evaluate(ctx, c)
		if replays.Played++; err != nil || !botFailed(again) {
			return replays, err
		}
		replays.Failed++
	}
	r.steady.Add(1)
	return replays, nil
}

// playCases starts the cases in order, jobs at a time, and calls done after each.
// After an error no more are started, but those under way are finished and kept,
// since each may have taken minutes. It returns nil only if all were stored.
func playCases(ctx context.Context, jobs int, cases []pendingCase, done func()) error {
	var group errgroup.Group
	var failed atomic.Bool
	group.SetLimit(jobs)
	for _, c := range cases {
		if failed.Load() {
			break
		}
		group.Go(func() error {
			if failed.Load() {
				return nil
			}
			if err := c.run.play(ctx, c.key); err != nil {
				failed.Store(true)
				return fmt.Errorf("%s, seed %d: %w", c.key.Map, c.key.Seed, err)
			}
			done()
			return nil
		})
	}
	return group.Wait()
}

// Faults gives one warning for each kind of fault, with its first case.
func (r *Run) Faults() (warnings []string) {
	type firstFault struct {
		arena.Fault
		key results.Key
	}
	var firsts []firstFault
	cases := make(map[string]int) // by kind of fault
	cutShort := 0
	for _, c := range r.Stored().Cases {
		if r.Arena.CutShort(c) {
			cutShort++
		}
		for _, fault := range arena.Faults(c) {
			if cases[fault.Kind]++; cases[fault.Kind] == 1 {
				firsts = append(firsts, firstFault{fault, c.Key})
			}
		}
	}
	for _, first := range firsts {
		warnings = append(warnings, first.Warning(first.key, cases[first.Kind]-1))
	}
	if cutShort > 0 {
		warnings = append(warnings, english.Plural(cutShort, "case", "")+" reached --time before --nodes, so those scores are not repeatable")
	}
	return warnings
}
