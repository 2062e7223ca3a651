package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// holds checks the whole of the current folder, given as name=content.
func holds(t *testing.T, want string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	var got []string
	for _, entry := range entries {
		text, _ := os.ReadFile(entry.Name())
		got = append(got, entry.Name()+"="+string(text))
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestOnlyAFileOfTheSameKindIsReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	page := Output{Path: "a", Kind: "a page", Replaces: Containing("page")}
	must(t, page.Check())
	must(t, page.Write([]byte("page1")))
	must(t, page.Write([]byte("page2")))
	holds(t, "a=page2")
	must(t, Write("a", []byte("notes")))
	for _, err := range []error{page.Check(), page.Write([]byte("page3"))} {
		if !errors.Is(err, fs.ErrExist) || !strings.Contains(err.Error(), "a exists and is not a page") {
			t.Errorf("got %v", err)
		}
	}
	holds(t, "a=notes")
	page.Force = true
	must(t, page.Write([]byte("page4")))
	must(t, os.Chmod("a", 0o444))
	if page.Force = false; page.Write([]byte("page5")) == nil {
		t.Error("a read-only file was replaced")
	}
	holds(t, "a=page4")
}

func TestLinksAndPermissionsStay(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", []byte("old"), 0o600))
	must(t, os.Symlink("a", "b"))
	must(t, Write("b", []byte("new")))
	holds(t, "a=new b=new")
	if info, err := os.Stat("a"); err != nil || info.Mode() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestAFailureKeepsTheFileAndADraftIsTakenOver(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile(".a.lifter-draft", []byte("left by a killed writer"), 0o666))
	must(t, Write("a", []byte("old")))
	holds(t, "a=old")
	must(t, os.WriteFile(".b.lifter-draft", nil, 0o666))
	Sweep(".")
	if err := WriteWith("a", func(io.Writer) error { return io.ErrShortWrite }); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
	holds(t, "a=old")
	if err := Write(filepath.Join("none", "a"), nil); err == nil || err.Error() != "cannot write none/a: no such file or directory" {
		t.Errorf("got %v", err)
	}
}

func TestNewFilesWrittenTogetherAreAllKept(t *testing.T) {
	t.Chdir(t.TempDir())
	var writers errgroup.Group
	for i := range 8 {
		writers.Go(func() error {
			path, err := WriteNew("a", ".map", fmt.Append(nil, i/2))
			if text, _ := os.ReadFile(path); string(text) != fmt.Sprint(i/2) {
				t.Errorf("%s has %q, want %d", path, text, i/2)
			}
			return err
		})
	}
	must(t, writers.Wait())
}
