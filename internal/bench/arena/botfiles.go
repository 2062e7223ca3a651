package arena

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
)

// botFiles notices when a bot's files change, so that no run mixes two bots. It
// reads a file again only if its size, time or identity is new. Its methods may be
// called concurrently.
type botFiles struct {
	mutex    sync.Mutex
	files    []botFile
	rewrites int // times that a file was found written again with the same content
}

type botFile struct {
	path, hash string
	info       os.FileInfo
}

func watchFiles(paths []string) *botFiles {
	b := new(botFiles)
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			b.files = append(b.files, botFile{path, hashFiles(path), info})
		}
	}
	return b
}

// hash identifies the files together.
func (b *botFiles) hash() string {
	if len(b.files) == 1 {
		return b.files[0].hash
	}
	var paths []string
	for _, file := range b.files {
		paths = append(paths, file.path)
	}
	return hashFiles(paths...)
}

// check fails if a file no longer has its first content.
func (b *botFiles) check() error {
	_, err := b.countRewrites()
	return err
}

// countRewrites is check, and also returns a count that rises when a file was
// written and yet is the same.
func (b *botFiles) countRewrites() (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for i, file := range b.files {
		info, err := os.Stat(file.path)
		if err == nil && os.SameFile(info, file.info) && info.Size() == file.info.Size() && info.ModTime().Equal(file.info.ModTime()) {
			continue
		}
		if err != nil || hashFiles(file.path) != file.hash {
			return 0, botChanged(file.path)
		}
		b.files[i].info = info
		b.rewrites++
	}
	return b.rewrites, nil
}

func botChanged(what string) error {
	return fmt.Errorf("the bot changed during the run: %s is not what it was; put the old one back to resume, or start a new run", what)
}

// hashFiles returns the SHA-256 of the files together, or "" if it cannot.
func hashFiles(paths ...string) string {
	sum := sha256.New()
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return ""
		}
		_, err = io.Copy(sum, file)
		if errors.Join(err, file.Close()) != nil {
			return ""
		}
	}
	if len(paths) == 0 {
		return ""
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}
