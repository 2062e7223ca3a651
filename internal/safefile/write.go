// Package safefile writes the commands' files so that none is lost. A file is
// replaced all at once or not at all, and a file that the user named is replaced
// only if it was written for the same purpose.
//
// The new content is drafted beside the file, so that it gets a shared folder's
// group. A draft's name depends only on the file's, and a lock keeps two writers
// apart. So the next write takes over whatever a killed one left.
package safefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const (
	// maxDraftStem keeps a draft's name within the 255 bytes that file systems allow.
	maxDraftStem = 55 // letters, of up to four bytes
	draftSuffix  = ".lifter-draft"
	maxLinks     = 40
)

// Write gives the file at path this content, whatever it had. It keeps the file's
// permissions, and writes through a link, and to a device or a pipe.
func Write(path string, data []byte) error { return WriteWith(path, writing(data)) }

// WriteWith is Write for content that fill streams. If fill fails, the file stays as it was.
func WriteWith(path string, fill func(io.Writer) error) error {
	return write(path, fill, func() error { return nil })
}

func writing(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// write asks allowed last of all, while it holds the lock.
func write(path string, fill func(io.Writer) error, allowed func() error) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return writeInPlace(path, fill)
	}
	target := followLinks(path)
	draft, err := openDraft(target)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer draft.Close() //nolint:errcheck // Sync has reported any loss.
	out := bufio.NewWriter(draft)
	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err = fill(out); err == nil {
		err = cannotWrite(path, errors.Join(out.Flush(), draft.Sync()))
	}
	if err == nil {
		err = allowed()
	}
	if err == nil {
		err = cannotWrite(path, os.Rename(draft.Name(), target))
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}

func writeInPlace(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(path, err)
	}
	return errors.Join(fill(file), file.Close())
}

// followLinks returns the file that path leads to, which need not exist.
func followLinks(path string) string {
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.Split(path) // not cleaned, as ".." may follow a link
			target = dir + target
		}
		path = target
	}
	return path
}

// openDraft returns the empty draft of a file, locked until it is closed.
func openDraft(path string) (*os.File, error) {
	dir, base := filepath.Split(path)
	name := fmt.Sprintf("%s.%.*s%s", dir, maxDraftStem, base, draftSuffix)
	for {
		draft, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|syscall.O_NOFOLLOW, 0o666)
		if errors.Is(err, fs.ErrPermission) && os.Remove(name) == nil {
			continue // another user's writer was killed
		}
		if err != nil {
			return nil, err
		}
		_ = syscall.Flock(int(draft.Fd()), syscall.LOCK_EX) // without locks, one writer still works
		held, err := draft.Stat()
		if err != nil {
			return nil, errors.Join(err, draft.Close())
		}
		if named, err := os.Lstat(name); err == nil && os.SameFile(held, named) {
			if err := draft.Truncate(0); err != nil {
				return nil, errors.Join(err, draft.Close())
			}
			return draft, nil
		}
		_ = draft.Close() // the writer before us has put it in place
	}
}

// Sweep removes the drafts that killed writers left in a folder. It is for files
// whose names may never be written again.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if stem, isDraft := strings.CutSuffix(entry.Name(), draftSuffix); isDraft && strings.HasPrefix(stem, ".") {
			_ = Output{Path: filepath.Join(dir, stem[1:]), Force: true}.Check()
		}
	}
}

// cannotWrite names the user's file, and not its draft.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
