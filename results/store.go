package results

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lambdalifter/lifter/internal/jsonl"
	"github.com/lambdalifter/lifter/internal/safefile"
	"github.com/lambdalifter/lifter/internal/textio"
)

const (
	mapsDir = "maps"
	// maxMapText is the limit of sim.Parse.
	maxMapText = 64 << 20
)

// Last stands for the run that was started last, unless a run has that name.
const Last = "last"

// Store is a results folder: NAME.jsonl for each run, and maps/HASH.map for
// each map. Several processes may use one at once. Reading creates nothing.
type Store struct {
	Dir string
}

func (s Store) folder() jsonl.Folder { return jsonl.Folder{Dir: s.Dir, Kind: "run"} }

// Path returns the file of the named run.
func (s Store) Path(name string) string { return s.folder().Path(name) }

// Load returns the run with the given name, or else the one in the given file.
// Failing both, Last is the run that was started last.
func (s Store) Load(nameOrFile string) (*Run, error) {
	if s.folder().Has(nameOrFile) {
		return s.load(nameOrFile)
	}
	info, err := os.Stat(nameOrFile)
	switch name := strings.TrimSuffix(nameOrFile, jsonl.Suffix); {
	case err == nil && !info.IsDir():
		return readFile(nameOrFile)
	case s.folder().Has(name):
		return s.load(name)
	case nameOrFile == Last:
		return s.loadLatest()
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, err
	}
	if _, err := s.folder().Names(); err != nil {
		return nil, err
	}
	return nil, unknownError{nameOrFile, s.Dir}
}

// ErrUnknown matches the error of Load for what is neither a run nor a file.
var ErrUnknown = errors.New("no such run")

type unknownError struct{ name, dir string }

func (e unknownError) Error() string {
	return fmt.Sprintf("%q is neither a run in %s nor a file; 'bench history' lists the runs", e.name, e.dir)
}

func (unknownError) Unwrap() error { return ErrUnknown }

// loadLatest reads only the first line of the other runs. It does not pass over
// a latest run that is damaged further down.
func (s Store) loadLatest() (*Run, error) {
	names, err := s.folder().Names()
	if err != nil {
		return nil, err
	}
	var runs []*Run
	for _, name := range names {
		if started, ok := startOf(s.Path(name)); ok {
			runs = append(runs, &Run{Header: Header{Name: name, Started: started}})
		}
	}
	if len(runs) == 0 {
		return nil, fmt.Errorf("there is no last run, since %s has none; 'bench run' makes one", s.Dir)
	}
	return s.load(slices.MaxFunc(runs, ByAge).Name)
}

func startOf(path string) (started time.Time, isRun bool) {
	file, err := os.Open(path)
	if err != nil {
		return started, false
	}
	defer func() { _ = file.Close() }()
	_ = jsonl.Read(path, file, func(header []byte) error {
		if run, _, err := parseHeader(header); err == nil {
			started, isRun = run.Started, true
		}
		return io.EOF // ends the reading
	})
	return started, isRun
}

// ByAge orders runs oldest first, and finds a run equal to a copy of itself.
func ByAge(a, b *Run) int { return cmp.Or(a.Started.Compare(b.Started), cmp.Compare(a.Name, b.Name)) }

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
	for run, err := range s.Except() {
		if err != nil {
			skipped = append(skipped, err)
		} else {
			runs = append(runs, run)
		}
	}
	slices.SortFunc(runs, ByAge)
	return runs, skipped
}

// Except reads the runs one at a time, leaving out those that the caller has. It
// yields a run, or the error of a file that cannot be read.
func (s Store) Except(loaded ...*Run) iter.Seq2[*Run, error] {
	return func(yield func(*Run, error) bool) {
		names, err := s.folder().Names()
		if err != nil {
			yield(nil, err)
			return
		}
		for _, name := range names {
			if slices.ContainsFunc(loaded, func(run *Run) bool { return run.Name == name && s.has(run) }) {
				continue
			}
			run, err := s.load(name)
			if otherKind := errors.Is(err, errNotRun) && !errors.Is(err, jsonl.ErrEmpty); !otherKind && !yield(run, err) {
				return
			}
		}
	}
}

// has reports whether the stored run of that name started when run did.
func (s Store) has(run *Run) bool {
	started, isRun := startOf(s.Path(run.Name))
	return isRun && started.Equal(run.Started)
}

// PutMap keeps a map, given as canonical text, under its hash.
func (s Store) PutMap(canonical string) error {
	hash := HashMap(canonical)
	if _, err := s.MapText(hash); err == nil {
		return nil
	}
	dir := filepath.Join(s.Dir, mapsDir)
	// The maps may be other people's, so they stay out of version control.
	if err := jsonl.MakeIgnored(dir); err != nil {
		return err
	}
	return safefile.Write(s.mapPath(hash), []byte(canonical))
}

// MapText returns the kept map with the given hash. If there is none, the error
// matches fs.ErrNotExist.
func (s Store) MapText(hash string) (string, error) {
	if !hashPattern.MatchString(hash) {
		return "", fmt.Errorf("%q is not a map's hash", hash)
	}
	file, err := os.Open(s.mapPath(hash))
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	text, err := textio.ReadAll(file, maxMapText)
	if err != nil {
		return "", fmt.Errorf("%s: %w", s.mapPath(hash), err)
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
	run, err := read(path, file)
	if err == nil {
		run.kept = keptBeside(path)
	}
	return run, err
}

// keptBeside returns the store that keeps maps beside a run's file, or the zero Store.
func keptBeside(path string) Store {
	store := Store{Dir: filepath.Dir(path)}
	if _, err := os.Stat(filepath.Join(store.Dir, mapsDir)); err != nil {
		return Store{}
	}
	return store
}
