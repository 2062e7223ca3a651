package submission

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/lambdalifter/lifter/internal/cli"
)

const (
	// maxSourceBytes limits a wrapped bot's files, since the archive is built in memory.
	maxSourceBytes = 256 << 20
	workPrefix     = "lifter-packing-"
)

// copyTo makes the selection in a new folder. Links stay links.
func (s *selection) copyTo(target string) error {
	var size int64
	for _, name := range s.files {
		if info, err := os.Stat(s.path(name)); err == nil {
			size += info.Size()
		}
	}
	if size > maxSourceBytes {
		return errors.New("it holds more than " + humanize.IBytes(maxSourceBytes) + "; name a folder with only the bot in it")
	}
	var errs []error
	for _, name := range s.folders {
		errs = append(errs, os.MkdirAll(filepath.Join(target, name), 0o755))
	}
	for _, name := range s.files {
		errs = append(errs, copyFile(s.root, target, name))
	}
	for name, to := range s.links {
		relative, err := filepath.Rel(filepath.Dir(name), to)
		errs = append(errs, err, os.Symlink(relative, filepath.Join(target, name)))
	}
	return errors.Join(errs...)
}

func copyFile(source, target, name string) error {
	info, err := os.Stat(filepath.Join(source, name))
	if err != nil {
		return err
	}
	data, err := os.ReadFile(filepath.Join(source, name))
	if err != nil {
		return err
	}
	path := filepath.Join(target, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644|info.Mode()&0o111)
}

// output runs a tool, and puts what it complained of in the error.
func output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, cli.PrintableLines(stderr.String()))
	}
	return string(out), nil
}

// newWorkFolder makes a temporary folder, which is locked until it is removed. It
// also removes those of killed builds, whose locks have ended.
func newWorkFolder() (dir string, remove func(), err error) {
	const timeToLock = time.Second
	left, _ := filepath.Glob(filepath.Join(os.TempDir(), workPrefix+"*"))
	for _, dir := range left {
		if info, err := os.Lstat(dir); err == nil && info.IsDir() && (!isEmpty(dir) || time.Since(info.ModTime()) > timeToLock) {
			if remove, err := lockFolder(dir); err == nil {
				remove()
			}
		}
	}
	if dir, err = os.MkdirTemp("", workPrefix); err != nil {
		return "", nil, err
	}
	if remove, err = lockFolder(dir); err != nil {
		remove = func() { _ = os.RemoveAll(dir) } // this file system has no locks, so none sweeps it
	}
	return dir, remove, nil
}

func lockFolder(dir string) (remove func(), err error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return func() { _, _ = os.RemoveAll(dir), folder.Close() }, nil
}
