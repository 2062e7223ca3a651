package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// headSize is how much of a file is read to tell what it is.
const headSize = 1 << 20

// ForceUsage describes the flag --force, which sets Output.Force.
const ForceUsage = "replace the output file, whatever it holds"

// Output is a file that the user named for a command to write.
type Output struct {
	Path string
	// Kind completes "PATH exists and is not ...", such as "a replay page".
	Kind string
	// Replaces tells from the start of a file whether the command wrote it for
	// this same purpose. If it is nil, no content is replaced by another.
	Replaces func(head []byte) bool
	// Force is the user's word that any file may be replaced.
	Force bool
}

// Containing returns an Output.Replaces for files that have a mark near their start.
func Containing(mark string) func(head []byte) bool {
	return func(head []byte) bool { return bytes.Contains(head, []byte(mark)) }
}

// takenError refuses to replace a file.
type takenError struct{ Output }

func (e takenError) Error() string {
	return fmt.Sprintf("%s exists and is not %s; choose another name, or add --force to replace it", e.Path, e.Kind)
}

func (takenError) Unwrap() error { return fs.ErrExist }

// Check fails if Write would, so that a command can say so before long work.
func (o Output) Check() error {
	switch info, err := os.Stat(o.Path); {
	case o.Path == "" || err == nil && info.IsDir():
		return fmt.Errorf("cannot write %q: it is not a file", o.Path)
	case err == nil && !info.Mode().IsRegular():
		return nil
	}
	if err := o.allowed(); err != nil {
		return err
	}
	draft, err := openDraft(followLinks(o.Path))
	if err != nil {
		return cannotWrite(o.Path, err)
	}
	return errors.Join(os.Remove(draft.Name()), draft.Close())
}

// Write is the package's Write, unless that would destroy a file of another kind
// or one that is read-only. The error then matches fs.ErrExist.
func (o Output) Write(data []byte) error {
	if info, err := os.Stat(o.Path); err == nil && info.Mode().IsRegular() && info.Size() == int64(len(data)) {
		if old, err := os.ReadFile(o.Path); err == nil && bytes.Equal(old, data) {
			return nil
		}
	}
	return write(o.Path, writing(data), o.allowed)
}

func (o Output) allowed() error {
	info, err := os.Stat(o.Path)
	if o.Force || err != nil || info.Size() == 0 {
		return nil
	}
	if info.Mode().Perm()&0o222 == 0 {
		o.Kind = "writable"
		return takenError{o}
	}
	file, err := os.Open(o.Path)
	if err != nil {
		return cannotWrite(o.Path, err)
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	head, err := io.ReadAll(io.LimitReader(file, headSize))
	if err == nil && (o.Replaces == nil || !o.Replaces(head)) {
		return takenError{o}
	}
	return cannotWrite(o.Path, err)
}

// WriteNew writes stem+suffix, or the first of stem-2+suffix, stem-3+suffix and so
// on that is free or has this very content. It returns the path.
func WriteNew(stem, suffix string, data []byte) (string, error) {
	for n, path := 2, stem+suffix; ; n, path = n+1, fmt.Sprintf("%s-%d%s", stem, n, suffix) {
		if info, err := os.Lstat(path); err == nil && (!info.Mode().IsRegular() || info.Size() != int64(len(data))) {
			continue
		}
		if err := (Output{Path: path}).Write(data); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
	}
}

// Same reports whether two paths lead to one file.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
