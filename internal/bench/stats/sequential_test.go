package stats

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/results"
)

var trials = flag.Int("trials", 15, "simulated tests for each error rate")

var design = Design{Alpha: 0.05, Beta: 0.05, Margin: 0.02}

// game returns the scores of A and B on a map, with a new seed at each call.
type game func(m int) (a, b float64)

// playOut looks after every round, until the verdict is final or mostPairs are played.
// A map's bound is room times its worth.
func playOut(maps, mostPairs, room int, play game) (decision Decision, pairs int) {
	planned := runOf("a", slices.Repeat([][]int{{0}}, maps)...)
	a, b := new(results.Run), new(results.Run)
	for seed := 1; !decision.Final && len(a.Cases) < mostPairs; seed++ {
		for m, c := range planned.Cases {
			scoreA, scoreB := play(m)
			c.Seed, c.Bound = seed, room*int(math.Pow(1000, math.Round(math.Log10(max(scoreA, 1000))/3)))
			a.Cases, b.Cases = append(a.Cases, scored(c, scoreA)), append(b.Cases, scored(c, scoreB))
		}
		decision = design.Decide(must(results.Compare(a, b)), len(a.Cases) >= mostPairs)
	}
	return decision, len(a.Cases)
}

// crash stands for a score in a game that the bot did not finish.
const crash = -1e9

func scored(c results.Case, score float64) results.Case {
	if c.Score = int(math.Round(score)); score == crash {
		c.Score, c.Outcome = 0, results.Crashed
	}
	return c
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// dice makes the scores of simulated bots.
type dice struct{ *rand.Rand }

func (d dice) noisy(score float64) float64 { return score * (1 + 0.05*d.NormFloat64()) }

func (d dice) either(chance, rare, usual float64) float64 {
	if d.Float64() < chance {
		return rare
	}
	return usual
}

// worth makes every eighth map a thousand times as rich as the others.
func worth(m int) float64 {
	if m%8 == 0 {
		return 1e6
	}
	return 1000
}

// fixed returns bots that ignore the seed, and repeat their first game on each map.
func fixed(first game) game {
	var scores [][2]float64
	return func(m int) (a, b float64) {
		if m == len(scores) {
			a, b = first(m)
			scores = append(scores, [2]float64{a, b})
		}
		return scores[m][0], scores[m][1]
	}
}

// TestErrorRates prints the table of docs/statistics.md.
func TestErrorRates(t *testing.T) {
	testenv.SkipIfShort(t)
	const mostPairs = 340
	d := dice{rand.New(rand.NewPCG(1, 2))}
	different := []results.Verdict{results.Better, results.Worse}
	same := []results.Verdict{Equivalent, results.Identical, results.Better}
	for _, c := range []struct {
		name         string
		maps         int
		wrong        []results.Verdict
		play         game
		ignoresSeeds bool
	}{
		{"Equal, 5% noise, three huge maps", 17, different, func(m int) (a, b float64) { return d.noisy(worth(m)), d.noisy(worth(m)) }, false},
		{"Equal, a win or nothing, three maps", 3, different, func(int) (a, b float64) { return d.either(0.5, 0, 1000), d.either(0.5, 0, 1000) }, false},
		{"Equal, mostly ties", 17, different, func(int) (a, b float64) { return d.either(0.1, 700, 1000), d.either(0.1, 700, 1000) }, false},
		{"Equal but for luck on each map, seeds ignored", 17, different, func(m int) (a, b float64) { return d.noisy(worth(m)), d.noisy(worth(m)) }, true},
		{"Each 10% better on half of the maps", 16, different, func(m int) (a, b float64) {
			return d.noisy(1000 - 100*float64(m%2)), d.noisy(900 + 100*float64(m%2))
		}, false},
		{"Always 1,000 against 500 or 1,500", 17, different, func(int) (a, b float64) { return 1000, d.either(0.5, 500, 1500) }, false},
		{"The same on one map", 1, different, func(int) (a, b float64) { return 1000, d.either(0.5, 500, 1500) }, false},
		{"Always 1,000 against 500, or 5,500 in a tenth of the games", 17, different, func(int) (a, b float64) { return 1000, d.either(0.1, 5500, 500) }, false},
		{"Always 1,000 against 1,111, or nothing in a tenth, one map", 1, different, func(int) (a, b float64) { return 1000, d.either(0.1, 0, 1111) }, false},
		{"Always 950 against 1,000, or nothing in a twentieth", 17, different, func(int) (a, b float64) { return 950, d.either(0.05, 0, 1000) }, false},
		{"5% noise against a log-normal with the same mean", 17, different, func(int) (a, b float64) {
			return d.noisy(1000), 1000 * math.Exp(0.7*d.NormFloat64()-0.7*0.7/2)
		}, false},
		{"Equal, and each crashes in a twentieth of its games, one map", 1, different, func(int) (a, b float64) { return d.either(0.05, crash, 1000), d.either(0.05, crash, 1000) }, false},
		{"Equal, and each crashes in a fifth of its games", 17, different, func(int) (a, b float64) { return d.either(0.2, crash, 1000), d.either(0.2, crash, 1000) }, false},
		{"B 2% worse, 5% noise, three huge maps", 17, same, func(m int) (a, b float64) { return d.noisy(worth(m)), d.noisy(0.98 * worth(m)) }, false},
		{"B scores nothing in 2% of its games, and ties otherwise", 17, same, func(int) (a, b float64) { return 1000, d.either(0.02, 0, 1000) }, false},
	} {
		wrong, final := 0, 0
		var lengths []float64
		for range *trials {
			play := c.play
			if c.ignoresSeeds {
				play = fixed(play)
			}
			decision, pairs := playOut(c.maps, mostPairs, 12, play)
			lengths = append(lengths, float64(pairs))
			if decision.Final {
				final++
			}
			if decision.Final && slices.Contains(c.wrong, decision.Verdict) {
				wrong++
			}
		}
		n := float64(*trials)
		if samplingError := math.Sqrt(0.05 * 0.95 / n); float64(wrong)/n > 0.05+2*samplingError {
			t.Errorf("%s: %d wrong verdicts in %d", c.name, wrong, *trials)
		}
		t.Logf("| %s | %.1f%% | %.0f%% | %.0f |", c.name, 100*float64(wrong)/n, 100*float64(final)/n, stat.Mean(lengths, nil))
	}
}

// The fixed design is the shortest t test with the same error rates at the margin,
// for a noise that it is told beforehand.
func TestAClearDifferenceStopsEarly(t *testing.T) {
	const maps, noise = 17, 0.05 * math.Sqrt2 // of a difference of two games
	z := distuv.UnitNormal.Quantile(1-design.Alpha/2) + distuv.UnitNormal.Quantile(1-design.Beta)
	fixedPairs := math.Ceil(z * z * noise * noise / (design.Margin * design.Margin))
	d := dice{rand.New(rand.NewPCG(3, 4))}
	var lengths []float64
	for range *trials {
		decision, pairs := playOut(maps, 10*int(fixedPairs), 2, func(m int) (a, b float64) { return d.noisy(worth(m)), d.noisy(0.9 * worth(m)) })
		if decision.Verdict != results.Worse {
			t.Fatalf("got %+v", decision)
		}
		lengths = append(lengths, float64(pairs))
	}
	mean := stat.Mean(lengths, nil)
	t.Logf("%.1f pairs on average and %.0f at most, against %.0f", mean, slices.Max(lengths), fixedPairs)
	if mean >= fixedPairs/2 {
		t.Error("that is not under half")
	}
}

func TestBotsThatIgnoreSeeds(t *testing.T) {
	for name, c := range map[string]struct {
		maps  int
		loss  func(m int) float64
		want  results.Verdict
		pairs int
	}{
		"a point everywhere":     {17, func(int) float64 { return 1 }, results.Worse, 68},
		"a point on three maps":  {3, func(int) float64 { return -1 }, Equivalent, 153},
		"few maps":               {3, func(int) float64 { return 500 }, results.Worse, 66},
		"one map":                {1, func(int) float64 { return -500 }, results.Better, 64},
		"no change":              {17, func(int) float64 { return 0 }, results.Identical, 170},
		"one map of many":        {17, func(m int) float64 { return 1000 * float64(1-min(m, 1)) }, results.Worse, 68},
		"a crash on one of many": {17, func(m int) float64 { return (1000 - crash) * float64(1-min(m, 1)) }, results.Worse, 34},
	} {
		decision, pairs := playOut(c.maps, 1000, 1, func(m int) (a, b float64) { return 1000, 1000 - c.loss(m) })
		if !decision.Final || decision.Verdict != c.want || pairs != c.pairs {
			t.Errorf("%s: got %+v after %d pairs", name, decision, pairs)
		}
	}
}

func TestASteadyLossOnOneMapCountsWhenSeedsMatter(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(5, 6))}
	decision, _ := playOut(17, 2000, 2, func(m int) (a, b float64) {
		if m == 0 {
			return 1000, 0
		}
		return d.noisy(1000), d.noisy(1000)
	})
	if decision.Verdict != results.Worse {
		t.Errorf("got %+v", decision)
	}
}

func TestTwiceTheScoreIsBetterHoweverItVaries(t *testing.T) {
	games := 0
	decision, _ := playOut(1, 1000, 2, func(int) (a, b float64) {
		games++
		return 245, []float64{49, 1479, 49}[games%3]
	})
	if decision.Verdict != results.Better || decision.Relative < 0.5 {
		t.Errorf("got %+v", decision)
	}
}

func TestAnUndecidedTestShowsNoSmallP(t *testing.T) {
	c := must(results.Compare(runOf("a", []int{200, 200, 200, 200}), runOf("b", []int{50, 50, 50, 50})))
	if d := (Design{Alpha: 0.05, Beta: 0.05, Margin: 0.02}).Decide(c, false); d.Verdict != results.CantTell || d.Reason != "no score has yet varied with the seed" {
		t.Errorf("%+v", d)
	}
}
