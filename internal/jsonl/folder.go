package jsonl

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/lambdalifter/lifter/internal/safefile"
)

// Suffix ends the name of every file of records.
const Suffix = ".jsonl"

const (
	maxNameLetters = 100
	// maxNameBytes leaves a suffix room within the 255 that file systems allow.
	maxNameBytes = 220
)

// The length is not in the pattern: a counted class of letters takes
// milliseconds to compile, and the bench starts twice for every game.
var namePattern = regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_.+=,@: -]*$`)

// CheckName says why a file cannot have this name. Kind, such as "run", is for the message.
func CheckName(kind, name string) error {
	if !namePattern.MatchString(name) || utf8.RuneCountInString(name) > maxNameLetters || len(name) > maxNameBytes {
		return fmt.Errorf("%q cannot name a %s: use up to %d letters, digits and _.+=,@:-, starting with a letter or digit", name, kind, maxNameLetters)
	}
	return nil
}

// Folder holds a file NAME.jsonl for each name.
type Folder struct {
	Dir  string
	Kind string // what messages call one file, such as "run"
}

// Path returns the file that has the name.
func (f Folder) Path(name string) string { return filepath.Join(f.Dir, name+Suffix) }

// Has reports whether the folder has a file of that name.
func (f Folder) Has(name string) bool {
	if CheckName(f.Kind, name) != nil {
		return false
	}
	info, err := os.Stat(f.Path(name))
	return err == nil && !info.IsDir()
}

// Names lists the files. A folder that does not exist has none.
func (f Folder) Names() ([]string, error) {
	entries, err := os.ReadDir(f.Dir)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the folder %s: %w", f.Dir, pathErr.Err)
	}
	var names []string
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), Suffix); ok && !entry.IsDir() {
			names = append(names, name)
		}
	}
	return names, nil
}

// MakeIgnored makes a folder, with its parents, whose files git passes over.
func MakeIgnored(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	ignore := filepath.Join(dir, ".gitignore")
	if _, err := os.Stat(ignore); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return safefile.Write(ignore, []byte("*\n"))
}
