package tune

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A generation is a race. All its candidates play the same few training games,
// then half as many again, and so on to the end. After each such stage, those
// that a paired t test puts behind the leader stop. The search needs only to
// know which are the best few, and the test is lenient because a wrong stop
// costs it one good candidate of many. The leader is partly lucky, so more are
// stopped wrongly than the test's level says, most of all those that shine only
// on a few maps.
const (
	// firstStage is the fewest games on which a candidate is judged.
	firstStage = 6
	// stopConfidence is the one-sided level at which a candidate is behind.
	stopConfidence = 0.9
	// leastFinishers keeps a rival for the leader to the end.
	leastFinishers = 2
)

// entrant is a candidate in a race.
type entrant struct {
	index  int
	values Values
	// shares holds its share of best known in each game so far, in the race's order.
	shares []float64
}

func (e *entrant) total() float64 { return floats.Sum(e.shares) }

// race plays a generation on the training maps. It returns a trial for each
// candidate or, if time runs out, for those that have played every game.
func (t *tuner) race(ctx context.Context, generation int, candidates []Values) ([]Trial, error) {
	games := t.raceOrder(generation)
	var all []*entrant
	for i, values := range candidates {
		all = append(all, &entrant{index: i, values: values})
	}
	running := slices.Clone(all)
	for played := 0; played < len(games); {
		next := min(max(firstStage, played+played/2), len(games))
		if t.PlayAll || len(running) <= leastFinishers {
			next = len(games)
		}
		complete, err := t.stage(ctx, running, games[played:next])
		if err != nil {
			return nil, err
		}
		if !complete {
			all = slices.DeleteFunc(all, func(e *entrant) bool { return len(e.shares) < len(games) })
			break
		}
		played, running = next, stayInRace(running)
	}
	return trialsOf(generation, all, len(games)), nil
}

// raceOrder returns the training games in an order of the generation's own, so
// that no map always decides who stops. Every map comes once before any comes twice.
func (t *tuner) raceOrder(generation int) round {
	maps := slices.Clone(t.study.Split.Training)
	rand.New(rand.NewPCG(t.study.Seed, uint64(generation))).Shuffle(len(maps), func(i, j int) { maps[i], maps[j] = maps[j], maps[i] })
	return newRound(maps, 1, t.study.Seeds)
}

// stage has the entrants play some games, and reports whether all did so in time.
func (t *tuner) stage(ctx context.Context, entrants []*entrant, r round) (complete bool, err error) {
	var candidates []Values
	for _, e := range entrants {
		candidates = append(candidates, e.values)
	}
	if err := t.play(ctx, candidates, r, t.Budget-t.timeForFinal()); err != nil {
		return false, err
	}
	complete = true
	for _, e := range entrants {
		games, finished := t.outcome(e.values, r)
		for _, game := range games {
			e.shares = append(e.shares, shareOf(game.Score, t.study.Split.Best[game.Map]))
		}
		complete = complete && finished
	}
	return complete, nil
}

// stayInRace returns the entrants that play on.
func stayInRace(entrants []*entrant) (staying []*entrant) {
	ranked := slices.SortedStableFunc(slices.Values(entrants), func(a, b *entrant) int { return cmp.Compare(b.total(), a.total()) })
	for place, e := range ranked {
		if place < leastFinishers || !behind(e.shares, ranked[0].shares) {
			staying = append(staying, e)
		}
	}
	return staying
}

// behind reports whether shares are lower than the leader's by more than luck.
func behind(shares, leader []float64) bool {
	n := float64(len(shares))
	if n < firstStage {
		return false
	}
	gap, deviation := stat.MeanStdDev(floats.SubTo(make([]float64, len(shares)), leader, shares), nil)
	return gap > distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(stopConfidence)*deviation/math.Sqrt(n)
}

// trialsOf sums up a race of so many games. A stopped candidate is taken to stay
// as far from the finishers as it was on the games that it played.
func trialsOf(generation int, entrants []*entrant, games int) (trials []Trial) {
	finishers := slices.DeleteFunc(slices.Clone(entrants), func(e *entrant) bool { return len(e.shares) < games })
	usual := make([]float64, games)
	for _, e := range finishers {
		floats.AddScaled(usual, 1/float64(len(finishers)), e.shares)
	}
	for _, e := range entrants {
		trial := Trial{Generation: generation, Index: e.index, Values: e.values, Objective: stat.Mean(e.shares, nil)}
		if played := len(e.shares); played < games {
			trial.StoppedAfter = played
			trial.Objective += stat.Mean(usual, nil) - stat.Mean(usual[:played], nil)
		}
		trials = append(trials, trial)
	}
	return trials
}
