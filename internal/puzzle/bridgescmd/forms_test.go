package bridgescmd

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lambdalifter/lifter/search/bridges"
)

func mustParse(t rapid.TB, text string) *bridges.Puzzle {
	t.Helper()
	puzzles, _, err := bridges.Parse("f", text)
	if err != nil {
		t.Fatal(err)
	}
	return puzzles[0]
}

func TestEveryFormReadsBack(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1500"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.OneOf(rapid.IntRange(1, 4), rapid.IntRange(1, 12))
		rows, cols := side.Draw(t, "rows"), side.Draw(t, "cols")
		cells, grid := []byte(strings.Repeat(".", rows*cols)), ""
		for at, digit := range rapid.MapOfN(rapid.IntRange(0, len(cells)-1), rapid.ByteRange('1', '8'), 1, len(cells)).Draw(t, "islands") {
			cells[at] = digit
		}
		for row := range slices.Chunk(cells, cols) {
			grid += string(row) + "\n"
		}
		for _, f := range forms {
			text := f.write(mustParse(t, grid))
			if again, warnings, err := bridges.Parse("f", text); err != nil || len(warnings) > 0 || again[0].String() != grid {
				t.Fatalf("%s: %q reads back as %q, %q, %v", f.name, text, again, warnings, err)
			}
		}
	})
}

func TestWrittenForms(t *testing.T) {
	for _, c := range []struct{ form, puzzle, want string }{
		{"grid", "2..3\n...1", "2..3\n...1\n"},
		{"table", "2..3\n...1", "2 4\n2 - - 3\n- - - 1\n"},
		{"csv", "2..3\n...1", "2,0,0,3\n0,0,0,1\n"},
		{"csv", "1234\n...1", "4x2\n1,2,3,4\n0,0,0,1\n"},
		{"has", "2..3\n...1", "2 4 3\n2 0 0 3\n0 0 0 1\n"},
		{"id", "2..3\n...1", "4x2m2:2b3c1\n"},
		{"id", "30x1:1zb1", "30x1m2:1zb1\n"},
		{"tatham", "2..3\n...1", "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/bridges.html#4x2m2:2b3c1\n"},
		{"pzpr", "2..3\n...1", "https://puzz.link/p?hashi/4/2/2h3i1\n"},
		{"PZPR", "30x1:1zb1", "https://puzz.link/p?hashi/30/1/1zn1\n"},
	} {
		var f form
		if err := f.Set(c.form); err != nil {
			t.Fatal(err)
		}
		if got := f.write(mustParse(t, c.puzzle)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.form, got, c.want)
		}
	}
}
