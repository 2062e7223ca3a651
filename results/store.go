package results

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
)

const (
	runSuffix = ".jsonl"
	mapsDir   = "maps"
)

// Store is a results folder: NAME.jsonl for each run, and maps/HASH.map for
// each map. Several processes may use one at once. Reading creates nothing.
type Store struct {
	Dir string
}

// Path returns the file of the named run.
func (s Store) Path(name string) string { return filepath.Join(s.Dir, name+runSuffix) }

// Load returns the run with the given name, or else the one in the given file.
func (s Store) Load(nameOrFile string) (*Run, error) {
	for _, name := range []string{nameOrFile, strings.TrimSuffix(nameOrFile, runSuffix)} {
		if name != nameOrFile && isFile(nameOrFile) {
			break
		}
		if checkName(name) == nil && isFile(s.Path(name)) {
			return s.load(name)
		}
	}
	run, err := readFile(nameOrFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q is neither a run in %s nor a file; 'bench history' lists the runs", nameOrFile, s.Dir)
	}
	return run, err
}

// load reads a run of the store, whose name is its file's even after a rename.
func (s Store) load(name string) (*Run, error) {
	run, err := readFile(s.Path(name))
	if err != nil {
		return nil, err
	}
	run.Name = name
	return run, nil
}

// Runs returns every run, oldest first. A file that cannot be read does not
// hide the others: its error is in skipped.
func (s Store) Runs() (runs []*Run, skipped []error) {
	entries, err := os.ReadDir(s.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, []error{err}
	}
	for _, entry := range entries {
		name, ok := strings.CutSuffix(entry.Name(), runSuffix)
		if !ok || entry.IsDir() {
			continue
		}
		switch run, err := s.load(name); {
		case err == nil:
			runs = append(runs, run)
		case !errors.Is(err, errNotRun):
			skipped = append(skipped, err)
		}
	}
	slices.SortFunc(runs, func(a, b *Run) int { return cmp.Or(a.Started.Compare(b.Started), cmp.Compare(a.Name, b.Name)) })
	return runs, skipped
}

// PutMap keeps a map, given as canonical text, under its hash.
func (s Store) PutMap(canonical string) error {
	hash := HashMap(canonical)
	if _, err := s.MapText(hash); err == nil {
		return nil
	}
	dir := filepath.Join(s.Dir, mapsDir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// The maps may be other people's, so they stay out of version control.
	if err := createIfAbsent(filepath.Join(dir, ".gitignore"), "*\n"); err != nil {
		return err
	}
	return replaceFile(s.mapPath(hash), []byte(canonical))
}

// MapText returns the kept map with the given hash. If there is none, the error
// matches fs.ErrNotExist.
func (s Store) MapText(hash string) (string, error) {
	if !hashPattern.MatchString(hash) {
		return "", fmt.Errorf("%q is not a map's hash", hash)
	}
	text, err := os.ReadFile(s.mapPath(hash))
	if err != nil {
		return "", err
	}
	if HashMap(string(text)) != hash {
		return "", fmt.Errorf("%s: the content does not match the name", s.mapPath(hash))
	}
	return string(text), nil
}

func (s Store) mapPath(hash string) string { return filepath.Join(s.Dir, mapsDir, hash+".map") }

func readFile(path string) (*Run, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return Read(path, file)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func createIfAbsent(path, text string) error {
	if isFile(path) {
		return nil
	}
	return replaceFile(path, []byte(text))
}

// replaceFile writes a file so that no reader sees part of it.
func replaceFile(path string, data []byte) error {
	return renameio.WriteFile(path, data, 0o666, renameio.WithTempDir(filepath.Dir(path)))
}
