// Package hunt does for a bot what property testing does for a function: it plays
// new mines until one goes wrong, and cuts that mine down while it goes wrong in
// the same way.
//
// The work is of three kinds, which share the time. Exploring draws a mine and
// plays it. A failure that no finding accounts for is played again, saved at once,
// and shrunk. Other failures are shrunk now and then, since they may end smaller, or
// turn out to need other rules.
//
// Shrinking is greedy, so it finds a small mine and not the smallest. A wrong rule
// shows only if the bot's route depends on it.
package hunt

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/results"
)

// Player has a bot play a mine. It is called concurrently. An error means that
// there is no result, and ends the hunt.
type Player func(ctx context.Context, m *mapset.Map, seed int) (results.Case, error)

// PlayerOf returns the Player that plays in an arena.
func PlayerOf(a *arena.Arena) Player {
	return func(ctx context.Context, m *mapset.Map, seed int) (results.Case, error) {
		return a.Evaluate(ctx, arena.Case{Map: m, Seed: seed})
	}
}

// Options describe a hunt.
type Options struct {
	Bot Player
	// Seeded says that the seed reaches the bot.
	Seeded bool
	// Rival, if set, is the bot to score against. With SpareRival it plays only as
	// often as leaves most of the time to Bot.
	Rival      Player
	SpareRival bool
	// Late is the time after which an answer is a finding. Zero is never.
	Late time.Duration

	// Maps are played as they are, and then changed.
	Maps []*mapset.Map
	// MinSide and MaxSide bound the width and height of new mines.
	MinSide, MaxSide int
	Seed             uint64

	// Budget and Mines end the hunt. Zero is no limit.
	Budget time.Duration
	Mines  int
	Jobs   int

	// Dir gets the findings. With KeepAll, its folder "all" gets every mine that failed.
	Dir     string
	KeepAll bool
	// Progress, if set, is called after each game, never concurrently.
	Progress func(fraction float64, mines, findings int)
}

// Report is the result of a hunt.
type Report struct {
	Seed    uint64  `json:"seed"`
	Seconds float64 `json:"seconds"`
	// Mines counts the new mines that were played, and Games all plays of either bot.
	Mines int `json:"mines"`
	Games int `json:"games"`
	// Failed counts the new mines by how they failed at first sight.
	Failed map[Kind]int `json:"failed"`
	// Unconfirmed counts the low scores and late answers that did not happen again.
	Unconfirmed int `json:"unconfirmed"`
	// Scored counts the new mines on which the bot reported its score, Compared
	// those that the rival played, and RivalFailed those on which it gave no route.
	Scored      int `json:"scored"`
	Compared    int `json:"compared"`
	RivalFailed int `json:"rival_failed"`

	Findings []Finding `json:"findings"`
}

// The bounds of a new mine's sides.
const (
	LeastSide = 5
	MostSide  = 1000
)

// task is what a game's time is charged to.
type task int

const (
	exploring task = iota
	comparing
	shrinkingNew
	shrinkingKnown
	tasks
)

const (
	// gameOverhead is about what it takes to start a bot.
	gameOverhead = 10 * time.Millisecond
	// headStart is what shrinking new findings may take before it is held to its share.
	headStart = 10 * time.Second
	// lowScoresWait is how much exploring comes before a low score is shrunk. Most
	// bots have one, it is slow to shrink, and a graver fault may be near.
	lowScoresWait = 30 * time.Second
	// endgame is the part of the budget after which new findings have no share to keep to.
	endgame = 0.75
	// shrinksPerBudget limits the time for one mine.
	shrinksPerBudget = 5
)

// hunter is a hunt in progress.
type hunter struct {
	Options
	began time.Time

	mutex   sync.Mutex // guards the rest
	report  Report
	spent   [tasks]time.Duration
	drawn   int
	sources *sources
	book    *book
}

// Run hunts until a limit is reached or ctx ends. Whatever the error, the report
// has what was found.
func Run(ctx context.Context, o Options) (Report, error) {
	if o.MinSide < LeastSide || o.MaxSide < o.MinSide || o.MaxSide > MostSide {
		return Report{}, fmt.Errorf("the sides of a mine must be from %d to %d, with the least first", LeastSide, MostSide)
	}
	book, err := openBook(o.Dir)
	if err != nil {
		return Report{}, err
	}
	h := &hunter{Options: o, began: time.Now(), book: book, sources: newSources(o), report: Report{Seed: o.Seed, Failed: make(map[Kind]int)}}
	timed := ctx
	if o.Budget > 0 {
		var cancel context.CancelFunc
		timed, cancel = context.WithTimeout(ctx, o.Budget)
		defer cancel()
	}
	group, working := errgroup.WithContext(timed)
	for range max(o.Jobs, 1) {
		group.Go(func() error { return h.work(working) })
	}
	if err = group.Wait(); errors.Is(err, timed.Err()) {
		err = ctx.Err()
	}
	h.report.Seconds, h.report.Findings = time.Since(h.began).Round(time.Millisecond).Seconds(), book.findings()
	if err == nil && h.report.Mines == 0 {
		err = errors.New("the budget ended before the bot had played one mine")
	}
	return h.report, err
}

func (h *hunter) work(ctx context.Context) (err error) {
	for err == nil && ctx.Err() == nil {
		job := h.next()
		if job == nil {
			return nil
		}
		err = job(ctx)
	}
	return errors.Join(err, ctx.Err())
}

// next chooses the work to do, or returns nil if none is left.
func (h *hunter) next() func(context.Context) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	allDrawn := h.Mines > 0 && h.drawn >= h.Mines
	explored := h.spent[exploring] + h.spent[comparing]
	ending := allDrawn || h.done() > endgame
	due := func(kind Kind) bool { return ending || !kind.comparative() || explored > lowScoresWait }
	if ending || h.spent[shrinkingNew] <= headStart+explored {
		if found := h.book.takeNew(due); found != nil {
			return func(ctx context.Context) error { return h.shrink(ctx, found.sighting, found, shrinkingNew) }
		}
	}
	if allDrawn {
		return nil
	}
	if h.spent[shrinkingKnown] < explored/3 {
		if s, ok := h.book.takeKnown(due); ok {
			return func(ctx context.Context) error { return h.shrink(ctx, s, nil, shrinkingKnown) }
		}
	}
	rng := rand.New(rand.NewPCG(h.Seed, uint64(h.drawn)))
	from := h.sources.choose(rng, h.drawn)
	h.drawn++
	return func(ctx context.Context) error { return h.explore(ctx, rng, from) }
}

// done returns how far the hunt has come, from 0 to 1.
func (h *hunter) done() (fraction float64) {
	if h.Budget > 0 {
		fraction = float64(time.Since(h.began)) / float64(h.Budget)
	}
	if h.Mines > 0 {
		fraction = max(fraction, float64(h.report.Mines)/float64(h.Mines))
	}
	return fraction
}

func (h *hunter) locked(f func()) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	f()
}

// account gathers the time of some games.
type account struct {
	task  task
	spent time.Duration
}

func (h *hunter) play(ctx context.Context, player Player, m *mapset.Map, seed int, a *account) (results.Case, error) {
	if err := ctx.Err(); err != nil {
		return results.Case{}, err
	}
	game, err := player(ctx, m, seed)
	if err != nil {
		return game, err
	}
	cost := gameOverhead + time.Duration(game.Seconds*float64(time.Second))
	a.spent += cost
	h.locked(func() {
		h.spent[a.task] += cost
		if h.report.Games++; h.Progress != nil {
			h.Progress(h.done(), h.report.Mines, len(h.book.entries))
		}
	})
	return game, nil
}
