package tune

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/results"
)

// Setup is what a user asks of a study.
type Setup struct {
	Arena *arena.Arena
	Store results.Store
	Maps  []*mapset.Map
	// Plan gives the seeds, the held-out share and the spread. The session adds the rest.
	Plan Plan
	// Options gives the limits. The session adds the rest.
	Options Options
	// Ranges is the text of RangesFile. Params, if any, are the only names to tune.
	Ranges, RangesFile string
	Params             []string
	// From is a study or a file of tuned values to start from. OwnStart says that
	// the arena's weights are the user's choice.
	From     string
	OwnStart bool
	// Out is the file for the chosen values. Force lets it replace any other.
	Out   string
	Force bool
}

// Session is one sitting of a study with a real bot. The steps are NewSession,
// Open, Run, Close and Save.
type Session struct {
	Setup
	subject  subject
	maps     []*mapset.Map // one copy of each, so that none counts twice
	journal  *Journal
	cutShort sync.Once
	noEffect sync.Once
	warned   sync.Map // kinds of fault
}

// NewSession checks a setup, and stores nothing.
func NewSession(setup Setup) (*Session, error) {
	c := &Session{Setup: setup}
	c.Plan.Bot, c.Plan.Budget = c.Arena.Bot, c.Arena.Budget
	if err := c.chooseSubject(); err != nil {
		return nil, err
	}
	var grids []Grid
	seen := make(map[string]bool)
	for _, m := range c.Maps {
		if !seen[m.Hash] {
			seen[m.Hash] = true
			c.maps, c.Plan.Maps = append(c.maps, m), append(c.Plan.Maps, m.Ref())
			grids = append(grids, GridOf(m.Mine))
		}
	}
	c.Options.Mines, c.Options.Jobs, c.Options.Play = GroupMines(grids), c.Arena.Jobs, c.play
	if err := CheckMines(c.Options.Mines); err != nil {
		return nil, err
	}
	stored, skipped := c.Store.Runs()
	for _, err := range skipped {
		c.Arena.Warn("skipping " + err.Error())
	}
	c.Options.Known = results.NewKnown(stored...).Highest()
	return c, c.checkOut()
}

// Run takes the study to its result, and calls progress after each game.
func (c *Session) Run(ctx context.Context, progress func(done float64, s *Study)) error {
	c.Options.Progress = func(s *Study) {
		progress(c.Options.Done(s), s)
		if s.Generations() == 0 {
			return
		}
		// This comes after one generation, so that a useless study can be stopped.
		c.noEffect.Do(func() {
			if s.Finalists == nil && s.ChangedNoGame() {
				c.Arena.Warn("so far no candidate has scored differently from the start in any game")
			}
		})
	}
	return Run(ctx, c.journal, c.Options)
}

// Close releases the study.
func (c *Session) Close() error { return c.journal.Close() }

func (c *Session) play(ctx context.Context, game *Game) error {
	match := arena.Case{Map: c.maps[game.Map], Seed: game.Seed}
	if err := c.subject.apply(c.Plan.Space.Texts(game.Values), &match); err != nil {
		return err
	}
	result, err := c.Arena.Evaluate(ctx, match)
	if err != nil {
		return fmt.Errorf("%s, seed %d: %w", match.Map.Name, match.Seed, err)
	}
	game.Score, game.Bound = result.Score, result.Bound
	if result.Outcome.Failed() {
		game.Failure = fmt.Sprintf("%s: %.200q", result.Outcome, strings.TrimSpace(result.Exit+" "+referee.Cause(result.Stderr)))
	}
	for _, fault := range arena.Faults(result) {
		if _, seen := c.warned.LoadOrStore(fault.Kind, true); !seen {
			c.Arena.Warn(fault.Warning(result.Key, 0))
		}
	}
	if c.Arena.CutShort(result) {
		c.cutShort.Do(func() { c.Arena.Warn("a game reached --time before --nodes, so the study is not repeatable") })
	}
	return nil
}
