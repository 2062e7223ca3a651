package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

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
	dir := filepath.Join(stderrDir, run)
	if err := os.MkdirAll(filepath.Join(store.Dir, dir), 0o777); err != nil {
		return "", err
	}
	return filepath.Join(dir, name), os.WriteFile(filepath.Join(store.Dir, dir, name), text, 0o666)
}
