package jsonl

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"
)

func ignore([]byte) error { return nil }

func TestResumeMendsWhatACrashOrAnEditorLeft(t *testing.T) {
	for _, left := range []string{"1\n2\n", "1\n2", "1\n2\n{\"ha", "\ufeff1 \r\n\r\n2\r\n", "\xff\xfe1\x00\n\x002\x00"} {
		folder := Folder{Dir: t.TempDir()}
		if err := os.WriteFile(folder.Path("a"), []byte(left), 0o666); err != nil {
			t.Fatal(err)
		}
		file, err := folder.Resume("a", ignore)
		if err != nil {
			t.Fatal(err)
		}
		err = errors.Join(file.Append(3), file.Close())
		if got, _ := os.ReadFile(folder.Path("a")); err != nil || string(got) != "1\n2\n3\n" {
			t.Errorf("%q became %q, %v", left, got, err)
		}
	}
}

func TestNamesAreTakenByRecordsAndByWriters(t *testing.T) {
	folder := Folder{Dir: t.TempDir()}
	if err := os.WriteFile(folder.Path("a"), []byte("\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := folder.Resume("a", ignore); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("resuming an empty file: %v", err)
	}
	file, err := folder.Create("a", "first")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := folder.Resume("a", ignore); !errors.Is(err, ErrBusy) {
		t.Errorf("a second writer: %v", err)
	}
	if file.Append(strings.Repeat("x", maxLine)) == nil {
		t.Error("stored a line that cannot be read")
	}
	if err := file.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := folder.Create("a", "again"); !errors.Is(err, fs.ErrExist) {
		t.Errorf("creating it again: %v", err)
	}
	refusal := errors.New("no")
	_, err = folder.Resume("a", func([]byte) error { return refusal })
	if got, _ := os.ReadFile(folder.Path("a")); !errors.Is(err, refusal) || string(got) != "\"first\"\n" {
		t.Errorf("after a refused record: %q, %v", got, err)
	}
}
