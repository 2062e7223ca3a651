package tune

import (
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
	for _, family := range maps.Families() {
		var grids []Grid
		for seed := range uint64(6) {
			text, err := maps.Generate(family, 21, 15, seed)
			if err != nil {
				t.Fatal(err)
			}
			grids = append(grids, GridOf(minetest.Parse(t, text)))
		}
		if mines := groupMines(grids); !slices.Equal(mines, []int{0, 1, 2, 3, 4, 5}) {
			t.Errorf("%s: mines %v; the first two agree by %.2f", family, mines, agreement(grids[0], grids[1]))
		}
	}
}

func TestSplitKeepsAMineTogetherInAnyOrder(t *testing.T) {
	for seed := range uint64(30) {
		plan, grids := standInPlan(9)
		plan.Seed = seed
		plan.Maps = append(plan.Maps, results.Map{Name: "reworked", Hash: "other"})
		grids = append(grids, Grid{"#" + grids[0][0][1:]})
		best := slices.Repeat([]int{100}, len(grids))
		best[3] = 0
		heldOut := func() (names []string) {
			split, err := plan.split(grids, best)
			if err != nil || len(split.Training)+len(split.HeldOut) != len(grids)-1 {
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
		slices.Reverse(grids)
		slices.Reverse(best)
		if reversed := heldOut(); !slices.Equal(reversed, names) {
			t.Errorf("seed %d holds out %v, and in reverse order %v", seed, names, reversed)
		}
	}
}

func TestCopiesAreTooFewMines(t *testing.T) {
	if err := CheckMaps([]Grid{{"R\\L"}, {"R\\L"}, {"L..*R"}}); err == nil || !strings.Contains(err.Error(), "given 2") {
		t.Errorf("CheckMaps: %v", err)
	}
}
