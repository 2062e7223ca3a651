package tune

import (
	"bytes"
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"
)

func sampleJournal(t testing.TB) string {
	plan, mines := standInPlan(3)
	plan.Seeds, plan.FinalSeeds = 1, 1
	folder := Folder(t.TempDir())
	finish(t, folder, plan, Options{Generations: 1, Mines: mines, Play: standIn(1)})
	text, err := os.ReadFile(folder.Path("s"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestOneWriterAtATime(t *testing.T) {
	plan, _ := standInPlan(3)
	folder := Folder(t.TempDir())
	journal, err := folder.Create("s", plan)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := folder.Resume("s"); !errors.Is(err, ErrBusy) {
		t.Errorf("a second writer: %v", err)
	}
	if err := journal.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := folder.Create("../s", plan); err == nil {
		t.Error("a study's name may leave its folder")
	}
}

func TestReadJournal(t *testing.T) {
	text := sampleJournal(t)
	want, err := read("j", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	resaved := "\ufeff" + strings.ReplaceAll(text, "\n", " \r\n\r\n")
	if got, err := read("j", strings.NewReader(resaved)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("saved by another editor: %v", err)
	}
	for _, test := range []struct{ old, new, message string }{
		{`"version":1`, `"version":2`, "j:1: the journal has version 2"},
		{`"lifter-study"`, `"other"`, "j:1: not the journal"},
		{`"map":0`, `"map":3`, "j:2: the entry does not fit"},
		{`{"game"`, `{"game`, "j:2: invalid character"},
	} {
		_, err := read("j", strings.NewReader(strings.Replace(text, test.old, test.new, 1)))
		if err == nil || !strings.Contains(err.Error(), test.message) {
			t.Errorf("with %s: %v, want %q", test.new, err, test.message)
		}
	}
}

func FuzzReadJournal(f *testing.F) {
	f.Add([]byte(sampleJournal(f)))
	f.Fuzz(func(t *testing.T, text []byte) {
		study, err := read("j", bytes.NewReader(text))
		if err == nil && (len(study.Chosen()) != len(study.Space) || study.Verdict() == "") {
			t.Errorf("read as %+v", study)
		}
	})
}
