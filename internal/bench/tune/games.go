package tune

import (
	"context"
	"math"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat"

	"github.com/lambdalifter/lifter/results"
)

// fixture identifies a game: no study plays one twice.
type fixture struct {
	values string
	mapAndSeed
}

func (g Game) fixture() fixture { return fixture{g.Values.key(), mapAndSeed{g.Map, g.Seed}} }

// round is the maps and seeds on which candidates are compared, in order.
type round []mapAndSeed

type mapAndSeed struct{ mapIndex, seed int }

func newRound(maps []int, firstSeed, seeds int) (r round) {
	for seed := range seeds {
		for _, m := range maps {
			r = append(r, mapAndSeed{m, firstSeed + seed})
		}
	}
	return r
}

// games lists a candidate's games in the round.
func (r round) games(values Values) []Game {
	games := make([]Game, len(r))
	for i, at := range r {
		games[i] = Game{Values: values, Map: at.mapIndex, Seed: at.seed}
	}
	return games
}

// play runs those of the candidates' games that are not in the journal,
// candidate by candidate, and records each as it ends. At the deadline, which
// is a time on the study's clock, it abandons the rest without an error.
func (t *tuner) play(ctx context.Context, candidates []Values, r round, deadline time.Duration) error {
	var pending []Game
	listed := make(map[fixture]bool)
	for _, values := range candidates {
		for _, game := range r.games(values) {
			key := game.fixture()
			if _, done := t.played[key]; !done && !listed[key] {
				pending, listed[key] = append(pending, game), true
			}
		}
	}
	timed, cancel := context.WithTimeout(ctx, deadline-t.elapsed())
	defer cancel()
	group, running := errgroup.WithContext(timed)
	group.SetLimit(max(t.Jobs, 1))
	var journal sync.Mutex
	for _, game := range pending {
		if running.Err() != nil {
			break
		}
		group.Go(func() error {
			if err := t.Play(running, &game); err != nil {
				if timed.Err() != nil {
					err = nil // The game was cut short, and is no failure.
				}
				return err
			}
			journal.Lock()
			defer journal.Unlock()
			return t.record(game)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

func (t *tuner) record(game Game) error {
	game.At = math.Round(t.elapsed().Seconds()*1000) / 1000
	if err := t.journal.append(entry{Game: &game}); err != nil {
		return err
	}
	t.played[game.fixture()] = game
	if t.Progress != nil {
		t.Progress(t.study)
	}
	return nil
}

// outcome returns a candidate's games in a round, if it has played them all.
func (t *tuner) outcome(values Values, r round) (games []Game, complete bool) {
	games = r.games(values)
	for i := range games {
		if games[i], complete = t.played[games[i].fixture()]; !complete {
			return nil, false
		}
	}
	return games, true
}

// mostShare keeps a map with a tiny best known score from outweighing all the others.
const mostShare = 8

// shareOf returns score over best, which must be positive. It is linear as far as
// it can be, since any bend would favour the steadier of two equal bots.
func shareOf(score, best int) float64 { return min(max(float64(score)/float64(best), -1), mostShare) }

// share returns the games' mean share of best known.
func (s *Split) share(games []Game) float64 {
	var sum float64
	for _, game := range games {
		sum += shareOf(game.Score, s.Best[game.Map])
	}
	return sum / float64(len(games))
}

// gainByMine returns a finalist's relative difference from the start on each mine,
// given their games in the same order. Seeds, and versions of one mine, are not
// independent evidence.
func (s *Split) gainByMine(start, finalist []Game) []float64 {
	var mines []results.Scores
	places := make(map[int]int)
	for i, game := range start {
		place, seen := places[s.Mine[game.Map]]
		if !seen {
			place, mines = len(mines), append(mines, results.Scores{})
			places[s.Mine[game.Map]] = place
		}
		m := &mines[place]
		m.Bound = max(m.Bound, s.Best[game.Map], game.Bound, finalist[i].Bound)
		m.A, m.B = append(m.A, float64(game.Score)), append(m.B, float64(finalist[i].Score))
	}
	gains := results.Scales(mines)
	for i, m := range mines {
		gains[i] = (stat.Mean(m.B, nil) - stat.Mean(m.A, nil)) / gains[i]
	}
	return gains
}
