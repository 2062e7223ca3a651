package search_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/sim"
	"github.com/lambdalifter/lifter/sim/pattern"
)

var strategies = []search.Strategy{search.Auto, search.Beam, search.AStar, search.Greedy}

// solve checks what holds of every result: the oracle agrees with its score,
// which is within its bound, and so does the simulator with every improvement.
func solve(ctx context.Context, t testing.TB, m *sim.Map, o search.Options) search.Result {
	t.Helper()
	last := 0
	o.OnImprove = func(i search.Improvement) {
		if got := sim.Play(m, i.Route).Score(); got != i.Score || got <= last {
			t.Errorf("%s announced %d after %d, and %v scores %d on\n%v", i.Source, i.Score, last, i.Route, got, m)
		}
		last = i.Score
	}
	r, err := search.Solve(ctx, m, o)
	if err != nil {
		t.Fatalf("%v\n%v", err, m)
	}
	g := pattern.Play(m, r.Route)
	if g.Score() != r.Score || r.Score != last || r.Score > r.Bound || r.Optimal != (r.Score == r.Bound) {
		t.Fatalf("%s: %+v, but the route scores %d on\n%v", o.Strategy, r, g.Score(), m)
	}
	if stops := r.Route[len(r.Route)-1] == sim.Stop; stops == (g.Outcome() == sim.Win || g.Steps() == m.StepLimit()) {
		t.Fatalf("route %v ends in a %v on\n%v", r.Route, g.Outcome(), m)
	}
	return r
}

func trials(n int) int {
	if testing.Short() {
		return n / 10
	}
	return n
}

func TestProofsMatchExhaustiveSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	wins, limited := 0, 0
	for i := range trials(1200) {
		m := minetest.Random(t, rng, 4+i%2, 4-i%2)
		best := minetest.Optimum(sim.NewGame(m))
		o := search.Options{Strategy: search.AStar, Workers: 1 + i%3, Nodes: 1e7}
		if i%10 == 0 {
			o.Strategy = search.Auto
		}
		r := solve(t.Context(), t, m, o)
		if !r.Optimal || r.Score != best {
			t.Fatalf("%s: %+v, but the optimum is %d on\n%v", o.Strategy, r, best, m)
		}
		if g := sim.Play(m, r.Route); g.Outcome() == sim.Win {
			wins++
		} else if g.Steps() >= m.StepLimit()-1 {
			limited++
		}
		// A search cut short must not claim too much either.
		o.Nodes = 1 + int64(i%7)
		if r := solve(t.Context(), t, m, o); r.Bound < best {
			t.Fatalf("after %d nodes: %+v, but the optimum is %d on\n%v", o.Nodes, r, best, m)
		}
	}
	if wins < trials(100) || limited == 0 && !testing.Short() {
		t.Errorf("the mines were too dull: %d wins, %d at the step limit", wins, limited)
	}
}

func TestEveryStrategyIsSoundOnRandomMines(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 14))
	for i := range trials(150) {
		m := minetest.Random(t, rng, 8, 7)
		var score, bound []int
		for _, s := range strategies {
			r := solve(t.Context(), t, m, search.Options{Strategy: s, Seed: uint64(i), Nodes: 8000})
			score, bound = append(score, r.Score), append(bound, r.Bound)
		}
		if slices.Max(score) > slices.Min(bound) {
			t.Fatalf("scores %v against bounds %v on\n%v", score, bound, m)
		}
	}
}

// quarry has every rule in it, and is too hard to prove quickly.
func quarry(t testing.TB) *sim.Map {
	return minetest.Parse(t,
		`######################`,
		`#R..*..\..@...*.\..\.#`,
		`#.\.*.#...\..**....#.#`,
		`#...\.#.*....\\..@.#\#`,
		`#.##....\.##..*..\...#`,
		`#.\!.*..*..A#.\..#.*.#`,
		`#....\\.@..##..1.#.\.#`,
		`#.*...W....\...*...\.L`,
		`#.\..#..\*....\\..*..#`,
		`######################`,
		``, `Flooding 60`, `Growth 12`, `Trampoline A targets 1`)
}

func TestNodeBudgetIsRepeatableOnAnyNumberOfWorkers(t *testing.T) {
	m := quarry(t)
	for _, s := range strategies {
		for _, workers := range []int{0, 3} {
			o := search.Options{Strategy: s, Workers: workers, Seed: 5, Nodes: int64(trials(200_000))}
			if a, b := solve(t.Context(), t, m, o), solve(t.Context(), t, m, o); fmt.Sprint(a) != fmt.Sprint(b) {
				t.Errorf("%s on %d workers gave\n%v\nand then\n%v", s, workers, a, b)
			}
		}
	}
}

func TestSolveEndsWithItsContext(t *testing.T) {
	for _, s := range strategies {
		for _, limit := range []time.Duration{0, 100 * time.Millisecond} {
			ctx, cancel := context.WithTimeout(t.Context(), limit)
			if r := solve(ctx, t, quarry(t), search.Options{Strategy: s, Workers: 2}); r.Optimal {
				t.Errorf("%s claims a proof after %v: %+v", s, limit, r)
			}
			cancel()
		}
	}
}

func TestAPanicKeepsTheBestRoute(t *testing.T) {
	m := quarry(t)
	for _, nodes := range []int64{0, 1e6} {
		r, err := search.Solve(t.Context(), m, search.Options{Workers: 2, Nodes: nodes, OnImprove: func(i search.Improvement) {
			if i.Source == "beam" {
				panic("boom")
			}
		}})
		if !strings.Contains(fmt.Sprint(err), "boom") || r.Score <= 0 || sim.Play(m, r.Route).Score() != r.Score {
			t.Errorf("got %+v, %v", r, err)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for _, o := range []search.Options{{Strategy: "best"}, {Strategy: "beam,"}, {Strategy: search.Custom}, {Workers: -1}, {Nodes: -1}, {Memory: 1}} {
		if _, err := search.Solve(t.Context(), quarry(t), o); err == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
}

func ExampleSolve() {
	m, _, err := sim.Parse("mine", strings.NewReader("#####\n#R*\\#\n#...L\n#####\n"))
	if err != nil {
		panic(err)
	}
	r, err := search.Solve(context.Background(), m, search.Options{Nodes: 100_000})
	if err != nil {
		panic(err)
	}
	fmt.Println(r.Route, r.Score, r.Optimal)
	// Output: DRRUDR 69 true
}
