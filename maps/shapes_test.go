package maps_test

import (
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

func draw(t *testing.T, r maps.Recipe) (maps.Mine, *sim.Map) {
	t.Helper()
	mine, err := r.Draw()
	if err != nil {
		t.Fatal(err)
	}
	return mine, parse(t, mine.File)
}

func TestKnownRoutesWinOrStopAlive(t *testing.T) {
	for family, wins := range map[maps.Family]bool{maps.Rooms: true, maps.Islands: true, maps.Dives: true, maps.Vaults: false, maps.Sparse: false} {
		for _, size := range [][2]int{{5, 5}, {5, 40}, {40, 5}, {9, 7}, {18, 12}, {33, 47}, {130, 80}} {
			for seed := range uint64(25) {
				mine, m := draw(t, maps.Recipe{Family: family, Width: size[0], Height: size[1], Seed: seed})
				g := sim.Play(m, mine.Route)
				if g.Score() != mine.Score || g.Outcome().Dead() || wins && g.Outcome() != sim.Win || family != maps.Sparse && g.Score() <= 0 {
					t.Fatalf("%s: the route ends in %v with %d, not %d", mine.Name, g.Outcome(), g.Score(), mine.Score)
				}
			}
		}
	}
}

func TestTheRouteOfASparseMazeIsTheOptimum(t *testing.T) {
	wins := 0
	for seed := range uint64(30) {
		mine, m := draw(t, maps.Recipe{Family: maps.Sparse, Width: 25, Height: 15, Seed: seed})
		if best := heuristic.UpperBound(m); mine.Score != best {
			t.Fatalf("the route scores %d, and the bound is %d on\n%s", mine.Score, best, mine.Text)
		}
		if sim.Play(m, mine.Route).Outcome() == sim.Win {
			wins++
		}
	}
	if wins == 0 || wins == 30 {
		t.Errorf("%d of the routes win", wins)
	}
}

func TestTheShapesHaveTheirTraps(t *testing.T) {
	recipe := func(family maps.Family) maps.Recipe {
		return maps.Recipe{Family: family, Width: 120, Height: 60, Seed: 3}
	}
	if mine, m := draw(t, recipe(maps.Vaults)); 2*m.Settings().Razors > strings.Count(mine.Text, "W") {
		t.Errorf("%d razors open most vaults", m.Settings().Razors)
	}
	if mine, m := draw(t, recipe(maps.Dives)); 5*m.Settings().Waterproof > len(mine.Route) || m.Settings().Water < 55 {
		t.Errorf("a route of %d steps needs few dives with %+v", len(mine.Route), m.Settings())
	}
	if mine, _ := draw(t, recipe(maps.Islands)); strings.Count(mine.Text, "targets") != 9 || strings.Contains(mine.Text, "7") {
		t.Errorf("no jump skips ahead in\n%s", mine.Text)
	}
}

func TestTheBenchKnowsTheScoreOfAKnownRoute(t *testing.T) {
	records := maps.Records()
	for _, name := range append(maps.NamesIn("shapes"), "winnable-100x100-1", "dives-40x20-9") {
		recipe, _ := maps.ParseRecipe(name)
		mine, m := draw(t, recipe)
		hash := results.HashMap(m.String())
		if score, ok := maps.KnownScore(name, hash); score != mine.Score || ok != (mine.Route != nil) {
			t.Errorf("known.txt should have the line: %s %d %s", name, mine.Score, hash)
		}
		if _, ok := maps.KnownScore(name, results.HashMap("edited")); ok {
			t.Errorf("%s: the score holds for another content", name)
		}
		if name != "dives-40x20-9" && records[hash] != mine.Score {
			t.Errorf("%s: the record is %d, want %d", name, records[hash], mine.Score)
		}
	}
}

func TestAScatterHasTheMakeUpGiven(t *testing.T) {
	makeUp, err := maps.ParseMakeUp("Rock=20%, lambda = 2.5,trampolines=3,flooding=8,growth=0")
	if err != nil {
		t.Fatal(err)
	}
	mine, m := draw(t, maps.Recipe{Family: maps.Scatter, Width: 202, Height: 202, Seed: 1, MakeUp: makeUp})
	rocks := strings.Count(mine.Text, "*")
	if rocks < 7700 || rocks > 8300 || m.Lambdas() < 900 || m.Lambdas() > 1100 || strings.Count(mine.Text, "targets") != 3 ||
		m.Settings() != (sim.Settings{Flooding: 8, Waterproof: 10}) {
		t.Errorf("%d rocks, %d lambdas and %+v", rocks, m.Lambdas(), m.Settings())
	}
	if _, err := (maps.Recipe{Family: maps.Rocky, Width: 9, Height: 9, MakeUp: makeUp}).Draw(); err == nil {
		t.Error("another family took a make-up")
	}
}

func FuzzMakeUp(f *testing.F) {
	for text, want := range map[string]string{
		"lava=1": "names no part", "rock": "give a share", "rock=NaN": "give a share", "rock=0.01": "give a share", "rock=60,wall=41": "more than 100%",
		"water=1.5": "whole number", "water=-1": "from 0 to", "trampolines=10": "at most 9",
	} {
		if _, err := maps.ParseMakeUp(text); err == nil || !strings.Contains(err.Error(), want) {
			f.Errorf("%s: got %v", text, err)
		}
		f.Add(text)
	}
	f.Add("wall=100,trampolines=9,water=1000000000")
	f.Fuzz(func(t *testing.T, text string) {
		if makeUp, err := maps.ParseMakeUp(text); err == nil {
			draw(t, maps.Recipe{Family: maps.Scatter, Width: 5, Height: 6, MakeUp: makeUp})
		}
	})
}
