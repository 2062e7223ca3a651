package tune

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/lambdalifter/lifter/results"
)

const (
	// maxFinalists counts the centre of the search and the best trials. More
	// would widen every interval.
	maxFinalists = 3
	// patience is how many generations in a row may bring no new candidate,
	// as happens once the search has settled on some integers.
	patience = 10
	forever  = time.Duration(math.MaxInt64)
)

// ErrNoTime means that the budget had no room for a generation.
// The study can be resumed with a larger one.
var ErrNoTime = errors.New("the budget is too small to try any candidate")

// Options is what a sitting needs beyond the plan.
type Options struct {
	// Budget is the time for the whole study, earlier sittings included. The
	// search leaves enough of it for the final. Zero is no limit.
	Budget time.Duration
	// Generations ends the search after so many. Zero is no limit.
	Generations int
	// Jobs is how many games are played at once.
	Jobs int
	// PlayAll has every candidate play every training game, however far behind it is.
	PlayAll bool
	// Mines is the result of GroupMines for the plan's maps.
	Mines []int
	// Known is the best scores from before the study.
	Known results.Best
	// Play sets a game's Score and Failure. It must return an error, and not a
	// score, for a game that ctx cut short.
	Play func(ctx context.Context, game *Game) error
	// Progress, if set, is called after each game, never concurrently.
	Progress func(*Study)
}

// Done estimates the fraction of a study that is done.
func (o Options) Done(s *Study) (fraction float64) {
	if o.Budget > 0 {
		fraction = float64(s.Elapsed()) / float64(o.Budget)
	}
	if o.Generations > 0 {
		// The final counts as one more generation.
		fraction = max(fraction, float64(s.Generations())/float64(o.Generations+1))
	}
	return fraction
}

// tuner is one sitting's work on a study.
type tuner struct {
	Options
	journal *Journal
	study   *Study
	played  map[fixture]Game
	tried   map[trialID]Trial
	epoch   time.Time // when the study would have begun, had it never paused
}

type trialID struct{ generation, index int }

// Run takes a study from wherever its journal ends to its result.
func Run(ctx context.Context, journal *Journal, options Options) error {
	study := journal.Study
	t := &tuner{
		Options: options, journal: journal, study: study,
		played: make(map[fixture]Game), tried: make(map[trialID]Trial), epoch: time.Now().Add(-study.Elapsed()),
	}
	if t.Budget == 0 {
		t.Budget = forever
	}
	for _, game := range study.Games[study.OutdatedGames:] {
		t.played[game.fixture()] = game
	}
	for _, trial := range study.Trials {
		t.tried[trialID{trial.Generation, trial.Index}] = trial
	}
	var err error
	if study.Split == nil {
		err = t.survey(ctx)
	}
	if err == nil && study.Finalists == nil {
		err = t.search(ctx, Limits{options.Generations, options.Budget.Seconds()})
	}
	if err == nil && study.Result == nil {
		err = t.final(ctx)
	}
	return err
}

func (t *tuner) elapsed() time.Duration { return time.Since(t.epoch) }

func (t *tuner) heldOut() round {
	return newRound(t.study.Split.HeldOut, t.study.Seeds+1, t.study.FinalSeeds)
}

// survey plays the start on every map, so that a map with no record has a best
// known score too, and then splits the maps.
func (t *tuner) survey(ctx context.Context) error {
	var maps, best []int
	for i, m := range t.study.Maps {
		maps, best = append(maps, i), append(best, t.Known[m.Hash])
	}
	start, all := t.study.Space.Start(), newRound(maps, 1, t.study.Seeds)
	if err := t.play(ctx, []Values{start}, all, t.Budget); err != nil {
		return err
	}
	games, complete := t.outcome(start, all)
	if !complete {
		return fmt.Errorf("%w: it ended when the start had played %d of its first %d games", ErrNoTime, len(t.played), len(all))
	}
	if !slices.ContainsFunc(games, func(g Game) bool { return g.Failure == "" }) {
		return fmt.Errorf("with the starting values the bot failed on every map: %s", games[0].Failure)
	}
	for _, game := range games {
		best[game.Map] = max(best[game.Map], game.Score)
	}
	split, err := t.study.split(t.Mines, best)
	if err != nil {
		return err
	}
	return t.journal.append(entry{Split: split})
}

// search runs CMA-ES on the training maps, and names the finalists.
func (t *tuner) search(ctx context.Context, limits Limits) error {
	space := t.study.Space
	// The optimiser never tries its starting point.
	if _, err := t.try(ctx, 0, []Values{space.Start()}); err != nil {
		return err
	}
	cma := newOptimiser(space.point(space.Start()), t.study.Spread, populationFor(space.axes()), t.study.Seed)
	defer cma.close()
	var centre Values
	seen, lastNews := make(map[string]bool), 0
	for generation := 1; generation-lastNews <= patience && (t.Generations == 0 || generation <= t.Generations); generation++ {
		points := cma.ask()
		if points == nil {
			break
		}
		candidates := t.candidates(generation, points)
		for _, values := range candidates {
			if !seen[values.key()] {
				seen[values.key()], lastNews = true, generation
			}
		}
		trials, err := t.try(ctx, generation, candidates)
		if err != nil {
			return err
		}
		if len(trials) < len(candidates) {
			break
		}
		var order []int
		for _, trial := range rank(trials) {
			order = append(order, trial.Index)
		}
		cma.tell(points, order)
		centre = space.values(cma.centre)
	}
	if t.study.Generations() == 0 {
		return t.explainNoGeneration()
	}
	return t.journal.append(entry{Finalists: t.finalists(centre), Limits: &limits})
}

// explainNoGeneration says why the search stopped with some of the budget left.
func (t *tuner) explainNoGeneration() error {
	const precision = 100 * time.Millisecond
	spent, final := t.study.Elapsed(), t.timeForFinal()
	pace := spent / time.Duration(max(len(t.study.Games), 1))
	generation := pace * time.Duration(populationFor(t.study.Space.axes())*len(t.study.Split.Training)*t.study.Seeds)
	return fmt.Errorf("%w: %v of %v is spent, and about %v must be kept for the final on the held-out maps; one generation needs a budget of about %v",
		ErrNoTime, spent.Round(precision), t.Budget, final.Round(precision), (spent + generation + final + time.Second).Truncate(time.Second))
}

// candidates returns the values of a generation's points. Where the journal has
// other values, because another release drew them, the point is moved to those.
func (t *tuner) candidates(generation int, points [][]float64) (candidates []Values) {
	space := t.study.Space
	for i, point := range points {
		values := space.values(point)
		if trial, known := t.tried[trialID{generation, i}]; known && !slices.Equal(trial.Values, values) {
			points[i], values = space.point(trial.Values), trial.Values
		}
		candidates = append(candidates, values)
	}
	return candidates
}

// try returns the trials of those of a generation's candidates that were judged
// in time. It races them, unless the journal has them all.
func (t *tuner) try(ctx context.Context, generation int, candidates []Values) ([]Trial, error) {
	if trials := t.recorded(generation, len(candidates)); len(trials) == len(candidates) {
		return trials, nil
	}
	trials, err := t.race(ctx, generation, candidates)
	if err != nil {
		return nil, err
	}
	for _, trial := range trials {
		id := trialID{generation, trial.Index}
		if _, known := t.tried[id]; known {
			continue
		}
		trial.At = t.study.Games[len(t.study.Games)-1].At
		if err := t.journal.append(entry{Trial: &trial}); err != nil {
			return nil, err
		}
		t.tried[id] = trial
	}
	return t.recorded(generation, len(candidates)), t.journal.file.Sync()
}

func (t *tuner) recorded(generation, population int) (trials []Trial) {
	for i := range population {
		if trial, known := t.tried[trialID{generation, i}]; known {
			trials = append(trials, trial)
		}
	}
	return trials
}

// timeForFinal estimates the final's length from the pace so far.
func (t *tuner) timeForFinal() time.Duration {
	pace := t.study.Elapsed() / time.Duration(max(len(t.study.Games), 1))
	return pace * time.Duration((maxFinalists+1)*len(t.heldOut()))
}

// finalists returns the centre of the search, which averages out the luck of
// single trials, and the best trials.
func (t *tuner) finalists(centre Values) []Finalist {
	finalists := []Finalist{}
	taken := map[string]bool{t.study.Space.Start().key(): true}
	enter := func(label string, values Values) {
		if values != nil && !taken[values.key()] && len(finalists) < maxFinalists {
			finalists, taken[values.key()] = append(finalists, Finalist{label, values}), true
		}
	}
	enter("the centre of the search", centre)
	for _, trial := range rank(t.study.Trials) {
		if !trial.Stopped() {
			enter(fmt.Sprintf("candidate %d of generation %d", trial.Index+1, trial.Generation), trial.Values)
		}
	}
	return finalists
}

// final plays the start and the finalists on the held-out maps. It runs to its
// end even past the budget, since a study without it has no answer.
func (t *tuner) final(ctx context.Context) error {
	entrants := []Values{t.study.Space.Start()}
	for _, finalist := range t.study.Finalists {
		entrants = append(entrants, finalist.Values)
	}
	if err := t.play(ctx, entrants, t.heldOut(), forever); err != nil {
		return err
	}
	start, _ := t.outcome(entrants[0], t.heldOut())
	var gains [][]float64
	var shares []float64
	for _, values := range entrants[1:] {
		games, _ := t.outcome(values, t.heldOut())
		gains, shares = append(gains, t.study.Split.gainByMine(start, games)), append(shares, t.study.Split.share(games))
	}
	result := judge(t.study.Split.share(start), gains)
	result.Shares = shares
	return t.journal.append(entry{Result: result})
}
