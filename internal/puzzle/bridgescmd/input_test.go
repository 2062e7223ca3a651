package bridgescmd

import (
	"encoding/json"
	"regexp"
	"slices"
	"testing"

	"github.com/lambdalifter/lifter/search/bridges"
)

func FuzzParseBridges(f *testing.F) {
	for _, seed := range []string{`{"solved": true, "bridges": [[0, 0, 0, 2, 2]]}`, "\n[[0,2,2,2,1],[0,0,0,2,2]]", `[[1]]`, `null`, ``, `{"bridges": [null]}`} {
		f.Add([]byte(seed))
	}
	puzzles, _, err := bridges.Parse("puzzle", "2.3\n...\n..1")
	if err != nil {
		f.Fatal(err)
	}
	located := regexp.MustCompile(`^f:\d+: `)
	f.Fuzz(func(t *testing.T, text []byte) {
		list, err := parseBridges("f", text)
		if err != nil {
			if !located.MatchString(err.Error()) {
				t.Errorf("the error names no line: %v", err)
			}
			return
		}
		written, _ := json.Marshal(list)
		if again, err := parseBridges("f", written); err != nil || !slices.Equal(again, list) {
			t.Errorf("%v reads back as %v, %v", list, again, err)
		}
		game := puzzles[0].With(list...)
		step, err := bridges.Hint(t.Context(), game)
		if err != nil || (step.Kind == bridges.Solved) != (bridges.Check(game) == nil) {
			t.Errorf("%v: the hint %+v, %v disagrees with the check", list, step, err)
		}
	})
}
