package maps_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

func parse(t *testing.T, file maps.File) *sim.Map {
	t.Helper()
	m, warnings, err := sim.Parse(file.Name, strings.NewReader(file.Text))
	if err != nil || len(warnings) > 0 {
		t.Fatalf("%s: error %v, warnings %v", file.Name, err, warnings)
	}
	return m
}

func TestEmbeddedMapsCoverEveryRule(t *testing.T) {
	var all strings.Builder
	for _, file := range maps.EmbeddedIn("embedded") {
		all.WriteString(parse(t, file).String())
	}
	for _, feature := range []string{"*", "@", "!", "W#", "Water ", "Flooding", "Waterproof", "Growth", "Razors", "Trampoline"} {
		if !strings.Contains(all.String(), feature) {
			t.Errorf("no embedded map has %q", feature)
		}
	}
}

func TestGeneratedMapsAreSound(t *testing.T) {
	for _, family := range maps.Families() {
		for width := 5; width < 24; width++ {
			for height := 5; height < 24; height += 3 {
				for seed := range uint64(4) {
					text, err := maps.Generate(family, width, height, seed)
					if err != nil {
						t.Fatal(err)
					}
					name := fmt.Sprint(family, width, height, seed)
					if m := parse(t, maps.File{Name: name, Text: text}); m.Width() != width || m.Height() != height || m.Lambdas() == 0 {
						t.Fatalf("%s is %d x %d with %d lambdas", name, m.Width(), m.Height(), m.Lambdas())
					}
				}
			}
		}
	}
}

func TestRaggedMapsHaveTheCrowdsMakeUp(t *testing.T) {
	for _, family := range []maps.Family{maps.Ragged, maps.RaggedBeard, maps.RaggedFlood} {
		text, err := maps.Generate(family, 150, 150, 1)
		if err != nil {
			t.Fatal(err)
		}
		for symbol, span := range map[string][2]int{" ": {28, 50}, ".": {25, 36}, "*": {15, 22}, `\`: {8, 12}} {
			if percent := 100 * strings.Count(text, symbol) / len(text); percent < span[0] || percent > span[1] {
				t.Errorf("%s: %d%% of the cells are %q", family, percent, symbol)
			}
		}
		m := parse(t, maps.File{Name: string(family), Text: text})
		if m.Growing() != (family != maps.Ragged) || (m.Settings().Flooding > 0) != (family == maps.RaggedFlood) {
			t.Errorf("%s: beards %t, settings %+v", family, m.Growing(), m.Settings())
		}
	}
}

func filesIn(t *testing.T, set string) (files []maps.File) {
	t.Helper()
	for _, name := range maps.NamesIn(set) {
		file, ok := maps.Named(name)
		if !ok || file.Name != name {
			t.Fatalf("%s: found %t, named %q", name, ok, file.Name)
		}
		files = append(files, file)
	}
	return files
}

func TestAnyRecipeIsAName(t *testing.T) {
	for name, want := range map[string]bool{
		"ragged-beard-9x8-1": true, "rooms-5x5-18446744073709551615": true,
		"rocky-9x9": false, "rocky-09x9-1": false, "lava-9x9-1": false, "rocky-4x9-1": false, "rocky 9 9 1": false, "": false,
	} {
		if file, ok := maps.Named(name); ok != want || ok && file.Name != name {
			t.Errorf("%q: found %t, named %q", name, ok, file.Name)
		}
	}
}

func TestGenerateRefuses(t *testing.T) {
	for _, c := range []struct {
		family        maps.Family
		width, height int
		want          string
	}{
		{"lava", 10, 10, "unknown family"},
		{maps.Maze, 4, 10, "too small"},
		{maps.Maze, 10, -1, "too small"},
		{maps.Maze, 4097, 4096, "more than 16777216 cells"},
		{maps.Winnable, 1025, 1024, "more than 1048576 cells"},
		{maps.Maze, 1 << 30, 1 << 30, "more than 16777216 cells"},
	} {
		if _, err := maps.Generate(c.family, c.width, c.height, 1); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

// Users' stored runs depend on these sets, on every platform and in every release.
func TestGeneratedSetsNeverChange(t *testing.T) {
	for set, want := range map[string]string{
		"generated": "36 efc6f19ca85baf26", "large": "12 f7ae49c87f880917", "ragged": "12 bc66cb5bc53fc010",
		"winnable": "10 2dab0dbe45f67187", "shapes": "14 be741008d466de3d",
	} {
		files := filesIn(t, set)
		if got := fmt.Sprintf("%d %.8x", len(files), sha256.Sum256(fmt.Append(nil, files))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCatalogueMatchesTheOfficialMaps(t *testing.T) {
	catalogue := maps.Catalogue()
	total := 0
	for _, official := range catalogue {
		total += official.Record
	}
	if len(catalogue) != 46 || total != 86974 {
		t.Fatalf("%d maps whose records total %d", len(catalogue), total)
	}
	for _, official := range slices.Concat(catalogue, maps.Crowd(), maps.Wild()) {
		data, err := os.ReadFile(testenv.Map(t, official.Set+"/"+official.Name))
		if err != nil {
			t.Fatal(err)
		}
		m, _, err := sim.Parse(official.Name, strings.NewReader(string(data)))
		if err != nil {
			t.Fatal(err)
		}
		if fmt.Sprintf("%x", sha256.Sum256(data)) != official.SHA256 || results.HashMap(m.String()) != official.Content {
			t.Errorf("%s: a hash in the catalogue is wrong", official.Name)
		}
	}
}

func TestTheCrowdMinesAreCreditedToNoMaker(t *testing.T) {
	for _, file := range []string{"catalogue.go", "catalogue_crowd.txt", "doc.go", "ragged.go", "../docs/maps.md"} {
		text, err := os.ReadFile(file)
		if err != nil || strings.Contains(string(text), "team TBD") {
			t.Errorf("%s credits the team that only collected them; %v", file, err)
		}
	}
}
