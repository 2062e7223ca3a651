package waffle

import (
	"flag"
	"os"
	"testing"
)

func TestMain(m *testing.M) {
	// Property tests repeat exactly unless -rapid.seed is given.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// failer is what testing.T and rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func mustGrid(t failer, text string) Grid {
	t.Helper()
	grid, err := ParseGrid(text)
	if err != nil {
		t.Fatalf("ParseGrid(%q): %v", text, err)
	}
	return grid
}

func mustPuzzle(t failer, text string) Puzzle {
	t.Helper()
	puzzle, err := parseLine(text)
	if err != nil {
		t.Fatalf("parseLine(%q): %v", text, err)
	}
	return puzzle
}

func swapped(g Grid, swaps []Swap) Grid {
	cells := []byte(g.cells)
	for _, s := range swaps {
		cells[s[0]], cells[s[1]] = cells[s[1]], cells[s[0]]
	}
	return Grid{string(cells)}
}

// checkSolution checks that s gives p's colours and that its swaps reach it.
func checkSolution(t failer, p Puzzle, s Solution) {
	t.Helper()
	if got, err := Colour(p.tiles, s.Grid); err != nil || got != p {
		t.Fatalf("%v gives %v, %v; want %v", s.Grid, got, err, p)
	}
	if got := swapped(p.tiles, s.Swaps); got != s.Grid {
		t.Fatalf("%v: swaps %v give %v, want %v", p, s.Swaps, got, s.Grid)
	}
}
