package waffle

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

const largeList = "/usr/share/dict/american-english-large"

type official struct {
	puzzle   Puzzle
	solution Grid
	swaps    int
}

func readOfficial(t testing.TB, set string) []official {
	t.Helper()
	data, err := os.ReadFile(testenv.Shared(t, "waffle", set+".tsv"))
	if err != nil {
		t.Fatal(err)
	}
	var games []official
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		swaps, err := strconv.Atoi(fields[3])
		if err != nil {
			t.Fatal(err)
		}
		games = append(games, official{mustPuzzle(t, fields[1]), mustGrid(t, fields[2]), swaps})
	}
	return games
}

// addedLists returns the word lists that go by a name in the targets.
func addedLists(t testing.TB, name string) []string {
	t.Helper()
	if name == "none" {
		return nil
	}
	data, err := os.ReadFile(largeList)
	if err != nil {
		testenv.Missing(t, "Debian's wamerican-large, "+largeList)
	}
	return []string{string(data)}
}

var targets = []struct {
	set, words string
	percent    float64
}{
	{"daily", "none", 97},
	{"deluxe", "none", 93},
	{"daily", "large", 99.5},
	{"deluxe", "large", 100},
}

func TestOfficialColoursAndSwaps(t *testing.T) {
	for _, game := range append(readOfficial(t, "daily"), readOfficial(t, "deluxe")...) {
		if got, err := Colour(game.puzzle.tiles, game.solution); err != nil || got != game.puzzle {
			t.Errorf("Colour = %v, %v; want %v", got, err, game.puzzle)
		}
		if got := len(shortestSwaps(game.puzzle.tiles, game.solution)); got != game.swaps {
			t.Errorf("%v takes %d swaps, want %d", game.puzzle, got, game.swaps)
		}
	}
}

func TestAccuracy(t *testing.T) {
	if testing.Short() {
		t.Skip("solves every official puzzle twice")
	}
	for _, target := range targets {
		t.Run(target.set+"/"+target.words, func(t *testing.T) {
			games := readOfficial(t, target.set)
			dictionary := NewDictionary(addedLists(t, target.words)...)
			right := 0
			for _, game := range games {
				found := dictionary.Solve(game.puzzle).Solutions
				for _, solution := range found {
					checkSolution(t, game.puzzle, solution)
				}
				if len(found) > 0 && found[0].Grid == game.solution {
					right++
				}
			}
			percent := 100 * float64(right) / float64(len(games))
			t.Logf("right on %d of %d (%.1f%%)", right, len(games), percent)
			if percent < target.percent {
				t.Errorf("want at least %v%%", target.percent)
			}
		})
	}
}

// BenchmarkBatch times whole batches, the building of the dictionary included.
func BenchmarkBatch(b *testing.B) {
	for _, target := range targets {
		b.Run(target.set+"/"+target.words, func(b *testing.B) {
			games, lists := readOfficial(b, target.set), addedLists(b, target.words)
			for b.Loop() {
				dictionary := NewDictionary(lists...)
				for _, game := range games {
					dictionary.Solve(game.puzzle)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(games)), "ms/puzzle")
		})
	}
}
