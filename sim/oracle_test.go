package sim_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/sim"
	"github.com/lambdalifter/lifter/sim/pattern"
)

// engine is what both simulators tell about a game.
type engine interface {
	Board() string
	Score() int
	Steps() int
	Collected() int
	Outcome() sim.Outcome
}

func describe(g engine) string {
	return fmt.Sprintf("%s%v, %d steps, %d lambdas, score %d", g.Board(), g.Outcome(), g.Steps(), g.Collected(), g.Score())
}

func playBoth(m *sim.Map, text string) map[string]engine {
	route, _ := sim.ParseRoute(text)
	return map[string]engine{"sim": sim.Play(m, route), "pattern": pattern.Play(m, route)}
}

func TestMain(m *testing.M) {
	// Defaults only: the command line is parsed later, and overrides them.
	_ = flag.Set("rapid.seed", "2012")
	_ = flag.Set("rapid.checks", "1500")
	os.Exit(m.Run())
}

// forRandomGames checks a property of random mines and routes.
func forRandomGames(t *testing.T, check func(rt *rapid.T, m *sim.Map, route sim.Route)) {
	rapid.Check(t, func(rt *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 0))
		m := minetest.Random(t, rng, 10, 9)
		route := make(sim.Route, rapid.IntRange(20, 60).Draw(rt, "steps"))
		for i := range route {
			route[i] = minetest.Moves[rng.IntN(len(minetest.Moves))]
		}
		rt.Logf("%v\n%v", m, route)
		check(rt, m, route)
	})
}

func TestEnginesAgreeAfterEveryStep(t *testing.T) {
	forRandomGames(t, func(rt *rapid.T, m *sim.Map, route sim.Route) {
		fast, plain := sim.NewGame(m), pattern.NewGame(m)
		var snapshot sim.Snapshot
		for i, move := range route {
			// Detours, copies and dropped history must leave no trace.
			before, hash := describe(fast), fast.Hash()
			for _, detour := range route[i:min(i+4, len(route))] {
				fast.Step(detour)
				fast.Step(sim.Wait)
			}
			for range 2 * min(4, len(route)-i) {
				fast.Undo()
			}
			switch i % 7 {
			case 2:
				fast.Forget()
			case 4:
				fast = fast.Clone()
			case 6:
				fast.Save(&snapshot)
				fast.Step(sim.Down)
				fast.Restore(&snapshot)
			}
			if describe(fast) != before || fast.Hash() != hash {
				rt.Fatalf("undo before step %d gave\n%s\nwant\n%s", i+1, describe(fast), before)
			}

			fast.Step(move)
			plain.Step(move)
			if describe(fast) != describe(plain) {
				rt.Fatalf("step %d: sim has\n%s\npattern has\n%s", i+1, describe(fast), describe(plain))
			}
			if kept, fresh := fast.GridHashes(); kept != fresh {
				rt.Fatalf("step %d: incremental hash %x, from scratch %x", i+1, kept, fresh)
			}
		}
	})
}

func TestSimplifiedMapPlaysAlike(t *testing.T) {
	forRandomGames(t, func(rt *rapid.T, m *sim.Map, route sim.Route) {
		a, b := sim.NewGame(m), sim.NewGame(m.Simplified())
		for i, move := range route {
			a.Step(move)
			b.Step(move)
			if a.Score() != b.Score() || a.Outcome() != b.Outcome() || a.Razors() != b.Razors() {
				rt.Fatalf("step %d:\n%s\nbut simplified:\n%s", i+1, describe(a), describe(b))
			}
		}
	})
}

func TestMovesThatAreNotUsefulAreWaits(t *testing.T) {
	forRandomGames(t, func(rt *rapid.T, m *sim.Map, route sim.Route) {
		g := sim.NewGame(m)
		for _, move := range route {
			if g.Outcome() != sim.Playing {
				return
			}
			useful := g.Useful(move)
			g.Step(sim.Wait)
			waited := g.Board()
			g.Undo()
			g.Step(move)
			// A shaved beard may grow back at once, which looks like a wait.
			if same := g.Board() == waited; useful == same && (!useful || move != sim.Shave) {
				rt.Fatalf("Useful(%c) = %v, giving\n%s", move, useful, g.Board())
			}
		}
	})
}

func TestValidatorRecords(t *testing.T) {
	text, err := os.ReadFile(testenv.Shared(t, "lifter", "validator.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	if len(lines) != 110 {
		t.Fatalf("%d records, want 110", len(lines))
	}
	trampolines, targets, padding := regexp.MustCompile(`[A-I]`), regexp.MustCompile(`[1-9]`), regexp.MustCompile(` +\n`)
	for i, line := range lines {
		var record struct {
			Map, Route, Result string
			Score              int
			Board              []string
		}
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		want := fmt.Sprintln(strings.Join(record.Board, "\n")+"\n", record.Result, record.Score)
		for name, g := range playBoth(minetest.Shared(t, "sample/"+record.Map), record.Route) {
			board := targets.ReplaceAllString(trampolines.ReplaceAllString(g.Board(), "T"), "t")
			result := g.Outcome().String()
			if g.Outcome().Dead() {
				result = "dead"
			}
			if got := fmt.Sprintln(padding.ReplaceAllString(board, "\n"), result, g.Score()); got != want {
				t.Errorf("record %d, %s engine:\n%swant\n%s", i+1, name, got, want)
			}
		}
	}
}
