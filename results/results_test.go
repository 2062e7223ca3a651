package results

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/jsonl"
	"github.com/lambdalifter/lifter/maps"
)

// runOf returns a finished run with one row of scores for each map.
func runOf(name string, scores ...[]int) *Run {
	run := &Run{Header: Header{Version: version, Name: name, Seeds: len(scores[0]), Budget: Budget{Seconds: 1}}}
	for i := range scores {
		run.Maps = append(run.Maps, Map{Name: fmt.Sprint("m", i), Hash: HashMap(fmt.Sprint(i))})
	}
	for i, key := range run.Plan() {
		run.Cases = append(run.Cases, Case{Key: key, Score: scores[i/run.Seeds][key.Seed-1], Outcome: Abort, Route: "RA"})
	}
	return run
}

func oneSeed(name string, scores ...int) *Run {
	return runOf(name, slices.Collect(slices.Chunk(scores, 1))...)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func (r *Run) encode() ([]byte, error) {
	var text bytes.Buffer
	err := jsonl.Write(&text, r.records()...)
	return text.Bytes(), err
}

func TestReadTakesFilesAsTheyAreSaved(t *testing.T) {
	run := oneSeed("a", 10, -3)
	text := string(must(run.encode()))
	for name, variant := range map[string]string{
		"clean":             text,
		"CRLF and BOM":      "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"),
		"blank lines":       "\n" + strings.ReplaceAll(text, "\n", " \n\n"),
		"no final newline":  strings.TrimSpace(text),
		"other letter case": strings.ReplaceAll(text, "abort", "Abort"),
		"half a line":       text + `{"map":"m`,
	} {
		if got, err := read("a", strings.NewReader(variant)); err != nil || !reflect.DeepEqual(got, run) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	text := string(must(oneSeed("a", 10, -3).encode()))
	lines := strings.SplitAfter(text, "\n")
	for want, bad := range map[string]string{
		"a: not a run: it is empty":         "",
		"a:1: the first line is not":        "map,score\n",
		"a:1: format version 2 is newer":    strings.Replace(text, `"version":1`, `"version":2`, 1),
		"a:1: 2 maps with 999999 seeds":     strings.Replace(text, `"seeds":1`, `"seeds":999999`, 1),
		"a:2: unexpected end":               lines[0] + "{\n" + lines[2],
		"a:2: the case has no score":        strings.Replace(text, `"score":10,`, "", 1),
		`a:2: unknown outcome "draw"`:       strings.Replace(text, "abort", "draw", 1),
		`a:2: map "m0" with seed 7 is not`:  strings.Replace(text, `"seed":1`, `"seed":7`, 1),
		`a:4: map "m0" with seed 1 appears`: text + lines[1],
	} {
		_, err := read("a", strings.NewReader(bad))
		wantError(t, err, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(must(runOf("a", []int{1, 2}, []int{-3, 0}).encode()))
	f.Fuzz(func(t *testing.T, data []byte) {
		run, err := read("fuzz", bytes.NewReader(data))
		if err != nil {
			return
		}
		text, err := run.encode()
		if err != nil {
			return // a year beyond 9999
		}
		if again, err := read("again", bytes.NewReader(text)); err != nil || !slices.Equal(again.Cases, run.Cases) {
			t.Fatalf("does not survive a round trip: %v", err)
		}
	})
}

func TestWriterResumesAfterACrash(t *testing.T) {
	store, run := Store{t.TempDir()}, oneSeed("a", 1, 2, 3)
	w := must(store.Create(run.Header))
	check(t, w.Append(run.Cases[2]))
	if _, err := store.Resume("a"); !errors.Is(err, ErrBusy) {
		t.Errorf("a second writer got %v", err)
	}
	check(t, w.file.Close())
	check(t, os.WriteFile(store.Path("a"), append(must(os.ReadFile(store.Path("a"))), `{"map":"m0","ha`...), 0o666))

	if _, err := store.Create(run.Header); !errors.Is(err, fs.ErrExist) {
		t.Errorf("creating it again got %v", err)
	}
	w = must(store.Resume("a"))
	if got := w.Run().Missing(); !slices.Equal(got, run.Plan()[:2]) {
		t.Errorf("missing %v", got)
	}
	check(t, errors.Join(w.Append(run.Cases[1]), w.Append(run.Cases[0]), w.Close()))
	if got := must(os.ReadFile(store.Path("a"))); !bytes.Equal(got, must(run.encode())) {
		t.Errorf("the file is\n%s", got)
	}
}

func TestStore(t *testing.T) {
	store := Store{t.TempDir()}
	run := oneSeed("a", 1)
	check(t, must(store.Create(run.Header, run.Cases...)).Close())
	check(t, os.WriteFile(store.Path("journal"), []byte(`{"version":1,"study":"x"}`), 0o666))
	check(t, os.WriteFile(store.Path("broken"), []byte("{\n"), 0o666))
	if runs, skipped := store.Runs(); len(runs) != 1 || len(skipped) != 1 {
		t.Errorf("runs %v, skipped %v", runs, skipped)
	}
	for _, arg := range []string{"a", "a.jsonl", "last", store.Path("a")} {
		if got, err := store.Load(arg); err != nil || !reflect.DeepEqual(got, run) {
			t.Errorf("%s: got %v, %v", arg, got, err)
		}
	}
	_, err := store.Load("b")
	wantError(t, err, "neither a run")
	for _, run.Name = range []string{"", "../a", ".a", "a/b", "-a"} {
		_, err = store.Create(run.Header)
		wantError(t, err, "cannot name a run")
	}

	const text = "R\\L\n"
	check(t, store.PutMap(text))
	check(t, os.WriteFile(store.mapPath(HashMap(text)), []byte("RL\n"), 0o666))
	_, err = store.MapText(HashMap(text))
	wantError(t, err, "does not match")
	check(t, store.PutMap(text))
	if got := must(store.MapText(HashMap(text))); got != text {
		t.Errorf("got %q", got)
	}
}

func TestBestKnown(t *testing.T) {
	official := maps.Catalogue()[0]
	a, b := oneSeed("a", 100, -5, official.Record-1), oneSeed("b", 200, 0, 0)
	a.Cases[2].Hash, b.Cases[2].Hash = official.Content, official.Content
	b.Cases[1].Outcome = Crashed
	best := NewKnown(a, b).Highest()
	if got := []int{best[a.Maps[0].Hash], best[a.Maps[1].Hash], best[official.Content]}; !slices.Equal(got, []int{200, -5, official.Record}) {
		t.Errorf("best known: %v", got)
	}
	if mean, counted := best.MeanShare(b.Cases); mean != 0.5 || counted != 2 {
		t.Errorf("mean share %v of %d", mean, counted)
	}
}

func TestMerge(t *testing.T) {
	whole := runOf("a", []int{1, 2}, []int{3, 4}, []int{5, 6})
	shard := func(index, count int, edits ...func(*Run)) *Run {
		part := &Run{Header: whole.Header}
		part.Shard = Shard{index, count}
		part.Cases = slices.DeleteFunc(slices.Clone(whole.Cases), func(c Case) bool { return !slices.Contains(part.Plan(), c.Key) })
		for _, edit := range edits {
			edit(part)
		}
		return part
	}
	if got := must(Merge([]*Run{shard(3, 3), shard(1, 3), shard(2, 3)})); !reflect.DeepEqual(got, whole) {
		t.Errorf("got %+v", got)
	}
	for want, second := range map[string][]*Run{
		"2/2 is missing":       nil,
		"1/2 is doubled":       {shard(2, 2), shard(1, 2)},
		"one of 3":             {shard(2, 3)},
		"not a shard":          {whole},
		"unfinished":           {shard(2, 2, func(r *Run) { r.Cases = r.Cases[1:] })},
		"differ in budget":     {shard(2, 2, func(r *Run) { r.Budget.Nodes = 5 })},
		"differ in bot binary": {shard(2, 2, func(r *Run) { r.Bot.Hash = "x" })},
		"differ in weights":    {shard(2, 2, func(r *Run) { r.Bot.Weights = map[string]int{"w": 1} })},
		"differ in maps":       {shard(2, 2, func(r *Run) { r.Maps = r.Maps[1:] })},
	} {
		_, err := Merge(append([]*Run{shard(1, 2)}, second...))
		wantError(t, err, want)
	}
}

func TestAnIndependentBestIsNeverOnlyARunsOwn(t *testing.T) {
	a, b := oneSeed("a", 10, 20, 30, 40), oneSeed("b", 5, 0)
	b.Cases[1].Outcome = Crashed
	a.Cases[2].Optimal = true
	copyOfA := *a
	best := NewKnown(a, b, &copyOfA).Independent()
	for i, want := range []int{10, 0, 0, 0} {
		if got := best[a.Maps[i].Hash]; got != want {
			t.Errorf("map %d: got %d, want %d", i, got, want)
		}
	}
	a.Cases[1].Optimal, a.Cases[3].Optimal = true, true
	if got := NewKnown(a, b).Independent()[a.Maps[2].Hash]; got != 30 {
		t.Errorf("with every other map proved or shared, got %d, want 30", got)
	}
}
