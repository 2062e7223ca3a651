package bingo

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

func describe(wins ...*Win) string {
	var parts []string
	for _, w := range wins {
		if w == nil {
			parts = append(parts, "none")
		} else {
			parts = append(parts, fmt.Sprint(*w))
		}
	}
	return strings.Join(parts, " ")
}

// agreed returns the outcome of a game, after checking that all three methods
// give it, and however the text is cut up as it arrives.
func agreed(t interface{ Fatalf(string, ...any) }, text string) (Outcome, error) {
	solved, solveErr := Solve("in", iotest.OneByteReader(strings.NewReader(text)))
	ranked, err := Rank("in", strings.NewReader(text))
	played, playErr := Play("in", strings.NewReader(text), func(Step) {})
	if fmt.Sprint(solveErr) != fmt.Sprint(err) || fmt.Sprint(playErr) != fmt.Sprint(err) {
		t.Fatalf("errors differ: %v; %v; %v", solveErr, err, playErr)
	}
	if got, want := fmt.Sprint(ranked.Ranking), fmt.Sprint(played.Ranking); got != want {
		t.Fatalf("Rank gives %s, Play %s", got, want)
	}
	if got, want := describe(solved.First, solved.Last), describe(played.First, played.Last); got != want {
		t.Fatalf("Solve gives %s, Play %s", got, want)
	}
	return ranked, err
}

func TestGames(t *testing.T) {
	const huge = "18446744073709551617" // 2⁶⁴ + 1
	tests := []struct{ name, game, want string }{
		{"row, then column", "1,2,5,7\n\n1 2\n3 4\n\n5 6\n7 8\n", "{1 2 2 14} {2 4 7 98}"},
		{"diagonal", "1,4\n\n1 2\n3 4\n", "none none"},
		{"zero score", "1,0\n\n1 0\n3 4\n", "{1 2 0 0} {1 2 0 0}"},
		{"repeated draw", "1,1,2,1\n\n1 2\n3 4\n", "{1 3 2 14} {1 3 2 14}"},
		{"number twice on a board", "1,2\n\n1 2\n2 4\n", "{1 2 2 8} {1 2 2 8}"},
		{"tie, and a board that never wins", "1,2\n\n1 2\n3 4\n\n2 5\n1 6\n\n7 8\n9 1\n", "{1 2 2 14} {2 2 2 22}"},
		{"one cell", "7\n\n7", "{1 1 7 0} {1 1 7 0}"},
		{"no wrap to 1", "1,2\n\n" + huge + " 2\n3 4\n", "none none"},
		{"huge score", "1," + huge + "\n\n1 " + huge + "\n" + huge + "0 0\n",
			"{1 2 " + huge + " 3402823669209384635002680955791873146890} {1 2 " + huge + " 3402823669209384635002680955791873146890}"},
		{"leading zeros", "000000000000000000000001,02\n\n1 2\n3 4", "{1 2 2 14} {1 2 2 14}"},
		{"untidy", "\r\n 1, 2 ,\r\n1\t2 \r3\u00a04\r\n \r\n\r\n", "{1 2 2 14} {1 2 2 14}"},
	}
	for _, test := range tests {
		outcome, err := agreed(t, test.game)
		if got := describe(outcome.First, outcome.Last); err != nil || got != test.want {
			t.Errorf("%s: got %s, %v; want %s", test.name, got, err, test.want)
		}
	}
}

func TestBadGames(t *testing.T) {
	for game, want := range map[string]string{
		" \n":                                   "in:1: the game is empty",
		"1,2\n":                                 "in:1: no boards follow",
		"1 2\n3 4\n":                            "in:1: no comma after draw 1",
		"1,,2\n\n1":                             "in:1: draw 2 is missing",
		"1,-2\n\n1":                             `in:1: "-2" is not a non-negative whole number`,
		"1\r\n\r\n1 2\r\n3 4.5":                 `in:4: "4.5" is not`,
		"1,\n2,3\n\n1":                          "in:2: a comma in a board",
		"1\n\n1 2\n3\n":                         "in:4: this row has a length of 1",
		"1\n\n1 2\n3 4\n5 6\n":                  "in:5: board 1 has more rows",
		"1\n\n1 2\n3 4\n\n5 6\n":                "in:6: board 2 is 1 × 2",
		"1\n" + strings.Repeat("1 ", maxSide+1): "in:2: this row has 4097 numbers, more than the limit of 4096",
		strings.Repeat("9", 10_001):             "in:1: a number is longer than the limit",
	} {
		if _, err := agreed(t, game); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", game, err, want)
		}
	}
}

func TestLongLine(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 16 MiB")
	}
	_, err := Solve("in", strings.NewReader("1\n"+strings.Repeat(" ", maxLine+1)))
	if want := "in:2: the line is longer than the limit of 16 MiB"; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestDirectMethodAgreesWithPlaying(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "1"); err != nil {
			t.Fatal(err)
		}
	}
	number := rapid.SampledFrom(strings.Fields(`0 1 2 3 4 5 6 7 1023 1024 999999999999999999
		1000000000000000000 1000000000000000001 18446744073709551616 99999999999999999999999999`))
	rapid.Check(t, func(t *rapid.T) {
		game := strings.Join(rapid.SliceOfN(number, 1, 30).Draw(t, "draws"), ",") + "\n"
		boards := rapid.IntRange(1, 8).Draw(t, "boards")
		for range boards {
			size := rapid.IntRange(1, 6).Draw(t, "size")
			for range size {
				game += "\n" + strings.Join(rapid.SliceOfN(number, size, size).Draw(t, "row"), " ")
			}
			game += "\n"
		}
		if outcome, err := agreed(t, game); err != nil || outcome.Boards != boards {
			t.Fatalf("read %d boards of %d: %v", outcome.Boards, boards, err)
		}
	})
}

func readShared(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(testenv.Shared(t, "bingo", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestReferenceGames(t *testing.T) {
	for _, line := range strings.Split(strings.TrimSpace(string(readShared(t, "expected.tsv"))), "\n")[1:] {
		name, want, _ := strings.Cut(line, "\t")
		outcome, err := agreed(t, string(readShared(t, name)))
		got := "none\tnone"
		if outcome.First != nil {
			got = fmt.Sprintf("%v\t%v", outcome.First.Score, outcome.Last.Score)
		}
		if err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, want)
		}
	}
}

func TestAMillionBoardsInConstantMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 19 MB")
	}
	thousand := strings.Repeat("\n1 2 3\n4 5 6\n7 8 9\n", 1000)
	parts := []io.Reader{strings.NewReader("1,2,3\n")}
	for range 1000 {
		parts = append(parts, strings.NewReader(thousand))
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	outcome, err := Solve("in", io.MultiReader(parts...))
	runtime.ReadMemStats(&after)
	if got, want := describe(outcome.First, outcome.Last), "{1 3 3 117} {1000000 3 3 117}"; err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 256<<10 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func FuzzGame(f *testing.F) {
	f.Add("1,2,5,7\r\n\r\n1 2\r\n3 4\r\n\r\n5 6\r\n7 18446744073709551617")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := agreed(t, text); err != nil && !strings.HasPrefix(err.Error(), "in:") {
			t.Errorf("error without a place: %v", err)
		}
	})
}

func BenchmarkRandom100(b *testing.B) {
	game := readShared(b, "random100.txt")
	b.SetBytes(int64(len(game)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Solve("random100.txt", bytes.NewReader(game)); err != nil {
			b.Fatal(err)
		}
	}
}
