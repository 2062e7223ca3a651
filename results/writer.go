package results

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/gofrs/flock"
)

var namePattern = regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_.+=,@: -]*$`)

func checkName(name string) error {
	if !namePattern.MatchString(name) || utf8.RuneCountInString(name) > 100 {
		return fmt.Errorf("%q cannot name a run: use up to 100 letters, digits and _.+=,@:-, starting with a letter or digit", name)
	}
	return nil
}

// Writer appends cases to one run, and keeps other writers away from it by a
// lock that ends with the process. Its methods may be called concurrently.
type Writer struct {
	mutex sync.Mutex
	run   *Run
	path  string
	file  *os.File
	lock  *flock.Flock
}

// ErrBusy means that another process is writing the run.
var ErrBusy = errors.New("another bench is writing it")

// Create starts a run, with any cases that it already has. If the name is
// taken, the error matches fs.ErrExist or ErrBusy.
func (s Store) Create(header Header, cases ...Case) (*Writer, error) {
	header.Version = Version
	if err := header.check(); err != nil {
		return nil, err
	}
	return s.open(header.Name, func() (*Run, error) {
		if isFile(s.Path(header.Name)) {
			return nil, fmt.Errorf("run %q: %w", header.Name, fs.ErrExist)
		}
		return &Run{Header: header, Cases: slices.Clone(cases)}, nil
	})
}

// Resume reopens the named run.
func (s Store) Resume(name string) (*Writer, error) {
	return s.open(name, func() (*Run, error) { return s.load(name) })
}

// open takes the run's lock, and only then asks for its content.
func (s Store) open(name string, content func() (*Run, error)) (*Writer, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	// The lock has a file of its own, since the run's is replaced when sorted.
	locks := filepath.Join(s.Dir, ".locks")
	if err := os.MkdirAll(locks, 0o777); err != nil {
		return nil, err
	}
	if err := createIfAbsent(filepath.Join(locks, ".gitignore"), "*\n"); err != nil {
		return nil, err
	}
	w := &Writer{path: s.Path(name), lock: flock.New(filepath.Join(locks, name+".lock"), flock.SetPermissions(0o666))}
	locked, err := w.lock.TryLock()
	if err == nil && !locked {
		err = ErrBusy
	}
	if err != nil {
		return nil, fmt.Errorf("run %q: %w", name, err)
	}
	if w.run, err = content(); err == nil {
		// Rewriting drops half a line that a crash may have left.
		err = w.rewrite()
	}
	if err == nil {
		w.file, err = os.OpenFile(w.path, os.O_WRONLY|os.O_APPEND, 0)
	}
	if err != nil {
		return nil, errors.Join(err, w.lock.Unlock())
	}
	return w, nil
}

func (w *Writer) rewrite() error {
	w.run.sort()
	text, err := w.run.encode()
	if err != nil {
		return err
	}
	return replaceFile(w.path, text)
}

// Append saves a case. It is on disk when Append returns.
func (w *Writer) Append(c Case) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if err := writeLine(w.file, c); err != nil {
		return err
	}
	w.run.Cases = append(w.run.Cases, c)
	return w.file.Sync()
}

// Run returns the run so far.
func (w *Writer) Run() *Run {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	run := &Run{Header: w.run.Header, Cases: slices.Clone(w.run.Cases)}
	run.sort()
	return run
}

// Close puts the file's cases in the order of the plan, so that two runs diff
// line by line, and releases the run.
func (w *Writer) Close() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return errors.Join(w.file.Close(), w.rewrite(), w.lock.Unlock())
}

// Discard removes the run and releases it.
func (w *Writer) Discard() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return errors.Join(w.file.Close(), os.Remove(w.path), w.lock.Unlock())
}
