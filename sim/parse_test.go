package sim_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/sim"
)

const (
	cleanGrid     = "#####\n#RA1 \n#\\L# \n"
	cleanSettings = "Water 1\nGrowth 7\nTrampoline A targets 1\n"
	clean         = cleanGrid + "\n" + cleanSettings
)

func parse(text string) (*sim.Map, []sim.Warning, error) {
	return sim.Parse("m", strings.NewReader(text))
}

func TestSpellingsOfOneMap(t *testing.T) {
	for name, text := range map[string]string{
		"clean":                clean,
		"CRLF":                 strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                   strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":                  "\uFEFF" + clean,
		"UTF-16":               "\xFF\xFE" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"no final newline":     strings.TrimSuffix(clean, "\n"),
		"blank lines around":   "\n \n\n" + cleanGrid + "\n\n\n" + cleanSettings + "\n \n",
		"no gap":               cleanGrid + cleanSettings,
		"spaces in the gap":    cleanGrid + "\t\n          \n" + cleanSettings,
		"spaces and case":      cleanGrid + "  WATER   1 \ngrowth\t7\n\ntrampoline  a  TARGETS 1 \n",
		"ragged rows":          strings.ReplaceAll(clean, " \n", "\n"),
		"defaults spelt out":   clean + "Waterproof 10\nRazors 0\nWater 1\n",
		"an unused trampoline": clean + "Trampoline B targets 2\n",
	} {
		m, warnings, err := parse(text)
		if err != nil || len(warnings) > 0 || m.String() != clean {
			t.Errorf("%s: got %q, %v, %v", name, m, warnings, err)
		}
	}
}

func TestRowsOfSpacesAreCells(t *testing.T) {
	for text, want := range map[string]string{
		"   \nRL\n  \n##\n   \n":      "   \nRL \n   \n## \n   \n",
		"RL\r\n  \r\n  ":              "RL\n  \n  \n",
		"RL\n  \n\n  \nWater 1\n  \n": "RL\n  \n\nWater 1\n",
	} {
		if m, warnings, err := parse(text); err != nil || len(warnings) > 0 || m.String() != want {
			t.Errorf("got %q, %v, %v; want %q", m, warnings, err, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for _, c := range []struct{ text, plays, warning string }{
		{"RL\n\nHighscore 1634\n", "RL\n", `m:3:1: unknown setting "Highscore 1634"`},
		{"RL\nHIGHSCORE 1634\nWater 2\n", "RL\n\nWater 2\n", "m:2:1: unknown setting"},
		{"\nR\\\n", "R\\\n", "m:2:1: no lift"},
		{"##\nRO\n", "##\nRO\n", "m:2:2: the lift is already open"},
		{"RAAL\n", "R##L\n", "m:1:2: trampoline A has no target"},
		{"RAL\n\nTrampoline A targets 4\n", "R#L\n", "m:1:2: trampoline A leads to target 4"},
		{"RL\n\nWater 1\nWater 2\n", "RL\n\nWater 2\n", "m:4:7: Water is set a second time"},
		{"RL\n \n", "RL\n  \n", "m:2:1: a line of spaces is read as a row"},
		{"RL\n  \nWater 1\n", "RL\n  \n\nWater 1\n", "m:2:1: a line of spaces is read as a row"},
		{"RL\n \nWater 1\n", "RL\n\nWater 1\n", "m:2:1: a line of spaces is read as the gap"},
		{"RL\n\n##\n", "RL\n  \n##\n", "m:2:1: an empty line inside the grid"},
	} {
		m, warnings, err := parse(c.text)
		if err != nil || m.String() != c.plays || len(warnings) != 1 || !strings.HasPrefix(warnings[0].String(), c.warning) {
			t.Errorf("%q: got %q, %v, %v; want %q, %s", c.text, m, warnings, err, c.plays, c.warning)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "m:1:1: no grid",
		"\n#L#\n":                        "m:2:1: no robot",
		"R#\n#R\n":                       "m:2:2: a second robot; the first is at line 1, column 1",
		"RLO\n":                          "m:1:3: a second lift",
		"R1L\n##1\n":                     "m:2:3: a second target 1",
		"RL\n#x#\n":                      "m:2:2: unknown cell 'x'",
		"RL\nxx. .\n":                    "m:2:1: unknown cell 'x'",
		"RLλ\n":                          "m:1:3: unknown cell 'λ'",
		"RL\n\nWater -1\n":               "m:3:7: Water cannot be negative",
		"RL\nFlooding  ten\n":            "m:2:11: Flooding needs a whole number",
		"RL\n\nRazors\n":                 "m:3:7: Razors needs a whole number",
		"RL\n\nGrowth 99999999999999\n":  "m:3:8: Growth cannot be over",
		"RL\n\nTrampoline J targets 1\n": "m:3:12: write",
		"RL\n\nWater 1\n####\n":          "m:4:1: a grid row after the settings",
	} {
		_, _, err := parse(text)
		if refusal := new(sim.ParseError); !errors.As(err, &refusal) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestSizeIsCheckedBeforeAllocating(t *testing.T) {
	text := "R" + strings.Repeat("#", 4095) + strings.Repeat("\n#", 4095)
	if m, _, err := parse(text); err != nil || m.Width()*m.Height() != sim.MaxCells {
		t.Fatalf("a map at the limit: %v", err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, _, err := parse(text + "\n#")
	runtime.ReadMemStats(&after)
	if !strings.HasPrefix(fmt.Sprint(err), "m:4097:1: the grid has reached 4096 × 4097") {
		t.Errorf("got %v", err)
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
		t.Errorf("refusing it took %d bytes", used)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(clean, "RRDL")
	f.Add("W*@\n R!\n\nGrowth 1\nFlooding 1\n", "RSWW")
	f.Fuzz(func(t *testing.T, text, route string) {
		m, _, err := parse(text)
		if err != nil || m.Size() > 2000 || len(route) > 100 {
			return
		}
		if again, _, err := parse(m.String()); err != nil || again.String() != m.String() {
			t.Fatalf("%q reads back as %q, %v", m, again, err)
		}
		if games := playBoth(m, route); describe(games["sim"]) != describe(games["pattern"]) {
			t.Fatalf("sim has\n%s\npattern has\n%s", describe(games["sim"]), describe(games["pattern"]))
		}
	})
}
