package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReadTextNamesItsFailures(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "long"), []byte("12345"), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, cause := range map[string]string{
		"long": "larger than the limit of 4 B", "absent": "no such file or directory", "": "is a directory",
	} {
		path := filepath.Join(dir, name)
		if _, err := ReadText(path, nil, 4); fmt.Sprint(err) != path+": "+cause {
			t.Errorf("%s: got %v, want %s", name, err, cause)
		}
	}
}

func TestOnlyATerminalIsOne(t *testing.T) {
	null, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer null.Close() //nolint:errcheck // Nothing was written.
	for _, stream := range []any{null, &strings.Builder{}, nil} {
		if IsTerminal(stream) || UseColour(stream) {
			t.Errorf("%T passes for a terminal", stream)
		}
	}
}
