package tune

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestPointsMapIntoRangesAndBack(t *testing.T) {
	space := Space{{"flag", 0, 1, 0, false}, {"low", 0, 500, 10, false}, {"signed", -7, 7, 0, false}, {"rate", 0.001, 0.5, 0.25, true}}
	rng := rand.New(rand.NewPCG(1, 1))
	seen := make(map[float64]bool)
	for range 2000 {
		values := space.values([]float64{rng.NormFloat64() * 3, rng.NormFloat64() * 3, rng.NormFloat64() * 3, rng.NormFloat64() * 3})
		for i, p := range space {
			if values[i] < p.Min || values[i] > p.Max || !p.Real && values[i] != math.Round(values[i]) {
				t.Fatalf("%s = %v", p.Name, values[i])
			}
		}
		if again := space.values(space.point(values)); !slices.Equal(again, values) {
			t.Fatalf("%v came back as %v", values, again)
		}
		seen[values[2]] = true
	}
	if len(seen) != 15 {
		t.Errorf("reached %d of the 15 integers from -7 to 7", len(seen))
	}
}

func TestNarrow(t *testing.T) {
	space := Space{{Name: "a", Max: 1}, {Name: "fixed"}, {Name: "c", Max: 1}}
	for _, names := range [][]string{nil, {"C", " a", "c"}} {
		if got, err := space.Narrow(names); err != nil || !slices.Equal(got.Names(), []string{"a", "c"}) {
			t.Errorf("Narrow(%q) = %v, %v", names, got, err)
		}
	}
	for _, name := range []string{"fixed", "d"} {
		if _, err := space.Narrow([]string{name}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("Narrow(%q): %v", name, err)
		}
	}
}

func TestParseRanges(t *testing.T) {
	want := Space{{"depth", 1, 10, 5, false}, {"greed", 0, 1, 0.25, true}}
	for _, text := range []string{
		"depth 1 10\ngreed 0 1 0.25\n",
		"# name min max start\r\n\r\n  depth\t1 +10  # plies\r\ngreed\u00a00 1 25e-2",
		"depth 1 10 5\rgreed 0.0 1.0 .25\r",
	} {
		if got, err := ParseRanges("f", text); err != nil || !slices.Equal(got, want) {
			t.Errorf("ParseRanges(%q) = %v, %v", text, got, err)
		}
	}
	for text, message := range map[string]string{
		"# nothing":      "f: no parameters",
		"a 1":            "f:1: expected",
		"\na 2 1":        "f:2: a: the minimum 2 is above",
		"a 1 2 3":        "f:1: a: the start 3 is outside",
		"a 0 1,5":        `f:1: "1,5" is not a number`,
		"a 0 NaN":        `f:1: "NaN" is not a number`,
		"a 0 1\nA 0 1":   "f:2: A is listed twice",
		"seed 0 1":       "f:1: the bench fills {seed}",
		"$(boom) 0 1":    "cannot name a parameter",
		"a 0 1e-300 0.0": "cannot be searched",
	} {
		if _, err := ParseRanges("f", text); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("ParseRanges(%q): %v, want %q", text, err, message)
		}
	}
}

func FuzzParseRanges(f *testing.F) {
	f.Add("depth 1 10\ngreed -1 1e3 0.25 # note\n")
	f.Fuzz(func(t *testing.T, text string) {
		space, err := ParseRanges("f", text)
		if err == nil {
			space, err = space.Narrow(nil)
		}
		if err != nil {
			return
		}
		for i, value := range space.values(space.point(space.Start())) {
			if !(value >= space[i].Min && value <= space[i].Max) {
				t.Errorf("%+v starts at %v", space[i], value)
			}
		}
	})
}
