package bridges

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// TestMain seeds rapid. Flags on the command line still override this.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// pairs lists, with no count, the islands that see each other.
func pairs(p *Puzzle) (all []Bridge) {
	for _, a := range p.Islands() {
		for _, way := range []cell{{0, 1}, {1, 0}} {
			for r, c := a.Row+way.row, a.Col+way.col; r < p.rows && c < p.cols; r, c = r+way.row, c+way.col {
				if p.number(r, c) != 0 {
					all = append(all, Bridge{a.Row, a.Col, r, c, 0})
					break
				}
			}
		}
	}
	return all
}

// bruteForce tries every count on every pair within the islands' numbers, and asks Check.
func bruteForce(p *Puzzle) (solutions [][]Bridge) {
	all, has := pairs(p), map[cell]int{}
	var try func(int)
	try = func(i int) {
		if i > 0 { // an island's pairs are consecutive, and it is complete after them
			if from, _ := all[i-1].ends(); (i == len(all) || all[i].Row1 != from.row || all[i].Col1 != from.col) &&
				has[from] != p.number(from.row, from.col) {
				return
			}
		}
		if i == len(all) {
			if candidate := p.Bare().With(all...); Check(candidate) == nil {
				solutions = append(solutions, candidate.Drawn())
			}
			return
		}
		from, to := all[i].ends()
		for count := range 1 + min(2, p.number(from.row, from.col)-has[from], p.number(to.row, to.col)-has[to]) {
			all[i].Count, has[from], has[to] = count, has[from]+count, has[to]+count
			try(i + 1)
			has[from], has[to] = has[from]-count, has[to]-count
		}
	}
	try(0)
	return solutions
}

func countOn(list []Bridge, pair Bridge) int {
	if i := slices.IndexFunc(list, func(b Bridge) bool { return compareEnds(b, pair) == 0 }); i >= 0 {
		return list[i].Count
	}
	return 0
}

// including keeps the solutions that have all the given bridges.
func including(solutions [][]Bridge, drawn ...Bridge) [][]Bridge {
	return slices.DeleteFunc(slices.Clone(solutions), func(s []Bridge) bool {
		return slices.ContainsFunc(drawn, func(b Bridge) bool { return countOn(s, b) < b.Count })
	})
}

// randomGame numbers random islands after random bridges, which may cross or
// fall apart, so that many puzzles are solvable and many narrowly are not.
// Some get a changed number, and some have bridges drawn, right or wrong.
func randomGame(seed uint64) *Puzzle {
	random := rand.New(rand.NewPCG(seed, 1))
	p := &Puzzle{rows: 1 + random.IntN(5), cols: 2 + random.IntN(5)}
	p.cells = make([]uint8, p.rows*p.cols)
	for range 1 + random.IntN(26) {
		p.cells[random.IntN(len(p.cells))] = 1
	}
	all, numbers := pairs(p), make([]uint8, len(p.cells))
	counts := [][]int{{0, 1, 1, 1, 1}, {0, 1, 1, 1, 2}, {0, 1, 1, 2, 2}}[random.IntN(3)]
	for _, b := range all {
		count := uint8(counts[random.IntN(len(counts))])
		numbers[b.Row1*p.cols+b.Col1] += count
		numbers[b.Row2*p.cols+b.Col2] += count
	}
	for at := range p.cells {
		p.cells[at] = max(p.cells[at], numbers[at])
	}
	if random.IntN(8) == 0 {
		p.cells[random.IntN(len(p.cells))] = uint8(1 + random.IntN(maxNumber))
		all = pairs(p)
	}
	for len(all) > 0 && random.IntN(2) == 0 {
		b := all[random.IntN(len(all))]
		b.Count = 1 + random.IntN(4)/3
		p = p.With(b)
	}
	return p
}

var games = rapid.Map(rapid.Uint64(), randomGame)

func sortedText(solutions [][]Bridge) (texts []string) {
	for _, s := range solutions {
		texts = append(texts, fmt.Sprint(s))
	}
	slices.Sort(texts)
	return texts
}

func TestSolutionsAgreeWithBruteForce(t *testing.T) {
	var met [3]int
	rapid.Check(t, func(t *rapid.T) {
		p := games.Draw(t, "game")
		want := including(bruteForce(p), p.drawn...)
		got, err := Solutions(t.Context(), p, len(want)+1)
		if err != nil || !slices.Equal(sortedText(got), sortedText(want)) {
			t.Fatalf("%vdrawn %v: got %v, %v; want %v", p, p.drawn, got, err, want)
		}
		met[min(len(want), 2)]++
	})
	if slices.Contains(met[:], 0) {
		t.Errorf("puzzles with no, one and several solutions: %v; want some of each", met)
	}
}

func TestEveryUnsolvablePuzzleHasIslandsToBlame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := games.Draw(t, "game").Bare()
		if _, err := Solve(t.Context(), p); err == nil {
			return
		}
		islands, reason := WhyUnsolvable(t.Context(), p)
		if len(islands) == 0 || reason == "" || slices.ContainsFunc(islands, func(is Island) bool { return p.number(is.Row, is.Col) != is.Number }) {
			t.Fatalf("%vblames %v: %q", p, islands, reason)
		}
	})
}

func TestEveryHintHoldsInEverySolution(t *testing.T) {
	met := map[Kind]int{}
	rapid.Check(t, func(t *rapid.T) {
		p := games.Draw(t, "game")
		all := bruteForce(p)
		for step, err := range Steps(t.Context(), p) {
			if errors.Is(err, ErrNoSolution) != (len(all) == 0) {
				t.Fatalf("%vhas %d solutions, but the error is %v", p, len(all), err)
			}
			if err != nil {
				return
			}
			if fault := judge(p, all, step); fault != "" {
				t.Fatalf("%vdrawn %v: %s: %+v", p, p.drawn, fault, step)
			}
			if met[step.Kind]++; step.Kind == Mistake {
				return
			}
			p = p.With(step.Bridge)
		}
		if err := Check(p); err != nil {
			t.Fatalf("%vthe steps end at %v: %v", p, p.drawn, err)
		}
	})
	for _, kind := range []Kind{Common, Isolation, Refutation, Choice, Mistake} {
		if met[kind] == 0 {
			t.Errorf("met no hint of kind %s: %v", kind, met)
		}
	}
}

// judge says what is wrong with a step, given all the solutions of the bare puzzle.
func judge(p *Puzzle, all [][]Bridge, step Step) string {
	open := including(all, p.drawn...)
	forced := func(pair Bridge) bool {
		pair.Count = countOn(p.drawn, pair) + 1
		return len(including(open, pair)) == len(open)
	}
	hopeless := func(b Bridge) bool { return len(including(all, b)) == 0 }
	switch {
	case (step.Kind == Mistake) != (len(open) == 0):
		return "a mistake is reported if and only if no solution is left"
	case step.Kind == Mistake && !slices.Contains(p.drawn, step.Bridge):
		return "the mistake is not drawn"
	case step.Kind == Mistake && slices.ContainsFunc(p.drawn, hopeless) && !hopeless(step.Bridge):
		return "another bridge is wrong by itself"
	case step.Kind == Mistake:
		return ""
	case step.Bridge.Count <= countOn(p.drawn, step.Bridge):
		return "the move adds nothing"
	case step.Kind == Choice && slices.ContainsFunc(pairs(p), forced):
		return "a move is forced"
	case step.Kind == Choice && len(including(open, step.Bridge)) == 0:
		return "no solution has the choice"
	case step.Kind != Choice && len(including(open, step.Bridge)) < len(open):
		return "a solution lacks the move"
	}
	return ""
}

func TestGeneratedPuzzlesHaveOneSolution(t *testing.T) {
	for seed := range uint64(120) {
		rows, cols := minSide+int(seed%7), minSide+int(seed%5)
		p, err := Generate(t.Context(), rows, cols, seed)
		if err != nil {
			t.Fatal(err)
		}
		if n := len(bruteForce(p)); n != 1 || p.rows != rows || p.cols != cols {
			t.Errorf("seed %d, %dx%d: %d solutions of\n%v", seed, cols, rows, n, p)
		}
		if again, _ := Generate(t.Context(), rows, cols, seed); again.String() != p.String() {
			t.Errorf("seed %d gave\n%vand then\n%v", seed, p, again)
		}
	}
}
