package bench_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/results"
)

// What the real bot must recover from. These follow the search: choose weights
// that cost it a good part of its score on most such maps.
const (
	badWeights = `{"width": 450}` // too wide a beam to get far
	badParams  = "width"
	badBot     = "--strategy beam --nodes 1000"
	badMaps    = "earth --size 18x12"
)

func TestRecoversFromBadWeights(t *testing.T) {
	if testing.Short() {
		t.Skip("plays the real bot a hundred times")
	}
	t.Parallel()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "bad.json"), []byte(badWeights), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		"maps gen " + badMaps + " --count 13 --out study",
		"maps gen " + badMaps + " --count 6 --seed 100 --out unseen",
		"tune study --weights bad.json --params " + badParams + " --generations 2 --spread 0.3 --held-out 0.75 --final-seeds 1 --out tuned.json " + badBot,
		"run unseen --weights bad.json --name bad " + badBot,
		"run unseen --weights tuned.json --name tuned " + badBot,
	} {
		cmd := exec.CommandContext(t.Context(), "bench", strings.Fields(line)...)
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		if t.Logf("bench %s\n%s", line, output); err != nil {
			t.Fatal(err)
		}
	}
	runs, _ := results.Store{Dir: filepath.Join(dir, "results")}.Runs()
	if bad, tuned := runs[0].Total(), runs[1].Total(); tuned < bad+bad/10 {
		t.Errorf("on unseen maps the tuned weights score %d, and the bad ones %d", tuned, bad)
	}
}
