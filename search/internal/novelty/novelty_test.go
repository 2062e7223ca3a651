package novelty

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/tree"
	"github.com/lambdalifter/lifter/sim"
)

func parse(t *testing.T, text string) *sim.Map {
	t.Helper()
	m, _, err := sim.Parse("mine", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func named(t *testing.T, name string) *sim.Map {
	t.Helper()
	file, _ := maps.Named(name)
	return parse(t, file.Text)
}

// solve runs the search alone, and checks every route that it offers.
func solve(t *testing.T, c job.Config) job.Solution {
	t.Helper()
	c.Workers = max(c.Workers, 1)
	c.OnImprove = func(s job.Solution, _ int64) {
		if got := sim.Play(c.Map, s.Route).Score(); got != s.Score || !slices.Equal(s.Route[:len(c.Prefix)], c.Prefix) {
			t.Errorf("%s is offered for %d after %q, and scores %d", s.Route, s.Score, c.Prefix, got)
		}
	}
	j := job.New(context.Background(), c)
	if err := New(j, 32<<20).Run(job.Unlimited); err != nil {
		t.Fatal(err)
	}
	return j.Best()
}

func TestWinsPuzzlesOfEveryRule(t *testing.T) {
	testenv.SkipIfShort(t)
	for name, nodes := range map[string]int64{
		"tunnel": 400_000, "roundabout": 200_000, "trapdoor": 200_000,
		"wait": 20_000, "outrun": 20_000, "dive": 20_000, "beard": 20_000, "horocks": 20_000, "trap-tide": 20_000,
	} {
		m := named(t, name)
		if best := solve(t, job.Config{Map: m, Seed: 1, Budget: nodes}); sim.Play(m, best.Route).Outcome() != sim.Win {
			t.Errorf("%s: %s does not win", name, best.Route)
		}
	}
}

func TestKeepsThePrefix(t *testing.T) {
	testenv.SkipIfShort(t)
	m, prefix := named(t, "trapdoor"), sim.Route{sim.Wait, sim.Left, sim.Right}
	if best := solve(t, job.Config{Map: m, Prefix: prefix, Budget: 200_000}); sim.Play(m, best.Route).Outcome() != sim.Win {
		t.Errorf("%s does not win", best.Route)
	}
}

func TestRepeatsUnderABudget(t *testing.T) {
	families := maps.Families()
	if testing.Short() {
		families = []maps.Family{maps.Mixed}
	}
	for _, family := range families {
		text, err := maps.Generate(family, 22, 16, 5)
		if err != nil {
			t.Fatal(err)
		}
		c := job.Config{Map: parse(t, text), Workers: 3, Seed: 2, Budget: 60_000}
		if a, b := solve(t, c), solve(t, c); !slices.Equal(a.Route, b.Route) {
			t.Errorf("%s: %s, and then %s", family, a.Route, b.Route)
		}
	}
}

func TestCopesWithMinesThatOfferNothing(t *testing.T) {
	for _, text := range []string{"R\n", "#R#\\L\n", "*\nR\n.\n"} {
		if best := solve(t, job.Config{Map: parse(t, text), Budget: 5000}); best.Score != 0 {
			t.Errorf("%q: scored %d", text, best.Score)
		}
	}
}

func TestStaysInItsMemory(t *testing.T) {
	testenv.SkipIfShort(t)
	text, err := maps.Generate(maps.Rocky, 46, 46, 1)
	if err != nil {
		t.Fatal(err)
	}
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	j := job.New(context.Background(), job.Config{Map: parse(t, text), Workers: 4})
	before, search := heap(), New(j, leastMemory)
	for range 8 {
		if err := search.Run(60_000); err != nil {
			t.Fatal(err)
		}
		if held := heap() - before; held > leastMemory {
			t.Fatalf("holds %d bytes of %d", held, leastMemory)
		}
	}
	runtime.KeepAlive(search)
}

func TestLegs(t *testing.T) {
	g := sim.NewGame(parse(t, "#######\n#\\ R* #\n##.## #\n#L#####\n"))
	l := newLegs(g)
	var got []string
	l.each(func(bool) { got = append(got, l.moves.String()) })
	if want := []string{"LL", "LD", "R"}; !slices.Equal(got, want) || g.Steps() != 0 {
		t.Errorf("got %v, want %v; the game is at step %d", got, want, g.Steps())
	}
}

func TestALegMayPushARockToWhereTheLegBegan(t *testing.T) {
	m := parse(t, "######\n#   ##\n#R* L#\n##\\###\n######\n")
	if best := solve(t, job.Config{Map: m, Budget: 20_000}); best.Score != 66 {
		t.Errorf("%s scores %d, want 66", best.Route, best.Score)
	}
}

func TestBurdenWeighsThePileOnceForAllGoals(t *testing.T) {
	m := parse(t, "###*###\n###*###\nLR *\\\\#\n#######\n")
	if b := newBurden(m); b.of(sim.NewGame(m)) != 3 {
		t.Errorf("got %d, want 3", b.of(sim.NewGame(m)))
	}
}

func TestGuideTakesARunOfPushesAsOneDeed(t *testing.T) {
	m := parse(t, "########\n#R.*   #\n####\\##L\n")
	got := newGuide(sim.NewGame(m), sim.Route{sim.Right, sim.Right, sim.Right, sim.Down})
	if want := (guide{m.Pos(3, 2), m.Pos(5, 2), m.Pos(5, 1)}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFindsRocksThatOnlyHoldEachOther(t *testing.T) {
	m := parse(t, "#########\nLR ** * #\n#########\n")
	b := newBurden(m)
	b.of(sim.NewGame(m))
	if want := []sim.Pos{m.Pos(4, 2), m.Pos(5, 2)}; !slices.Equal(slices.Sorted(slices.Values(b.footing.stuck)), want) {
		t.Errorf("got %v, want %v", b.footing.stuck, want)
	}
}

func TestAPileIsCrowdedWhereItHasNoRoomToFall(t *testing.T) {
	crowding := func(rows string) int {
		m := parse(t, "######*######\n######*######\n#####R*  \\L##\n"+rows+"#############\n")
		g, b := sim.NewGame(m), newBurden(m)
		b.of(g)
		return b.crowding(g)
	}
	cramped := crowding("#####.# #####\n")
	roomy := crowding("#####.# #####\n#     #     #\n#     #     #\n")
	if cramped == 0 || roomy != 0 {
		t.Errorf("crowding is %d with no room and %d with plenty", cramped, roomy)
	}
}

func TestDigsLeadToTheSiteThatFewestPassesCleared(t *testing.T) {
	g := sim.NewGame(parse(t, "#####\n#.R.#\n#L###\n"))
	d := newDigs(g, leastMemory)
	for _, move := range []sim.Move{sim.Left, sim.Left, sim.Right, sim.Left} {
		g.Step(move)
		d.add(g, 1, [leadsPerSite]cost{})
		d.endPass(func(tree.Node) sim.Route { return sim.Route{move} })
		g.Undo()
	}
	if got := d.choose(rand.New(rand.NewPCG(1, 1)), soundest); got.String() != "R" {
		t.Errorf("got %q, want R", got)
	}
}
