package tune

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/results"
)

func TestVersionsOfAnOfficialMineAreOne(t *testing.T) {
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"sample/contest1", "judged/lightning1", true},
		{"sample/contest5", "sample/flood3", true},
		{"sample/beard2", "judged/lightning8", true},
		{"sample/contest7", "judged/full1", true},
		{"sample/trampoline3", "judged/full9", true},
		{"sample/trampoline2", "judged/full4", true},
		{"sample/contest1", "sample/contest2", false},
		{"sample/contest8", "sample/contest9", false},
	} {
		a, b := GridOf(minetest.Shared(t, test.a)), GridOf(minetest.Shared(t, test.b))
		if got := agreement(a, b); got >= alike != test.same {
			t.Errorf("%s and %s agree by %.2f", test.a, test.b, got)
		}
	}
}

func TestGeneratedMinesAreDistinct(t *testing.T) {
	// Small mines of the later families share most of their walls, whatever the seed.
	for _, family := range maps.Families()[:slices.Index(maps.Families(), maps.Rooms)] {
		var grids []Grid
		for seed := range uint64(6) {
			text, err := maps.Generate(family, 21, 15, seed)
			if err != nil {
				t.Fatal(err)
			}
			grids = append(grids, GridOf(minetest.Parse(t, text)))
		}
		if mines := GroupMines(grids); !slices.Equal(mines, []int{0, 1, 2, 3, 4, 5}) {
			t.Errorf("%s: mines %v; the first two agree by %.2f", family, mines, agreement(grids[0], grids[1]))
		}
	}
}

// Every tenth map has a version that lacks its last column, and differs in a tenth of its other cells.
func TestManyMapsAreGroupedWithoutComparingEveryPair(t *testing.T) {
	const originals = 1000
	rng, families := rand.New(rand.NewPCG(1, 1)), []maps.Family{"earth", "rocky", "maze", "caves", "mixed"}
	var grids []Grid
	var want []int
	for i := range originals {
		text, err := maps.Generate(families[i/10%len(families)], 21, 15, uint64(i))
		if err != nil {
			t.Fatal(err)
		}
		grid := GridOf(minetest.Parse(t, text))
		grids, want = append(grids, grid), append(want, len(grids))
		if i%10 != 0 {
			continue
		}
		var version Grid
		for _, row := range grid {
			cells := []byte(row[:len(row)-1])
			cells[rng.IntN(len(cells))], cells[rng.IntN(len(cells))] = '*', '.'
			version = append(version, string(cells))
		}
		if agreement(grid, version) >= alike {
			grids, want = append(grids, version), append(want, len(grids)-1)
		}
	}
	if len(grids) < originals+originals/20 {
		t.Fatalf("only %d versions", len(grids)-originals)
	}
	mine := GroupMines(grids)
	for i := range grids {
		if mine[i] != mine[want[i]] {
			t.Errorf("map %d is not with its version %d, though they agree by %.2f", want[i], i, agreement(grids[i], grids[want[i]]))
		}
	}
	if mines := len(slices.Compact(slices.Sorted(slices.Values(mine)))); mines < originals*9/10 {
		t.Errorf("%d mines, of %d", mines, originals)
	}
	pairs := 0
	for range likelyPairs(grids) {
		pairs++
	}
	if pairs > 100*len(grids) {
		t.Errorf("%d pairs of %d maps are compared", pairs, len(grids))
	}
}

func TestSplitKeepsAMineTogetherInAnyOrder(t *testing.T) {
	for seed := range uint64(30) {
		plan, mines := standInPlan(9)
		plan.Seed = seed
		plan.Maps = append(plan.Maps, results.Map{Name: "reworked", Hash: "other"})
		mines = append(mines, 0)
		best := slices.Repeat([]int{100}, len(mines))
		best[3] = 0
		heldOut := func() (names []string) {
			split, err := plan.split(mines, best)
			if err != nil || len(split.Training)+len(split.HeldOut) != len(mines)-1 {
				t.Fatalf("split = %+v, %v", split, err)
			}
			for _, i := range split.HeldOut {
				names = append(names, plan.Maps[i].Name)
			}
			return slices.Sorted(slices.Values(names))
		}
		names := heldOut()
		if slices.Contains(names, "m0") != slices.Contains(names, "reworked") || slices.Contains(names, "m3") {
			t.Errorf("seed %d holds out %v", seed, names)
		}
		slices.Reverse(plan.Maps)
		slices.Reverse(mines)
		slices.Reverse(best)
		if reversed := heldOut(); !slices.Equal(reversed, names) {
			t.Errorf("seed %d holds out %v, and in reverse order %v", seed, names, reversed)
		}
	}
}

func TestCopiesAreTooFewMines(t *testing.T) {
	if err := CheckMines(GroupMines([]Grid{{"R\\L"}, {"R\\L"}, {"L..*R"}})); err == nil || !strings.Contains(err.Error(), "given 2") {
		t.Errorf("CheckMines: %v", err)
	}
}
