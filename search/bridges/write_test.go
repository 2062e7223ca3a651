package bridges

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"
)

// readsBack writes a puzzle in every form, and wants it back with no warning.
func readsBack(p *Puzzle) error {
	for _, form := range Forms() {
		text := p.Text(form)
		if again, warnings, err := Parse("f", text); err != nil || len(warnings) > 0 || again[0].String() != p.String() {
			return fmt.Errorf("%s: %q reads back as %q, %q, %v", form, text, again, warnings, err) //nolint:errorlint // err may be nil.
		}
	}
	return nil
}

func TestEveryFormReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.OneOf(rapid.IntRange(1, 4), rapid.IntRange(1, 12))
		p := &Puzzle{rows: side.Draw(t, "rows"), cols: side.Draw(t, "cols")}
		p.cells = make([]uint8, p.rows*p.cols)
		for at, number := range rapid.MapOfN(rapid.IntRange(0, len(p.cells)-1), rapid.Uint8Range(1, maxNumber), 1, len(p.cells)).Draw(t, "islands") {
			p.cells[at] = number
		}
		if err := readsBack(p); err != nil {
			t.Fatal(err)
		}
	})
}

func TestWrittenForms(t *testing.T) {
	p := mustParse(t, "2..3\n...1")
	for form, want := range map[Form]string{
		Grid:       "2..3\n...1\n",
		Table:      "2 4\n2 - - 3\n- - - 1\n",
		CSV:        "2,0,0,3\n0,0,0,1\n",
		Has:        "2 4 3\n2 0 0 3\n0 0 0 1\n",
		GameID:     "4x2m2:2b3c1\n",
		TathamLink: "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/bridges.html#4x2m2:2b3c1\n",
		PzprLink:   "https://puzz.link/p?hashi/4/2/2h3i1\n",
	} {
		if got := p.Text(form); got != want {
			t.Errorf("%s: got %q, want %q", form, got, want)
		}
	}
	long := mustParse(t, "30x1:1zb1")
	if got := long.Text(GameID) + long.Text(PzprLink); got != "30x1m2:1zb1\n"+pzprSite+"30/1/1zn1\n" {
		t.Errorf("long runs of water: got %q", got)
	}
}
