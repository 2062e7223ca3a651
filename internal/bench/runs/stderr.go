package runs

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/lambdalifter/lifter/internal/safefile"
	"github.com/lambdalifter/lifter/results"
)

// stderrDir is the part of a results folder that --keep-stderr fills.
const stderrDir = "stderr"

var unfitForFileName = regexp.MustCompile(`^[.-]|[^\pL\pN_.-]`)

// saveStderr writes a case's standard error to a file of its own, and returns the
// file's path within the results folder. A hash of the map's name and content
// tells apart those that the rest of the path does not.
func saveStderr(store results.Store, run string, key results.Key, text []byte) (string, error) {
	name := fmt.Sprintf("%.50s-%.8s-%d.txt", unfitForFileName.ReplaceAllString(key.Map, "_"), results.HashMap(key.Map+key.Hash), key.Seed)
	path := filepath.Join(stderrDir, run, name)
	if err := os.MkdirAll(filepath.Join(store.Dir, stderrDir, run), 0o777); err != nil {
		return "", err
	}
	return path, safefile.Write(filepath.Join(store.Dir, path), text)
}

// copyStderr keeps a case's standard error that comes from another results folder.
// It returns the path within this one, which is numbered if another case has the first.
func copyStderr(store results.Store, path string, text []byte) (string, error) {
	whole := filepath.Join(store.Dir, path)
	if err := os.MkdirAll(filepath.Dir(whole), 0o777); err != nil {
		return "", err
	}
	suffix := filepath.Ext(whole)
	whole, err := safefile.WriteNew(strings.TrimSuffix(whole, suffix), suffix, text)
	return filepath.Join(filepath.Dir(path), filepath.Base(whole)), err
}
