package maps_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/sim"
)

// rule says whether a step, from one game to the next, is allowed.
type rule func(before, after *sim.Game, move sim.Move) bool

func anything(_, _ *sim.Game, _ sim.Move) bool { return true }

// winnable tries every route that keeps to the rule, breadth first.
func winnable(m *sim.Map, allowed rule) bool {
	seen := make(map[uint64]bool)
	for queue := []*sim.Game{sim.NewGame(m)}; len(queue) > 0; queue = queue[1:] {
		for _, move := range []sim.Move{sim.Left, sim.Right, sim.Up, sim.Down, sim.Wait, sim.Shave} {
			next := queue[0].Clone()
			next.Step(move)
			switch {
			case !allowed(queue[0], next, move):
			case next.Outcome() == sim.Win:
				return true
			case next.Outcome() == sim.Playing && !seen[next.Hash()]:
				seen[next.Hash()] = true
				next.Forget()
				queue = append(queue, next)
			}
		}
		queue[0] = nil
	}
	return false
}

// opening forces the first moves.
func opening(moves string) rule {
	return func(before, _ *sim.Game, move sim.Move) bool {
		return before.Steps() >= len(moves) || move == sim.Move(moves[before.Steps()])
	}
}

func TestPuzzlesNeedTheirTrick(t *testing.T) {
	for _, puzzle := range []struct {
		name   string
		losing rule
	}{
		{"wait", func(before, after *sim.Game, _ sim.Move) bool { return before.Robot() != after.Robot() }},
		{"push", func(before, after *sim.Game, _ sim.Move) bool {
			return before.Collected() > 0 || !before.At(after.Robot()).IsRock()
		}},
		{"outrun", opening("W")},
		{"dive", func(_, after *sim.Game, _ sim.Move) bool { return after.Air() > 0 }},
		{"beard", func(_, _ *sim.Game, move sim.Move) bool { return move != sim.Shave }},
		{"trap-lift", opening("RRRRR")},
		{"trap-bury", opening("RRRRR")},
		{"trap-tide", opening("LLLLLL")},
		{"horocks", func(before, after *sim.Game, _ sim.Move) bool { return !before.At(after.Robot()).IsRock() }},
	} {
		t.Run(puzzle.name, func(t *testing.T) {
			files := maps.EmbeddedIn("embedded")
			m := parse(t, files[slices.IndexFunc(files, func(f maps.File) bool { return f.Name == puzzle.name })])
			if !winnable(m, anything) {
				t.Error("cannot be won")
			}
			if winnable(m, puzzle.losing) {
				t.Error("can be won without its trick")
			}
		})
	}
}

// The file has a line for each puzzle, with its name and a route.
func TestEveryPuzzleCanBeWon(t *testing.T) {
	data, err := os.ReadFile("testdata/wins.txt")
	if err != nil {
		t.Fatal(err)
	}
	words, files := strings.Fields(string(data)), filesIn(t, "puzzles")
	if len(files) != 12 || len(words) != 2*len(files) {
		t.Fatalf("%d puzzles, and %d words of routes", len(files), len(words))
	}
	for i, file := range files {
		if outcome := sim.Play(parse(t, file), sim.Route(words[2*i+1])).Outcome(); words[2*i] != file.Name || outcome != sim.Win {
			t.Errorf("%s: the route of %s ends in %v", file.Name, words[2*i], outcome)
		}
	}
}
