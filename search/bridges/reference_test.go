package bridges

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/search/bridges/internal/cdcl"
)

func mustParse(t testing.TB, text string) *Puzzle {
	t.Helper()
	puzzles, _, err := Parse("test", text)
	if err != nil {
		t.Fatal(err)
	}
	return puzzles[0]
}

// reference returns the texts of the reference files that match a pattern, of which there must be so many.
func reference(t testing.TB, pattern string, want int) (texts []string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(testenv.Shared(t, "bridges"), pattern))
	if err != nil || len(paths) != want {
		t.Fatalf("%s: found %d files, want %d (%v)", pattern, len(paths), want, err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

func solveAndCheck(t testing.TB, p *Puzzle) {
	t.Helper()
	solution, err := Solve(context.Background(), p)
	if err == nil {
		err = Check(p.With(solution...))
	}
	if err != nil {
		t.Fatalf("%v%v", p, err)
	}
}

func TestBenchmarkInstancesAreSolved(t *testing.T) {
	for i, text := range reference(t, "benchmark/*.has", 240) {
		if !testing.Short() || i%10 == 0 {
			solveAndCheck(t, mustParse(t, text))
		}
	}
}

// turned returns one of the eight rotations and reflections of a square puzzle.
func turned(p *Puzzle, symmetry int) *Puzzle {
	q := &Puzzle{rows: p.rows, cols: p.cols, cells: make([]uint8, len(p.cells))}
	for at, number := range p.cells {
		row, col := at/p.cols, at%p.cols
		if symmetry&1 != 0 {
			row = p.rows - 1 - row
		}
		if symmetry&2 != 0 {
			col = p.cols - 1 - col
		}
		if symmetry&4 != 0 {
			row, col = col, row
		}
		q.cells[row*p.cols+col] = number
	}
	return q
}

// The search takes another course on each turn of a grid, which shows its tail.
// The bounds are on work, not time.
func TestHardInstancesTakeFewConflicts(t *testing.T) {
	if testing.Short() {
		t.Skip("solves 160 hard instances")
	}
	const meanLimit, worstLimit = 200, 3000
	var conflicts []int
	total := 0
	for _, text := range reference(t, "benchmark/*_400_75_*.has", 20) {
		for symmetry := range 8 {
			g := turned(mustParse(t, text), symmetry).graph()
			solver := cdcl.New(g, g.Ranges(nil))
			if counts, err := solver.Next(t.Context()); counts == nil {
				t.Fatal("no solution", err)
			}
			conflicts, total = append(conflicts, solver.Conflicts()), total+solver.Conflicts()
		}
	}
	if mean, worst := total/len(conflicts), slices.Max(conflicts); mean > meanLimit || worst > worstLimit {
		t.Errorf("mean %d and worst %d conflicts, want at most %d and %d", mean, worst, meanLimit, worstLimit)
	}
}

func TestUniquePuzzlesMatch(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(reference(t, "unique.tsv", 1)[0]), "\n")[1:]
	if len(lines) != 72 {
		t.Fatalf("found %d puzzles, want 72", len(lines))
	}
	if testing.Short() {
		lines = lines[:27]
	}
	for _, line := range lines {
		id, answer, _ := strings.Cut(line, "\t")
		p := mustParse(t, id)
		var want []Bridge
		for entry := range strings.SplitSeq(answer, ";") {
			var b Bridge
			if _, err := fmt.Sscanf(entry, "%d,%d,%d,%d,%d", &b.Row1, &b.Col1, &b.Row2, &b.Col2, &b.Count); err != nil {
				t.Fatal(err)
			}
			want = append(want, b)
		}
		got, err := Solutions(t.Context(), p, 2)
		if err != nil || len(got) != 1 || !slices.Equal(got[0], want) {
			t.Errorf("%s: got %v, %v; want only %v", id, got, err, want)
		}
		for step, err := range Steps(t.Context(), p) {
			if err != nil || step.Kind == Choice || countOn(want, step.Bridge) < step.Bridge.Count {
				t.Fatalf("%s: %+v, %v", id, step, err)
			}
		}
	}
}

func TestExamplesHaveTheirNumberOfSolutions(t *testing.T) {
	for i, text := range reference(t, "examples/*.txt", 4) {
		found, err := Solutions(t.Context(), mustParse(t, text), 3)
		if want := []int{1, 1, 1, 2}[i]; err != nil || len(found) != want {
			t.Errorf("%s: %d solutions, %v; want %d", text, len(found), err, want)
		}
	}
}

func TestAmbiguousExampleGivesForcedMovesThenAChoice(t *testing.T) {
	p := mustParse(t, reference(t, "examples/readme-ambiguous.txt", 1)[0])
	both := bruteForce(p)
	for {
		step, err := Hint(t.Context(), p)
		if err != nil || judge(p, both, step) != "" {
			t.Fatalf("%+v, %v", step, err)
		}
		if step.Kind == Choice {
			if !strings.Contains(step.Text, "free choice remains") || len(p.drawn) != 6 {
				t.Errorf("after %v: %s", p.drawn, step.Text)
			}
			return
		}
		p = p.With(step.Bridge)
	}
}

func TestCountingSettlesWhatSearchCannot(t *testing.T) {
	fill := func(number string, side int) string { return strings.Repeat(strings.Repeat(number, side)+"\n", side) }
	for name, text := range map[string]string{
		"colours differ":     fill("2", 21),
		"odd total":          fill("3", 21),
		"too few to connect": strings.Replace(fill("2", 20), "2222", "1111", 1),
	} {
		g := mustParse(t, text).graph()
		solver := cdcl.New(g, g.Ranges(nil))
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		if counts, err := solver.Next(ctx); counts != nil || err != nil || solver.Conflicts() > 0 {
			t.Errorf("%s: %v, %v after %d conflicts; want no solution at once", name, counts, err, solver.Conflicts())
		}
		cancel()
	}
}

func TestAnEndedContextIsNotAVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p := mustParse(t, "33\n33")
	_, solveErr := Solve(ctx, p)
	_, hintErr := Hint(ctx, p)
	_, generateErr := Generate(ctx, 9, 9, 1)
	for _, err := range []error{solveErr, hintErr, generateErr} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the context's error", err)
		}
	}
}

// BenchmarkInstances times parsing, solving and checking each instance. Run it with -cpu 1.
func BenchmarkInstances(b *testing.B) {
	for _, islands := range []string{"100", "200", "300", "400"} {
		b.Run(islands, func(b *testing.B) {
			texts := reference(b, "benchmark/Hs_??_"+islands+"_*.has", 60)
			var worst time.Duration
			for b.Loop() {
				for _, text := range texts {
					start := time.Now()
					solveAndCheck(b, mustParse(b, text))
					worst = max(worst, time.Since(start))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(texts)), "mean-ms")
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
		})
	}
}
