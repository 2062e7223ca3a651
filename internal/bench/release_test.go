package bench

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/results"
)

// released returns a copy of testdata/release1, which the bench of commit
// 6c2ae66 wrote. Those files must never be renewed.
func released(t *testing.T) desk {
	t.Parallel()
	d := newDesk(t)
	if err := os.CopyFS(d.dir, os.DirFS("testdata/release1")); err != nil {
		t.Fatal(err)
	}
	return d
}

// holds fails unless loaded, written as JSON, has every field of stored.
func (d desk) holds(loaded any, stored string) {
	d.Helper()
	text, err := json.Marshal(loaded)
	var got, want any
	if err != nil || json.Unmarshal(text, &got) != nil || json.Unmarshal([]byte(stored), &want) != nil || !contains(got, want) {
		d.Errorf("stored as\n%s\nbut opened as\n%s (%v)", stored, text, err)
	}
}

func contains(got, want any) bool {
	wanted, isObject := want.(map[string]any)
	if !isObject {
		return reflect.DeepEqual(got, want)
	}
	have, _ := got.(map[string]any)
	for key, value := range wanted {
		if !contains(have[key], value) {
			return false
		}
	}
	return true
}

func TestReleasedRunsOpenWhole(t *testing.T) {
	d := released(t)
	for _, name := range []string{"builtin", "crashed", "part-1of2", "part-2of2"} {
		run, lines := d.load(name), strings.Split(d.read("results/"+name+".jsonl"), "\n")
		if len(run.Cases) != len(lines)-1 {
			t.Fatalf("%s has %d cases in %d lines", name, len(run.Cases), len(lines))
		}
		d.holds(run.Header, lines[0])
		for i, c := range run.Cases {
			d.holds(c, lines[i+1])
		}
	}
	d.run("bench merge part && bench score --run builtin && bench compare part builtin && bench report --out site")
	if warnings := d.start("bench history").exits(0).stderr.String(); warnings != "" {
		t.Error(warnings)
	}
}

func TestAReleasedRunThatCannotResumeSaysSo(t *testing.T) {
	d := released(t)
	for flags, want := range map[string]string{"builtin": "from an older release", "--name builtin": `cannot resume run "builtin"`} {
		if said := d.start("bench run --resume " + flags).exits(2).stderr.String(); !strings.Contains(said, want) {
			t.Errorf("%s: %s", flags, said)
		}
	}
}

func TestReleasedStudiesOpenWhole(t *testing.T) {
	d := released(t)
	folder := tune.FolderOf(results.Store{Dir: filepath.Join(d.dir, "results")})
	for _, name := range []string{"weights", "foreign"} {
		s, err := folder.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(d.read("results/studies/"+name+".jsonl"), "\n")
		d.holds(map[string]any{"format": "lifter-study", "version": 1, "started": s.Started, "plan": s.Plan}, lines[0])
		games, trials := s.Games, s.Trials
		for _, line := range lines[1:] {
			entry := map[string]any{"split": s.Split, "finalists": s.Finalists, "result": s.Result}
			if strings.HasPrefix(line, `{"game"`) {
				entry["game"], games = games[0], games[1:]
			} else if strings.HasPrefix(line, `{"trial"`) {
				entry["trial"], trials = trials[0], trials[1:]
			}
			d.holds(entry, line)
		}
	}
}

func TestReleasedStudyGivesItsTunedValuesAgain(t *testing.T) {
	d := released(t)
	d.run("chmod +x bot.sh && bench tune mines --bot './bot.sh {waits}' --ranges ranges.txt --time 1m --generations 1" +
		" --spread 0.5 --final-seeds 1 --name foreign --resume --out again.json")
	d.holds(json.RawMessage(d.read("again.json")), d.read("values.json"))
}

func TestReleasedStudyResumesFromWhereItWasCut(t *testing.T) {
	d := released(t)
	const journal = "results/studies/foreign.jsonl"
	unfinished, _, _ := strings.Cut(d.read(journal), `{"finalists"`)
	if err := os.WriteFile(filepath.Join(d.dir, journal), []byte(unfinished), 0o600); err != nil {
		t.Fatal(err)
	}
	d.run("chmod +x bot.sh && bench tune mines --bot './bot.sh {waits}' --ranges ranges.txt --time 1m --generations 2" +
		" --spread 0.5 --final-seeds 1 --name foreign --resume")
	if added, kept := strings.CutPrefix(d.read(journal), unfinished); !kept || strings.Contains(added, `"generation":1`) ||
		!strings.Contains(added, `"generation":2`) || !strings.Contains(added, `{"result"`) {
		t.Errorf("the journal went on with\n%s", added)
	}
}

func TestReleasedStudyOfTheBuiltInBotGoesOnWithThisBuild(t *testing.T) {
	d := released(t)
	const journal = "results/studies/weights.jsonl"
	const resume = "bench tune first push wait dive --nodes 500 --generations 1 --final-seeds 1 --name weights --resume --params "
	unfinished, _, _ := strings.Cut(d.read(journal), `{"result"`)
	if err := os.WriteFile(filepath.Join(d.dir, journal), []byte(unfinished), 0o600); err != nil {
		t.Fatal(err)
	}
	d.start(resume + "reward").exits(2)
	if warnings := d.start(resume + "reward,width").exits(0).stderr.String(); !strings.Contains(warnings, "another build") {
		t.Error(warnings)
	}
	// The start and three finalists play the two held-out maps again.
	if added, kept := strings.CutPrefix(d.read(journal), unfinished); !kept || strings.Count(added, `{"game"`) != 8 || !strings.Contains(added, `{"result"`) {
		t.Errorf("the journal went on with\n%s", added)
	}
	d.run(resume + "reward,width")
}

func TestReleasedWeightsOpenWhole(t *testing.T) {
	d := released(t)
	weights, err := heuristic.ReadWeights("weights.json", strings.NewReader(d.read("weights.json")))
	var file struct{ Weights map[string]int }
	if err != nil || json.Unmarshal([]byte(d.read("weights.json")), &file) != nil || len(file.Weights) != 27 {
		t.Fatal(err, file)
	}
	for _, p := range heuristic.Table() {
		got, _ := weights.Get(p.Name)
		if want, stored := file.Weights[p.Name]; stored && got != want {
			t.Errorf("%s is %d, and was stored as %d", p.Name, got, want)
		}
	}
	d.run("bench run one.map --nodes 100 --weights weights.json")
}
