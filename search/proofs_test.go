package search_test

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/sim"
)

// optimum tries every move in every state, breadth first, and gives up at so many states.
func optimum(m *sim.Map, states int) (best int, ok bool) {
	seen := map[uint64]bool{}
	for layer := []*sim.Game{sim.NewGame(m)}; len(layer) > 0; {
		var next []*sim.Game
		for _, g := range layer {
			if len(seen) > states {
				return 0, false
			}
			for _, move := range minetest.Moves {
				g.Step(move)
				best = max(best, g.Score())
				if g.Outcome() == sim.Playing && !seen[g.Hash()] && sim.WinPoints*m.Lambdas()-g.Steps() > best {
					seen[g.Hash()] = true
					next = append(next, g.Clone())
				}
				g.Undo()
			}
		}
		layer = next
	}
	return best, true
}

// These mines are large enough for the table to apply a result to other states than its own.
func TestProofsOfRockyMinesMatchBreadthFirstSearch(t *testing.T) {
	rng, compared := rand.New(rand.NewPCG(31, 32)), 0
	for i := range trials(200) {
		var water []string
		if i%4 == 0 {
			water = []string{"Water 1", fmt.Sprint("Flooding ", rng.IntN(9)), fmt.Sprint("Waterproof ", rng.IntN(6))}
		}
		m := minetest.Rocky(t, rng, 4+rng.IntN(4), 3+rng.IntN(3), water...)
		best, ok := optimum(m, 10_000)
		if !ok {
			continue
		}
		compared++
		// On the clock, several workers share the table.
		r := solve(t.Context(), t, m, search.Options{Strategy: search.AStar, Workers: 1 + i%3})
		if !r.Optimal || r.Score != best {
			t.Fatalf("%+v, but the optimum is %d on\n%v", r, best, m)
		}
	}
	if compared < trials(80) {
		t.Errorf("only %d mines were compared", compared)
	}
}

// With no good route to start from, A* must find each optimum itself, so a bound that is too low would show.
func TestAStarAloneFindsAndProvesOfficialOptima(t *testing.T) {
	testenv.SkipIfShort(t)
	for name, optimum := range map[string]int{"lightning7": 2743, "trampoline2": 1743, "full2": 1591, "horock2": 747, "contest9": 3096} {
		r := solve(t.Context(), t, named(t, name), search.Options{Strategy: search.AStar, Nodes: 3e6})
		if !r.Optimal || r.Score != optimum {
			t.Errorf("%s: %+v, want a proof of %d", name, r, optimum)
		}
	}
}

// On the clock, the first bounds of a large mine are found beside the search.
func TestALargeMineHasItsBoundOnTheClock(t *testing.T) {
	m := minetest.Rocky(t, rand.New(rand.NewPCG(35, 36)), 400, 300, "Flooding 1")
	want := heuristic.UpperBound(m.Simplified())
	if r, err := search.Solve(t.Context(), m, search.Options{Strategy: search.Greedy}); err != nil || r.Bound != want {
		t.Errorf("the bound is %d, want %d; %v", r.Bound, want, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if r, err := search.Solve(ctx, m, search.Options{}); err != nil || r.Bound < want || r.Bound > sim.WinPoints*m.Lambdas() {
		t.Errorf("with no time the bound is %d, want at least %d; %v", r.Bound, want, err)
	}
}

func TestAMineDeepUnderWaterIsProvedAtAnySize(t *testing.T) {
	testenv.SkipIfShort(t)
	mines := []*sim.Map{minetest.Shared(t, "puzzles/map1256")}
	rng := rand.New(rand.NewPCG(33, 34))
	for _, side := range []int{60, 400, 800} {
		mines = append(mines, minetest.Rocky(t, rng, side, side, "Water 1000", "Waterproof 12"))
	}
	for _, m := range mines {
		r, err := search.Solve(t.Context(), m, search.Options{Nodes: 300_000})
		if err != nil || !r.Optimal || sim.Play(m, r.Route).Score() != r.Score {
			t.Errorf("%d × %d: %+v, %v", m.Width(), m.Height(), r, err)
		}
	}
}

// table returns the rows of a file of the reference data, each by its headings.
func table(t *testing.T, name string) (rows []map[string]string) {
	text, err := os.ReadFile(testenv.Shared(t, "lifter", name))
	if err != nil {
		t.Fatal(err)
	}
	r := csv.NewReader(strings.NewReader(string(text)))
	r.Comma = '\t'
	records, err := r.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, heading := range records[0] {
			row[heading] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// named returns a map of the reference data, or else an embedded or generated one.
func named(t *testing.T, name string) *sim.Map {
	for _, official := range maps.Catalogue() {
		if official.Name == name {
			return minetest.Shared(t, official.Set+"/"+name)
		}
	}
	found, _ := filepath.Glob(filepath.Join(testenv.Root(), "..", "shared", "lifter", "maps", "*", name+".map"))
	if len(found) > 0 {
		return minetest.Shared(t, filepath.Base(filepath.Dir(found[0]))+"/"+name)
	}
	file, ok := maps.Named(name)
	if !ok {
		t.Fatalf("no map is named %s", name)
	}
	return minetest.Parse(t, file.Text)
}

func TestNoBoundIsBelowABestKnownScore(t *testing.T) {
	testenv.SkipIfShort(t)
	ratios := map[string][]float64{}
	for _, row := range append(table(t, "targets.tsv"), table(t, "crowd.tsv")...) {
		best, _ := strconv.Atoi(row["best_known"])
		bound := heuristic.UpperBound(named(t, row["map"]))
		if bound < best || best == 0 {
			t.Errorf("%s: the bound is %d, and the best known score %d", row["map"], bound, best)
		}
		if cells, _ := strconv.Atoi(row["cells"]); cells > 1600 {
			ratios[row["kind"]] = append(ratios[row["kind"]], float64(bound)/float64(best))
		}
	}
	for kind, most := range map[string]float64{"plain": 1.1, "beard": 2, "flood": 4} {
		r := slices.Sorted(slices.Values(ratios[kind]))
		median := (r[len(r)/2] + r[(len(r)-1)/2]) / 2
		if t.Logf("%s: bound over score is %.3f, median %.3f", kind, r, median); median > most {
			t.Errorf("%s mines: the median of bound over score is over %v", kind, most)
		}
	}
}

// storedRoutes returns the routes of the committed runs and of the reference data, by map.
func storedRoutes(t *testing.T) map[string][]string {
	routes := map[string][]string{}
	runs, _ := results.Store{Dir: filepath.Join(testenv.Root(), "results")}.Runs()
	for _, run := range runs {
		for _, c := range run.Cases {
			routes[c.Map] = append(routes[c.Map], c.Route)
		}
	}
	for _, row := range table(t, "routes.tsv") {
		routes[row["map"]] = append(routes[row["map"]], row["route"])
	}
	text, err := os.ReadFile(testenv.Shared(t, "lifter", "validator.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var record struct{ Map, Route string }
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		routes[record.Map] = append(routes[record.Map], record.Route)
	}
	return routes
}

// The outlook is held against every step of a route, and a search against its last steps.
func TestNoBoundIsBelowAStoredRoute(t *testing.T) {
	testenv.SkipIfShort(t)
	const searched, largest = 30, 10_000 // steps, cells
	for name, texts := range storedRoutes(t) {
		m := named(t, name)
		for _, text := range slices.Compact(slices.Sorted(slices.Values(texts))) {
			route, _ := sim.ParseRoute(text)
			end := sim.Play(m, route)
			g := sim.NewGame(m)
			for ; g.Steps() < end.Steps() && (g.Steps() == 0 || m.Size() <= largest); g.Step(route[g.Steps()]) {
				if bound := heuristic.NewOutlook(g).Bound(); bound < end.Score() {
					t.Fatalf("%s: the bound is %d after %d steps of %v, which scores %d", name, bound, g.Steps(), route, end.Score())
				}
			}
			prefix := route[:max(0, end.Steps()-searched)]
			r, err := search.Solve(t.Context(), m, search.Options{Strategy: search.AStar, Prefix: prefix, Nodes: 3000})
			if err != nil || r.Bound < end.Score() {
				t.Fatalf("%s: %+v, %v, but %v scores %d", name, r, err, route, end.Score())
			}
		}
	}
}

// These overflow where an int has 32 bits, and CI runs the test there too.
func TestProofsHoldAtTheLargestSettings(t *testing.T) {
	rng, values := rand.New(rand.NewPCG(37, 38)), []int{0, 1, 2, 1 << 28, 715_827_883, 1e9}
	for range trials(200) {
		grid, _, _ := strings.Cut(minetest.Random(t, rng, 4, 3).String(), "\n\n")
		lines := []string{grid, "", "Trampoline A targets 1", "Trampoline B targets 2"}
		for _, keyword := range []string{"Water", "Flooding", "Waterproof", "Growth", "Razors"} {
			lines = append(lines, fmt.Sprint(keyword, " ", values[rng.IntN(len(values))]))
		}
		m := minetest.Parse(t, lines...)
		if r, best := solve(t.Context(), t, m, search.Options{Nodes: 1e6}), minetest.Optimum(sim.NewGame(m)); !r.Optimal || r.Score != best {
			t.Fatalf("%+v, but the optimum is %d on\n%v", r, best, m)
		}
	}
}
