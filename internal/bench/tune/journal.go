package tune

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

// ErrBusy means that another process has the study open.
var ErrBusy = errors.New("another bench is working on it")

// Journal is a study open for writing. A lock that ends with the process keeps
// other writers away.
type Journal struct {
	Study *Study
	file  *os.File
	lock  *flock.Flock
}

// Create starts the journal of a new study. If the name is taken, the error
// matches fs.ErrExist.
func (f Folder) Create(name string, plan Plan) (*Journal, error) {
	if err := plan.check(); err != nil {
		return nil, err
	}
	first, err := json.Marshal(header{Format: format, Version: version, Started: time.Now().UTC(), Plan: plan})
	if err != nil {
		return nil, err
	}
	return f.open(name, func(path string) error {
		if _, err := os.Stat(path); err == nil {
			return fmt.Errorf("study %q: %w", name, fs.ErrExist)
		}
		return renameio.WriteFile(path, append(first, '\n'), 0o666, renameio.WithTempDir(filepath.Dir(path)))
	})
}

// Resume reopens the journal of a study.
func (f Folder) Resume(name string) (*Journal, error) {
	return f.open(name, func(string) error { return nil })
}

// open takes the study's lock, calls prepare, and reads the journal.
func (f Folder) open(name string, prepare func(path string) error) (*Journal, error) {
	if !validName(name) {
		return nil, fmt.Errorf("%q cannot name a study: use up to 100 letters, digits and _.+-, starting with a letter or digit", name)
	}
	locks := filepath.Join(string(f), ".locks")
	if err := os.MkdirAll(locks, 0o777); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(locks, ".gitignore"), []byte("*\n"), 0o666); err != nil {
		return nil, err
	}
	j := &Journal{lock: flock.New(filepath.Join(locks, name+".lock"), flock.SetPermissions(0o666))}
	locked, err := j.lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, fmt.Errorf("study %q: %w", name, ErrBusy)
	}
	if err = prepare(f.Path(name)); err == nil {
		err = j.load(f.Path(name))
	}
	if err != nil {
		return nil, errors.Join(err, j.lock.Unlock())
	}
	return j, nil
}

// load reads the study, and cuts off half a line that a crash may have left.
func (j *Journal) load(path string) error {
	study, whole, err := readFile(path)
	if err != nil {
		return err
	}
	if j.file, err = os.OpenFile(path, os.O_RDWR|os.O_APPEND, 0); err != nil {
		return err
	}
	j.Study = study
	last := make([]byte, 1)
	if err = j.file.Truncate(whole); err == nil {
		_, err = j.file.ReadAt(last, whole-1)
	}
	if err == nil && last[0] != '\n' {
		_, err = j.file.WriteString("\n")
	}
	if err != nil {
		return errors.Join(err, j.file.Close())
	}
	return nil
}

// append adds an entry to the file, in one write, and to the study.
func (j *Journal) append(e entry) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	if err := j.Study.apply(e); err != nil {
		return err
	}
	_, err = j.file.Write(append(line, '\n'))
	return err
}

// Close releases the study.
func (j *Journal) Close() error {
	return errors.Join(j.file.Sync(), j.file.Close(), j.lock.Unlock())
}
