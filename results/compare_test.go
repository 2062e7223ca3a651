package results

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var trials = flag.Int("trials", 1000, "simulated comparisons for each error rate")

func TestPairedOnStudentsSleepData(t *testing.T) {
	got := Paired([]float64{1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4})
	if math.Abs(got.Low-0.7001) > 1e-4 || math.Abs(got.High-2.4599) > 1e-4 || got.Verdict() != Better {
		t.Errorf("got %+v", got)
	}
}

func TestVerdicts(t *testing.T) {
	base := oneSeed("a", 200, 300, 1000, 5000, 900000, 0, -20)
	for name, c := range map[string]struct {
		a, b *Run
		want Verdict
	}{
		"the same":         {base, base, Identical},
		"six small losses": {base, oneSeed("b", 199, 299, 999, 4999, 400000, -1, -20), Worse},
		"a huge map's luck": {
			oneSeed("a", append(slices.Repeat([]int{1000}, 12), 900000)...),
			oneSeed("b", append(slices.Repeat([]int{950}, 12), 910000)...), Worse,
		},
		"collapses amid noise": {
			oneSeed("a", slices.Repeat([]int{1000}, 48)...),
			oneSeed("b", slices.Repeat([]int{0, 1010, 990, 1020, 980, 1001}, 8)...), Worse,
		},
		"gains that a collapse outweighs": {
			oneSeed("a", slices.Repeat([]int{1000}, 61)...),
			oneSeed("b", append(slices.Repeat([]int{1001}, 60), 0)...), CantTell,
		},
		"many maps":             {oneSeed("a", slices.Repeat([]int{100}, 900)...), oneSeed("b", slices.Repeat([]int{99, 101, 101}, 300)...), Better},
		"a little everywhere":   {base, oneSeed("b", 197, 297, 997, 4997, 899997, -3, -23), Worse},
		"nothing anywhere":      {base, oneSeed("b", 0, 0, 0, 0, 0, 0, -20), Worse},
		"a tenth everywhere":    {base, oneSeed("b", 220, 330, 1100, 5500, 990000, 5, -15), Better},
		"one map only":          {base, oneSeed("b", 200, 300, 1000, 5000, 0, 0, -20), CantTell},
		"one case":              {oneSeed("a", 500), oneSeed("b", 0), CantTell},
		"seeds of one map":      {runOf("a", []int{500, 510, 505, 500, 500, 502}), runOf("b", []int{400, 420, 401, 400, 490, 499}), Worse},
		"a point on three maps": {oneSeed("a", 100, 100, 100), oneSeed("b", 101, 101, 101), CantTell},
		"a point on every seed": {runOf("a", slices.Repeat([]int{100}, 30)), runOf("b", slices.Repeat([]int{101}, 30)), CantTell},
		"three collapses":       {oneSeed("a", 100, 100, 100), oneSeed("b", 0, 0, 0), Worse},
		"one map, many seeds": {
			runOf("a", slices.Repeat([]int{500}, 30), make([]int, 30), make([]int, 30)),
			runOf("b", slices.Repeat([]int{400}, 30), make([]int, 30), make([]int, 30)), Worse,
		},
	} {
		for i, p := range Partners(c.a, c.b) {
			c.b.Cases[i].Bound = max(p.Score, c.b.Cases[i].Score)
		}
		if got := must(Compare(c.a, c.b)); got.Verdict != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestFailuresAndMissingCasesDecide(t *testing.T) {
	a := oneSeed("a", 100, 100, 100, 100, 100, 100, 100, 100, 0)
	b := oneSeed("b", 200, 200, 200, 200, 200, 200, 200, 200, 0)
	b.Cases[8].Outcome = Killed
	if c := must(Compare(a, b)); c.Verdict != Worse || c.Reason != "1 new failure" || c.FailuresA != 0 || c.FailuresB != 1 {
		t.Errorf("a new failure: got %+v", c)
	}
	a.Cases[8].Outcome = Crashed
	if c := must(Compare(a, b)); c.Verdict != Better || len(c.NewFailures) != 0 || c.FailuresA != 1 {
		t.Errorf("an old failure: got %+v", c)
	}
	b.Cases = b.Cases[:8]
	if c := must(Compare(a, b)); c.Verdict != Unfinished || c.Missing != 1 {
		t.Errorf("a missing case: got %+v", c)
	}
	if c := must(Compare(b, a)); c.Verdict != Worse {
		t.Errorf("against an unfinished run: got %+v", c)
	}
}

func TestEqualMeansGiveZero(t *testing.T) {
	steady, bold := []int{1000, 1000, 1000, 1000}, []int{500, 1500, 1500, 500}
	for _, runs := range [][2]*Run{{runOf("a", steady), runOf("b", bold)}, {oneSeed("a", steady...), oneSeed("b", bold...)}} {
		if c := must(Compare(runs[0], runs[1])); math.Abs(c.Relative.Mean) > 1e-12 {
			t.Errorf("got %+v", c.Relative)
		}
	}
	a, b := oneSeed("a", 200, 5000, 900000), oneSeed("b", 180, 4500, 810000)
	if c := must(Compare(a, b)); math.Abs(c.Relative.Mean+0.1) > 1e-12 {
		t.Errorf("a tenth less everywhere is %+v", c.Relative)
	}
}

func TestMishapsAreWeighed(t *testing.T) {
	const maps = 26
	for name, c := range map[string]struct {
		outcome  Outcome
		inA, inB []int
		replays  Replays
		want     Verdict
	}{
		"both crash at random":     {Crashed, []int{1, 2}, []int{3, 4, 5}, Replays{}, CantTell},
		"a crash that came once":   {Crashed, nil, []int{3}, Replays{Played: 1}, CantTell},
		"a crash that comes again": {Crashed, []int{1}, []int{3}, Replays{Played: 3, Failed: 3}, Worse},
		"a crash not played again": {Crashed, []int{1}, []int{1, 3}, Replays{}, Worse},
		"one death":                {Drowned, nil, []int{3}, Replays{}, CantTell},
		"seven deaths":             {Drowned, nil, []int{1, 2, 3, 4, 5, 6, 7}, Replays{}, Worse},
		"deaths on both sides":     {Crushed, []int{8, 9, 10, 11}, []int{1, 2, 3, 4, 5, 6, 7}, Replays{}, CantTell},
	} {
		a, b := oneSeed("a", make([]int, maps)...), oneSeed("b", make([]int, maps)...)
		for _, i := range c.inA {
			a.Cases[i].Outcome = c.outcome
		}
		for _, i := range c.inB {
			b.Cases[i].Outcome, b.Cases[i].Replays = c.outcome, c.replays
		}
		if got := must(Compare(a, b)); got.Verdict != c.want {
			t.Errorf("%s: got %s (%s)", name, got.Verdict, got.Reason)
		}
	}
}

func TestChanceOfSumAgainstEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weights := rapid.SliceOfN(rapid.IntRange(1, weightLevels), 1, 10).Draw(t, "weights")
		sums := []int{0}
		for _, w := range weights {
			for i, sum := range slices.Clone(sums) {
				sums = append(sums, sum-w)
				sums[i] = sum + w
			}
		}
		least, all := rapid.SampledFrom(sums).Draw(t, "least"), float64(len(sums))
		want := float64(len(slices.DeleteFunc(sums, func(sum int) bool { return sum < least }))) / all
		if got := chanceOfSum(weights, least); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

// TestEqualBotsAreSeldomCalledDifferent prints the table of docs/statistics.md.
// A name that starts with "steady" is B's scores, against an A that always has 1,000.
func TestEqualBotsAreSeldomCalledDifferent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	chance := func(p float64) float64 { return math.Floor(random.Float64() + p) }
	for _, bot := range []struct {
		name  string
		score func(m int) float64
	}{
		{"5% noise", func(m int) float64 { return float64(200*(m+1)) * (1 + random.NormFloat64()/20) }},
		{"a few huge maps", func(m int) float64 { return math.Pow(1000, 1+float64(1-min(m%8, 1))) * (1 + random.NormFloat64()/20) }},
		{"a win or nothing", func(int) float64 { return 1000 * chance(0.5) }},
		{"mostly ties", func(int) float64 { return 1000 - 300*chance(0.1) }},
		{"steady: 500 or 1,500", func(int) float64 { return 500 + 1000*chance(0.5) }},
		{"steady: 500, or 2,000 in a third", func(int) float64 { return 500 + 1500*chance(1.0/3) }},
		{"steady: log-normal", func(int) float64 { return 1000 * math.Exp(0.5*random.NormFloat64()-0.5*0.5/2) }},
		{"steady, rare: 500, or 5,500 in a tenth", func(int) float64 { return 500 + 5000*chance(0.1) }},
		{"steady, rare: 1,111, or nothing in a tenth", func(int) float64 { return 1111 * chance(0.9) }},
	} {
		var rates []string
		for _, size := range []struct{ maps, seeds int }{{1, 10}, {3, 1}, {8, 1}, {17, 3}, {46, 1}, {210, 1}} {
			if strings.Contains(bot.name, "rare") && size.maps*size.seeds < 30 {
				rates = append(rates, "-") // too often no game shows the rare score
				continue
			}
			scores := slices.Repeat([][]int{make([]int, size.seeds)}, size.maps)
			a, b := runOf("a", scores...), runOf("b", scores...)
			trials, alarms := *trials/(1+size.maps/50), 0
			for range trials {
				for i := range a.Cases {
					a.Cases[i].Score, b.Cases[i].Score = int(bot.score(i/size.seeds)), int(bot.score(i/size.seeds))
					if strings.HasPrefix(bot.name, "steady") {
						a.Cases[i].Score = 1000
					}
				}
				if verdict := must(Compare(a, b)).Verdict; verdict == Better || verdict == Worse {
					alarms++
				}
			}
			rate := float64(alarms) / float64(trials)
			if rate > 0.05 {
				t.Errorf("%s on %+v: %d false alarms in %d", bot.name, size, alarms, trials)
			}
			rates = append(rates, fmt.Sprintf("%.1f%%", 100*rate))
		}
		t.Logf("| %s | %s |", bot.name, strings.Join(rates, " | "))
	}
}

func TestComparePairsByContent(t *testing.T) {
	a, b := oneSeed("a", 10, 20, 9999), oneSeed("b", 11, 5)
	b.Cases[0].Map, b.Maps[0].Name = "renamed", "renamed"
	a.Cases[1].Outcome = Win
	b.Budget.Seconds = 2
	c := must(Compare(a, b))
	if c.TotalA != 30 || c.TotalB != 16 || len(c.LostWins) != 1 || c.LostWins[0].Map != "m1" {
		t.Errorf("got %+v", c)
	}
	for _, want := range []string{"differ in maps", "differ in budget", "too few"} {
		wantError(t, errors.New(strings.Join(c.Warnings, "; ")), want)
	}
	a.Cases = a.Cases[2:]
	_, err := Compare(a, b)
	wantError(t, err, "no map and seed in common")
}
