package waffle

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const (
	example         = "fboueg.i.ulsoomg.e.loemna/gwwggw.w.wgygyyw.y.wgyywg"
	exampleSolution = "fugueo.l.nloosei.b.momega"
)

var builtIn = NewDictionary()

// randomGrid draws a grid from the first few letters of the alphabet.
func randomGrid(t *rapid.T, s *shape, letters int) Grid {
	cells := []byte(strings.Repeat(".", s.size*s.size))
	for cell := range s.tiles.all() {
		cells[cell] = letter(rapid.IntRange(0, letters-1).Draw(t, "letter")).char()
	}
	return Grid{string(cells)}
}

// scramble shuffles the tiles on up to most cells.
func scramble(t *rapid.T, g Grid, most int) Grid {
	from := rapid.Permutation(slices.Collect(g.shape().tiles.all())).Draw(t, "cells")
	from = from[:min(most, len(from))]
	cells := []byte(g.cells)
	for i, to := range rapid.Permutation(from).Draw(t, "order") {
		cells[to] = g.cells[from[i]]
	}
	return Grid{string(cells)}
}

func TestColour(t *testing.T) {
	tests := []struct{ name, tiles, solution, want string }{
		{"a count is used up left to right",
			"xaabc d.e.f ghijk l.m.n opqrs", "axbca d.e.f ghijk l.m.n opqrs", "yyyyyg.g.ggggggg.g.gggggg"},
		{"a repeated letter is yellow only once",
			"xaayc d.e.f ghijk l.m.n opqrs", "axyrc d.e.f ghijk l.m.n opqas", "yywygg.g.ggggggg.g.ggggwg"},
		{"a crossing tile uses up a count in both words",
			"aaxbc a.e.f ghijk l.m.n opqyz", "yxabc z.e.f ahijk l.m.n opqga", "ywyggw.g.gwggggg.g.ggggww"},
	}
	for _, test := range tests {
		got, err := Colour(mustGrid(t, test.tiles), mustGrid(t, test.solution))
		if err != nil || got.Colours() != test.want {
			t.Errorf("%s: got %s, %v; want %s", test.name, got.Colours(), err, test.want)
		}
	}
}

func TestZeroValues(t *testing.T) {
	if _, err := Colour(Grid{}, Grid{}); err == nil {
		t.Error("coloured an empty grid")
	}
	if builtIn.Solve(Puzzle{}).Solutions != nil || builtIn.Explain(Puzzle{}) != nil {
		t.Error("solved an empty puzzle")
	}
}

func TestCluesAcceptExactlyTheGridsWithTheSameColours(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		solution := randomGrid(t, rapid.SampledFrom([]*shape{daily, deluxe}).Draw(t, "shape"), 5)
		tiles := scramble(t, solution, maxCells)
		puzzle := Puzzle{tiles, colours(tiles, solution)}
		clues := newClues(puzzle)
		for _, grid := range []Grid{solution, scramble(t, solution, 2), scramble(t, solution, 4)} {
			o := clues.start
			clues.narrow(&o)
			for cell := range grid.shape().tiles.all() {
				o.settle(only(cell), grid.letter(cell))
			}
			if got, want := clues.narrow(&o), colours(tiles, grid) == puzzle.colours; got != want {
				t.Fatalf("%v: %v accepted = %v, want %v", puzzle, grid, got, want)
			}
		}
	})
}

// fewestSwaps tries every swap that puts the first wrong cell right.
func fewestSwaps(tiles, solution Grid) int {
	best := 0
	for cell := range len(tiles.cells) {
		if tiles.cells[cell] == solution.cells[cell] {
			continue
		}
		best = maxCells
		for other := cell + 1; other < len(tiles.cells); other++ {
			if tiles.cells[other] == solution.cells[cell] && tiles.cells[other] != solution.cells[other] {
				best = min(best, 1+fewestSwaps(swapped(tiles, []Swap{{cell, other}}), solution))
			}
		}
		break
	}
	return best
}

func TestSwapsAreShortest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		solution := randomGrid(t, daily, rapid.IntRange(4, 12).Draw(t, "letters"))
		tiles := scramble(t, solution, 15)
		swaps := shortestSwaps(tiles, solution)
		if want := fewestSwaps(tiles, solution); len(swaps) != want || swapped(tiles, swaps) != solution {
			t.Fatalf("%v to %v: got %v, want %d swaps", tiles, solution, swaps, want)
		}
	})
}

func TestSwapsSortAFullyShuffledDeluxe(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		solution := randomGrid(t, deluxe, rapid.IntRange(2, alphabet).Draw(t, "letters"))
		tiles := scramble(t, solution, maxCells)
		swaps, back := shortestSwaps(tiles, solution), shortestSwaps(solution, tiles)
		if swapped(tiles, swaps) != solution || len(swaps) != len(back) {
			t.Fatalf("%v to %v: %v, and back %v", tiles, solution, swaps, back)
		}
	})
}

func TestAGridOfKnownWordsIsAlwaysFound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		solution := randomGrid(t, daily, alphabet)
		tiles := scramble(t, solution, rapid.IntRange(0, 21).Draw(t, "moved"))
		puzzle := Puzzle{tiles, colours(tiles, solution)}
		dictionary := NewDictionary(strings.Join(solution.Words(), "\n"))
		found := dictionary.Solve(puzzle).Solutions
		for _, s := range found {
			if checkSolution(t, puzzle, s); s.Guesses != nil {
				t.Fatalf("%v: guessed %v although known words fit", puzzle, s.Guesses)
			}
		}
		if !slices.ContainsFunc(found, func(s Solution) bool { return s.Grid == solution }) {
			t.Fatalf("%v: %v is not among %v", puzzle, solution, found)
		}
		for _, stage := range dictionary.Explain(puzzle) {
			for cell := range daily.tiles.all() {
				if !strings.Contains(stage.Letters[cell], solution.cells[cell:cell+1]) {
					t.Fatalf("%v: stage %s lost the letter of cell %d", puzzle, stage.Name, cell)
				}
			}
		}
	})
}

func TestUnknownWordsAreGuessedAndMarked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		solution := randomGrid(t, daily, alphabet)
		tiles := scramble(t, solution, 10)
		puzzle := Puzzle{tiles, colours(tiles, solution)}
		found := builtIn.Solve(puzzle).Solutions
		if len(found) == 0 {
			t.Fatalf("%v: no solution, but %v fits", puzzle, solution)
		}
		for _, s := range found {
			checkSolution(t, puzzle, s)
			unknown := slices.DeleteFunc(s.Grid.Words(), func(text string) bool {
				_, known := builtIn.lexicons[dailySize]().known[spell(text)]
				return known
			})
			if !slices.Equal(s.Guesses, unknown) {
				t.Fatalf("%v: marked %v, want %v", s.Grid, s.Guesses, unknown)
			}
		}
	})
}

func TestAGameIsSolvedAfterEverySwap(t *testing.T) {
	solution := mustGrid(t, exampleSolution)
	start := mustPuzzle(t, example).tiles
	swaps := shortestSwaps(start, solution)
	for played := range len(swaps) + 1 {
		tiles := swapped(start, swaps[:played])
		best := builtIn.Solve(Puzzle{tiles, colours(tiles, solution)}).Solutions[0]
		if best.Grid != solution || len(best.Swaps) != 10-played {
			t.Errorf("after %d swaps: got %v in %d", played, best.Grid, len(best.Swaps))
		}
	}
}

func TestImpossibleColoursHaveNoSolution(t *testing.T) {
	for _, colours := range []string{"gwgggg.g.ggggggg.g.gggggg", "gwgwgg.g.ggggggg.g.gggggg"} {
		if got := builtIn.Solve(mustPuzzle(t, "abcde f.g.h ijklm n.o.p qrstu/"+colours)); got.Solutions != nil || got.Partial {
			t.Errorf("%s: got %+v, want proof of no solution", colours, got)
		}
	}
}

func TestListedWords(t *testing.T) {
	got := listedWords(5, []string{"apple\r\n BERRY \r\nÉCLAT,caf\u00e9s;Paris\tdon't x-ray 12345 toolong\n", "Apple"})
	want := map[spelling]cost{
		spell("apple"): listedCost, spell("berry"): listedCost, spell("eclat"): listedCost,
		spell("cafes"): listedCost, spell("paris"): properNounCost,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzWordList(f *testing.F) {
	f.Add("apple\r\nÉCLAT,Paris\xff")
	f.Fuzz(func(t *testing.T, list string) {
		if words := len(listedWords(5, []string{list})) + len(listedWords(7, []string{list})); Usable(list) != (words > 0) {
			t.Errorf("Usable = %v with %d words", Usable(list), words)
		}
	})
}
