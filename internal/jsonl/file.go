package jsonl

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/lambdalifter/lifter/internal/safefile"
)

// ErrBusy means that another process has the file open for writing.
var ErrBusy = errors.New("another bench is writing it")

// File is a file of records open for writing. A lock that ends with the process
// keeps other writers away. One goroutine uses it at a time.
type File struct {
	path string
	lock *flock.Flock
	end  *os.File // appends
}

// Create starts a file with the given records. If the name is taken, the error
// matches fs.ErrExist or ErrBusy. An empty file does not take its name.
func (f Folder) Create(name string, records ...any) (*File, error) {
	return f.open(name, func(file *File) error {
		err := file.read(func([]byte) error { return fs.ErrExist })
		if errors.Is(err, fs.ErrNotExist) {
			return file.Replace(records...)
		}
		if f.Has(name) {
			return fmt.Errorf("%s %q: %w", f.Kind, name, fs.ErrExist)
		}
		return err
	})
}

// Resume reopens a file and gives its records to parse. It writes them out
// afresh, which drops half a line and whatever encoding an editor chose. If the
// file is absent or empty, the error matches fs.ErrNotExist.
func (f Folder) Resume(name string, parse func(record []byte) error) (*File, error) {
	return f.open(name, func(file *File) error {
		return file.replace(func(w io.Writer) error {
			return file.read(func(record []byte) error {
				fmt.Fprintf(w, "%s\n", record) // replace reports a failure
				return parse(record)
			})
		})
	})
}

// open takes the lock, and only then lets prepare look at the file.
func (f Folder) open(name string, prepare func(*File) error) (*File, error) {
	if err := CheckName(f.Kind, name); err != nil {
		return nil, err
	}
	// The lock has a file of its own, since the other is replaced at times.
	locks := filepath.Join(f.Dir, ".locks")
	if err := MakeIgnored(locks); err != nil {
		return nil, err
	}
	// NFS grants an exclusive lock only on a file that is open for writing.
	lock := flock.New(filepath.Join(locks, name+".lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	if locked, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("%s %q: cannot lock %s: %w", f.Kind, name, lock.Path(), err)
	} else if !locked {
		return nil, fmt.Errorf("%s %q: %w", f.Kind, name, ErrBusy)
	}
	file := &File{path: f.Path(name), lock: lock}
	if err := prepare(file); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return file, nil
}

func (f *File) read(parse func(record []byte) error) error {
	in, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	if err = Read(f.path, in, parse); errors.Is(err, ErrEmpty) {
		return fmt.Errorf("%s is empty, as if the %w", f.path, fs.ErrNotExist)
	}
	return err
}

// Replace gives the file these records in place of its own, all at once.
func (f *File) Replace(records ...any) error {
	return f.replace(func(w io.Writer) error { return Write(w, records...) })
}

func (f *File) replace(fill func(io.Writer) error) error {
	err := safefile.WriteWith(f.path, fill)
	if err != nil {
		return err
	}
	if f.end != nil {
		_ = f.end.Close() // its file is gone
	}
	f.end, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
	return err
}

// Append adds a record. It outlives the process at once, and the machine after Sync.
func (f *File) Append(record any) error { return Write(f.end, record) }

// Sync waits until the records are on disk.
func (f *File) Sync() error { return f.end.Sync() }

// Close saves and releases the file.
func (f *File) Close() error { return errors.Join(f.end.Sync(), f.end.Close(), f.lock.Unlock()) }

// Remove deletes and releases the file.
func (f *File) Remove() error { return errors.Join(f.end.Close(), os.Remove(f.path), f.lock.Unlock()) }
