package hunt

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

// judged returns the case of a bot that prints this route.
func judged(m *mapset.Map, text string) results.Case {
	route, _ := sim.ParseRoute(text)
	g := sim.Play(m.Mine, route)
	return results.Case{
		Route: route.String(), Score: g.Score(), Outcome: results.Outcome(g.Outcome().String()),
		Moves: g.Steps(), Lambdas: g.Collected(), Bound: heuristic.UpperBound(m.Mine),
	}
}

func bot(answer func(m *mapset.Map, seed int) results.Case) Player {
	return func(_ context.Context, m *mapset.Map, seed int) (results.Case, error) { return answer(m, seed), nil }
}

func always(route string) Player {
	return bot(func(m *mapset.Map, _ int) results.Case { return judged(m, route) })
}

// nearby takes a lambda that is one step away, if that is safe.
func nearby(m *mapset.Map, _ int) results.Case {
	for _, route := range []string{"LA", "RA", "UA", "DA"} {
		if c := judged(m, route); c.Score > 0 && c.Outcome == "abort" {
			return c
		}
	}
	return judged(m, "A")
}

// upsetBy plays as nearby does, but for what a symbol does to the result.
func upsetBy(symbol string, upset func(*results.Case)) Player {
	return bot(func(m *mapset.Map, seed int) results.Case {
		c := nearby(m, seed)
		if sketchOf(m.Mine).has(symbol) {
			upset(&c)
		}
		return c
	})
}

func crash(c *results.Case) {
	*c = results.Case{Outcome: results.Crashed, Exit: "exit status 2", Stderr: fmt.Sprint("panic: no cell ", c.Bound)}
}

func small(t *testing.T, o Options) Options {
	o.MinSide, o.MaxSide, o.Seed, o.Mines, o.Dir = LeastSide, 12, 1, 60, t.TempDir()
	return o
}

func run(t *testing.T, o Options) Report {
	t.Helper()
	report, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// smallest returns the first finding of a kind.
func smallest(r Report, kind Kind) (Finding, bool) {
	i := slices.IndexFunc(r.Findings, func(f Finding) bool { return f.Kind == kind })
	if i < 0 {
		return Finding{}, false
	}
	return r.Findings[i], true
}

func TestEachKindIsFoundAndShrunk(t *testing.T) {
	wrong, _ := results.NewMetrics(map[string]float64{"score": 1e6})
	for _, c := range []struct {
		kind        Kind
		options     Options
		rules, says string
		mostCells   int
	}{
		{Crashed, Options{Bot: upsetBy("W", crash)}, "beards", "crashed: exit status 2: panic: no cell", 16},
		{Killed, Options{Bot: upsetBy("A", func(c *results.Case) { c.Outcome = results.Killed })}, "trampolines", "was killed", 20},
		{OverMemory, Options{Bot: upsetBy("*", func(c *results.Case) { c.Outcome = results.OverMemory })}, "rocks", "too much memory", 16},
		{NoRoute, Options{Bot: always("")}, "plain", "no route", 12},
		{WrongScore, Options{Bot: upsetBy("@", func(c *results.Case) { c.Metrics = wrong })}, "rocks horocks", "reported a score of 1000000, but its route gets 0", 12},
		{Crushed, Options{Bot: always("DDA")}, "rocks", "crushed at step", 20},
		{Drowned, Options{Bot: always("WWWWWWWWWWA")}, "water", "drowned at step", 12},
		{Overshot, Options{Bot: always("WA")}, "plain", "scored -1, but would have had 0 by stopping after 0 of its 1 steps", 12},
		{Late, Options{Bot: upsetBy("*", func(c *results.Case) { c.Seconds = 0.2 }), Late: time.Second / 10}, "rocks", "took 0.20 s", 16},
		{BehindRival, Options{Bot: always("A"), Rival: bot(nearby)}, "plain", "scored 0, where its rival gets 49", 12},
		{BehindRoute, Options{Bot: always("A")}, "plain", "scored 0, where a known route gets", 16},
		{Unsteady, Options{Seeded: true, Bot: bot(func(m *mapset.Map, seed int) results.Case {
			if seed == usualSeed {
				return nearby(m, seed)
			}
			return judged(m, "A")
		})}, "plain", "but 49 with seed 1", 12},
	} {
		t.Run(string(c.kind), func(t *testing.T) {
			t.Parallel()
			report := run(t, small(t, c.options))
			f, _ := smallest(report, c.kind)
			saved, _ := os.ReadFile(f.File)
			if strings.Join(f.Rules, " ") != c.rules || !strings.Contains(f.Sentence, c.says) || f.Width*f.Height > c.mostCells ||
				!f.Shrunk || f.Fails != steadyPlays || f.Plays != steadyPlays || string(saved) != f.Map {
				t.Errorf("got %+v", f)
			}
			if c.rules != "water" && strings.Contains(f.Map, "\n\nW") || strings.Contains(f.Map, "Growth") {
				t.Errorf("needless settings:\n%s", f.Map)
			}
		})
	}
}

func TestTwoCausesOfOneKindAreTwoFindings(t *testing.T) {
	o := small(t, Options{Bot: upsetBy("WA", crash)})
	o.Mines = 200
	var got []string
	for _, f := range run(t, o).Findings {
		if f.Kind == Crashed {
			got = append(got, strings.Join(f.Rules, " "))
		}
	}
	if fmt.Sprint(got) != "[beards trampolines]" {
		t.Errorf("got %q", got)
	}
}

func TestWhatFailsOnlySometimesSaysSoAndLuckIsNotBelieved(t *testing.T) {
	plays := 0
	o := small(t, Options{Bot: upsetBy("*", func(c *results.Case) {
		if plays++; plays%2 == 0 {
			crash(c)
		}
	})})
	if f, _ := smallest(run(t, o), Crashed); f.Fails >= f.Plays || f.Width*f.Height > 16 {
		t.Errorf("got %+v", f)
	}
	played := make(map[string]bool)
	o = small(t, Options{Late: time.Second, Bot: bot(func(m *mapset.Map, seed int) results.Case {
		c := nearby(m, seed)
		if !played[m.Hash] {
			played[m.Hash], c.Seconds = true, 2
		}
		return c
	})})
	report := run(t, o)
	if _, found := smallest(report, Late); found || report.Unconfirmed != report.Failed[Late] || report.Unconfirmed == 0 {
		t.Errorf("got %+v", report)
	}
}

func TestTheFolderLosesNothingAndGainsOnlyTheFindings(t *testing.T) {
	o := small(t, Options{Bot: always("DDRRA")})
	first := run(t, o).Findings
	if err := os.WriteFile(first[0].File, []byte("edited"), 0o666); err != nil {
		t.Fatal(err)
	}
	o.Jobs = 4
	want := make(map[string]string)
	for _, f := range slices.Concat(first, run(t, o).Findings) {
		want[f.File] = f.Map
	}
	want[first[0].File] = "edited"
	files, _ := filepath.Glob(filepath.Join(o.Dir, "*"))
	for _, file := range files {
		if text, _ := os.ReadFile(file); string(text) != want[file] {
			t.Errorf("%s has %q", file, text)
		}
	}
	if len(files) != len(want) {
		t.Errorf("%d files for %d findings", len(files), len(want))
	}
}

func TestAFindingIsSavedBeforeItIsPlayedAgain(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var plays atomic.Int64
	o := small(t, Options{})
	o.Bot = func(ctx context.Context, _ *mapset.Map, _ int) (results.Case, error) {
		if plays.Add(1) > 1 {
			if files, _ := os.ReadDir(o.Dir); len(files) != 1 {
				t.Errorf("a kill -9 would leave %v", files)
			}
			interrupt()
		}
		return results.Case{Outcome: results.Killed}, ctx.Err()
	}
	if report, err := Run(ctx, o); !errors.Is(err, context.Canceled) || len(report.Findings) != 1 || report.Findings[0].Shrunk {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestMinesAreSoundAndKeepToTheirSize(t *testing.T) {
	given, err := mapset.Resolve([]string{"generated"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	const side = 20
	s, seen := newSources(Options{MinSide: LeastSide, MaxSide: side, Maps: given}), rules(0)
	rng := rand.New(rand.NewPCG(1, 2))
	for _, from := range s.all {
		for range 25 {
			d, ok := from.draw(rng)
			if !ok {
				t.Fatal("a source drew nothing")
			}
			mine := sketchOf(d.m.Mine)
			again, ok := mine.build("again")
			if seen |= mine.rules(); !ok || again.Mine.Lambdas() != d.m.Mine.Lambdas() || max(d.m.Mine.Width(), d.m.Mine.Height()) > side {
				t.Fatalf("%s:\n%s", d.m.Name, d.m.Text)
			}
		}
	}
	if len(seen.names()) != len(ruleNames) {
		t.Errorf("the mines have only %v", seen.names())
	}
}
