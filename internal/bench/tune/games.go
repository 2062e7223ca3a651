package tune

import (
	"context"
	"math"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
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

// shareOf returns score over best, which must be positive. Outside 0 to 1 it
// grows ever more slowly, and never passes -1 or 2. Otherwise one map with a low
// best known score would outweigh all the others, and widen the final's
// intervals until no gain could show.
func shareOf(score, best int) float64 {
	switch ratio := float64(score) / float64(best); {
	case ratio > 1:
		return 2 - 1/ratio
	case ratio < 0:
		return ratio / (1 - ratio)
	default:
		return ratio
	}
}

// share returns the games' mean share of best known.
func (s *Split) share(games []Game) float64 {
	var sum float64
	for _, game := range games {
		sum += shareOf(game.Score, s.Best[game.Map])
	}
	return sum / float64(len(games))
}

// shareByMine returns the share on each held-out mine. Seeds, and versions of
// one mine, are not independent evidence.
func (s *Split) shareByMine(games []Game) []float64 {
	var order []int
	byMine := make(map[int][]Game)
	for _, game := range games {
		mine := s.Mine[game.Map]
		if byMine[mine] == nil {
			order = append(order, mine)
		}
		byMine[mine] = append(byMine[mine], game)
	}
	shares := make([]float64, len(order))
	for i, mine := range order {
		shares[i] = s.share(byMine[mine])
	}
	return shares
}
