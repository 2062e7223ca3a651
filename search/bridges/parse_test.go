package bridges

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestFormsOfOnePuzzleReadAlike(t *testing.T) {
	const want = "2.3\n...\n..1\n"
	for _, text := range []string{
		want, "203\n000\n001", "2 3\n\n  1\n", "\ufeff2.3\r\n...\r\n..1\r\n", "\n\n2.3  \n...\t\n..1\n \n\n", "2.3\r...\r..1", "2.3\n…\n..1",
		"3 3 3\n2 0 3\n0 0 0\n0 0 1\n", "\n 3\t3 3 \r\n\r\n 2  0  3 \r\n0\t0\t0\r\n0 0 1\r\n\r\n",
		"3x3m2:2a3e1", " 3X3M2:2A3E1 \r\n\n", "3x3:2a3bc1", "3x3i30e10m2d0:2a3e1",
	} {
		puzzles, warnings, err := Parse("f", text)
		if err != nil || len(warnings) > 0 || len(puzzles) != 1 || puzzles[0].String() != want {
			t.Errorf("%q: got %v, %q, %v", text, puzzles, warnings, err)
		}
	}
}

func TestGridsThatStartLikeAHeader(t *testing.T) {
	for text, want := range map[string]string{
		"1 2 1":          "1.2.1\n",
		"2 3 2\n\n1 1 1": "2.3.2\n.....\n1.1.1\n",
		"1 3 2\n1 0 1":   "1.1\n", // the header agrees
	} {
		puzzles, warnings, err := Parse("f", text)
		if err != nil || len(warnings) > 0 || puzzles[0].String() != want {
			t.Errorf("%q: got %v, %q, %v", text, puzzles, warnings, err)
		}
	}
}

func TestDrawnBridgesAreRead(t *testing.T) {
	got := mustParse(t, "4==5-1\nH  \"\n3..4-1\n|  |\n1  1").Drawn()
	want := []Bridge{{0, 0, 0, 3, 2}, {0, 0, 2, 0, 2}, {0, 3, 0, 5, 1}, {0, 3, 2, 3, 2}, {2, 0, 4, 0, 1}, {2, 3, 2, 5, 1}, {2, 3, 4, 3, 1}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBadTextNamesLineAndCause(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"f", " \n", "f: is empty"},
		{"f", "...\n...", "f:1: the grid has no islands"},
		{"f", "\n1.1\n.9.", "f:3: unexpected '9' in column 2"},
		{"f", "1\t1", `f:1: unexpected '\t' in column 2`},
		{"f", "1.1\n|..", "f:2: the bridge in column 1 does not run"},
		{"f", "2-=2", "f:1: the bridge in column 2 does not run"},
		{"f", "1|1", "f:1: the bridge in column 2 does not run"},
		{"f", strings.Repeat("1", 3000) + strings.Repeat("\n1", 3000), "limit of 4194304 cells"},
		{"f", strings.Repeat(" ", MaxText+1), "f: longer than the limit"},
		{"f.has", "2 2 2\n1 1\n0", "f.has:3: the header promises 2 columns, but this row has 1"},
		{"f.HAS", "2 2 3\n1 1\n0 0", "f.HAS:1: the header promises 3 islands, but there are 2"},
		{"f.has", "3 2 2\n1 1", "f.has:1: the header promises 3 rows, but there are 1"},
		{"f.has", "1 2 2\n1 1\n0 0", "f.has:3: the header promises 1 rows, but there are more"},
		{"f", "2 2 2\n1 9\n0 0", `f:2: "9" is not a number from 0 to 8`},
		{"f", "3x1m3:1a1", "f:1: m3 is not supported"},
		{"f", "3x1m2L:1a1", "the rule against loops"},
		{"f", "3x1m2q:1a1", `unknown parameter "q"`},
		{"f", "3x1m2#1234", "random seed"},
		{"f", "3x1m2:1a1\n\n3x1m2:1b1", "f:3: the game ID describes 4 cells, but a 3x1 grid has 3"},
		{"f", "3x1m2:1a", "describes 2 cells"},
		{"f", "3x1m2:1a9", "unexpected '9'"},
		{"f", "3x1m2:c", "no islands"},
		{"f", "0x0m2:", "no islands"},
		{"f", "3x1m2:1a1\n1.1", "f:2: expected one whole game ID"},
		{"f", "99999999999999999999x4294967296m2:1", "limit of 4194304 cells"},
	} {
		if _, _, err := Parse(c.name, c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestDoubtfulTextGetsAWarning(t *testing.T) {
	for text, want := range map[string]string{
		"2.2\n..\n2.2":      "f:2: this row has 2 cells and the longest has 3",
		"2.2\n\n2.2":        "f:2: this row has 0 cells",
		"3 2 2\n1 1\n0 0\n": "f:1: the header promises 3 rows, but there are 2; read as a text grid",
	} {
		if _, warnings, err := Parse("f", text); err != nil || len(warnings) != 1 || !strings.HasPrefix(warnings[0], want) {
			t.Errorf("%q: got %q, %v; want %q", text, warnings, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"2-3\n..H\n..2", "2 2 2\n1 1\n0 0", "3x3m2:2a3e1\n2x1:11", ".1.\n1-1\n.1.", "\v"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		puzzles, _, err := Parse("f", text)
		if (err == nil) == (len(puzzles) == 0) {
			t.Fatalf("%d puzzles and error %v", len(puzzles), err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		for _, p := range puzzles {
			if again := mustParse(t, p.String()); again.String() != p.String() {
				t.Errorf("%q reads back as %q", p, again)
			}
			if solution, err := Solve(ctx, p); err == nil {
				if err := Check(p.With(solution...)); err != nil {
					t.Error(err)
				}
			}
			if step, err := Hint(ctx, p); err == nil && step.Text == "" {
				t.Errorf("a hint with no text: %+v", step)
			}
		}
	})
}
