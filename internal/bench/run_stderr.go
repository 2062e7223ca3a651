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
	path := filepath.Join(stderrDir, run, name)
	return path, writeInStore(store, path, text)
}

// writeInStore writes a file at a path within the results folder.
func writeInStore(store results.Store, path string, text []byte) error {
	path = filepath.Join(store.Dir, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o666)
}
