package tune

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) Space {
	t.Helper()
	space, err := ParseRanges("f", text)
	if err != nil {
		t.Fatal(err)
	}
	return space
}

func TestPointsMapIntoRangesAndBack(t *testing.T) {
	space := mustParse(t, "flag 0 1\nlow 0 500 10\nsigned -7 7\nmode a|b|c\nrate 0.001 0.5\nsize 1 9 log\ntiny 1e-9 10 log")
	rng := rand.New(rand.NewPCG(1, 1))
	seen := make(map[string]map[float64]bool)
	for _, p := range space {
		seen[p.Name] = make(map[float64]bool)
	}
	for range 2000 {
		point := make([]float64, space.axes())
		for axis := range point {
			point[axis] = 3 * rng.NormFloat64()
		}
		values := space.values(point)
		for i, p := range space {
			if values[i] < p.Min || values[i] > p.Max || !p.Real && values[i] != math.Round(values[i]) {
				t.Fatalf("%s = %v", p.Name, values[i])
			}
			seen[p.Name][values[i]] = true
		}
		if again := space.values(space.point(values)); !slices.Equal(again, values) {
			t.Fatalf("%v came back as %v", values, again)
		}
	}
	for name, want := range map[string]int{"flag": 2, "signed": 15, "mode": 3, "size": 9} {
		if len(seen[name]) != want {
			t.Errorf("reached %d of the %d values of %s", len(seen[name]), want, name)
		}
	}
}

func TestALogRangeGivesEachDecadeItsShare(t *testing.T) {
	p := mustParse(t, "rate 1e-6 100 log")[0]
	for quarter, want := range []string{"0.000001", "0.0001", "0.01", "1", "100"} {
		if got := p.Text(p.value(float64(quarter) / 4)); got != want {
			t.Errorf("%d quarters along is %s, want %s", quarter, got, want)
		}
	}
}

func TestSelect(t *testing.T) {
	space := Space{{Name: "a", Max: 1}, {Name: "fixed"}, {Name: "c", Max: 1}}
	for _, names := range [][]string{nil, {"C", " a", "c"}} {
		if got, rest, err := space.Select(names); err != nil || !slices.Equal(got.Names(), []string{"a", "c"}) || len(rest) != 1 {
			t.Errorf("Select(%q) = %v, %v, %v", names, got, rest, err)
		}
	}
	for _, name := range []string{"fixed", "d"} {
		if _, _, err := space.Select([]string{name}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("Select(%q): %v", name, err)
		}
	}
}

func TestNarrow(t *testing.T) {
	weights := mustParse(t, "a 0 100 10\nb 0 100 10\nc 0 100 10\nd 0 100 10\ne 0 100 10")
	got, names, err := weights.Narrow("f", "D 7 7\nc 20|40\nb 1 50 30\na 20 80 log", nil)
	want := Space{
		{Name: "a", Min: 20, Max: 80, Start: 10, Log: true},
		{Name: "b", Min: 1, Max: 50, Start: 30},
		{Name: "c", Max: 2, Start: 2, Choices: []string{"20", "40", "10"}},
		{Name: "d", Min: 7, Max: 7, Start: 7},
		weights[4],
	}
	if err != nil || !reflect.DeepEqual(got, want) || !slices.Equal(names, []string{"c", "b", "a"}) {
		t.Fatalf("Narrow = %+v, %v, %v", got, names, err)
	}
	if first := got.values(got.point(got.Start()))[0]; first != 20 {
		t.Errorf("the search for a begins at %v, and not at the nearer end", first)
	}
	for text, message := range map[string]string{
		"z 0 1":       `f:1: no parameter is named "z"`,
		"\na 0 101":   "f:2: a is a whole number from 0 to 100, and cannot be 101",
		"a 0 10 2.5":  "cannot be 2.5",
		"a 5|fast":    "cannot be fast",
		"a 3 3":       "f: no parameter has a range",
		"a 0 100 log": "a minimum above 0",
	} {
		if _, _, err := weights.Narrow("f", text, nil); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("Narrow(%q): %v, want %q", text, err, message)
		}
	}
}

func TestParseLogRangesAndChoices(t *testing.T) {
	want := Space{{Name: "width", Min: 1, Max: 10000, Start: 100, Log: true}, {Name: "mode", Max: 2, Start: 1, Choices: []string{"fast", "safe", "-x"}}}
	for _, text := range []string{
		"width 1 10000 log\nmode fast|safe|-x safe",
		"width 1 10000 100 LOG\r\nmode  fast | safe |\t-x  Safe # note",
		"width log 1 10000 100\nmode fast|safe|-x safe",
	} {
		if got := mustParse(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("ParseRanges(%q) = %+v", text, got)
		}
	}
}

func TestParseRanges(t *testing.T) {
	want := Space{{Name: "depth", Min: 1, Max: 10, Start: 5}, {Name: "greed", Min: 0, Max: 1, Start: 0.25, Real: true}}
	for _, text := range []string{
		"depth 1 10\ngreed 0 1 0.25\n",
		"# name min max start\r\n\r\n  depth\t1 +10  # plies\r\ngreed\u00a00 1 25e-2",
		"depth 1 10 5\rgreed 0.0 1.0 .25\r",
	} {
		if got, err := ParseRanges("f", text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("ParseRanges(%q) = %v, %v", text, got, err)
		}
	}
	for text, message := range map[string]string{
		"# nothing":          "f: no parameters",
		"a 1":                "f:1: expected",
		"\na 2 1":            "f:2: a: the minimum 2 is above",
		"a 1 2 3":            "f:1: a: the start 3 is outside",
		"a 0 1,5":            `f:1: "1,5" is not a number`,
		"a 0 NaN":            `f:1: "NaN" is not a number`,
		"a 0 1\nA 0 1":       "f:2: A is listed twice",
		"a 0 9 log":          "f:1: a: a log range needs a minimum above 0",
		"a x|y z":            `f:1: a: the start "z" is not one of`,
		"a x|x":              "the choice x is listed twice",
		"a x||y":             `"" cannot be a choice`,
		"a x|y;z":            `"y;z" cannot be a choice`,
		"a x|two words here": "a choice is one word",
		"seed 0 1":           "f:1: the bench fills {seed}",
		"$(boom) 0 1":        "cannot name a parameter",
		"a 0 1e-300 0.0":     "cannot be searched",
	} {
		if _, err := ParseRanges("f", text); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("ParseRanges(%q): %v, want %q", text, err, message)
		}
	}
}

func FuzzParseRanges(f *testing.F) {
	f.Add("depth 1 10\ngreed -1 1e3 0.25 # note\nsize 1 99 log\nmode a|b b\n")
	f.Fuzz(func(t *testing.T, text string) {
		space, err := ParseRanges("f", text)
		if err == nil {
			space, _, err = space.Select(nil)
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
