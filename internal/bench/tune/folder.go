package tune

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lambdalifter/lifter/results"
)

const suffix = ".jsonl"

// The length is not in the pattern: a counted class of letters takes
// milliseconds to compile, and the bench starts twice for every game.
var studyName = regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_.+-]*$`)

func validName(name string) bool {
	return utf8.RuneCountInString(name) <= 100 && studyName.MatchString(name)
}

// Folder holds journals, one NAME.jsonl for each study.
type Folder string

// FolderOf returns where a results folder keeps its studies.
func FolderOf(store results.Store) Folder { return Folder(filepath.Join(store.Dir, "studies")) }

// Path returns the journal of the named study.
func (f Folder) Path(name string) string { return filepath.Join(string(f), name+suffix) }

// Load reads the study with the given name, or else the one in the given file.
// The error matches fs.ErrNotExist or ErrNotJournal if there is neither.
func (f Folder) Load(nameOrFile string) (*Study, error) {
	path := nameOrFile
	if _, err := os.Stat(f.Path(nameOrFile)); err == nil && validName(nameOrFile) {
		path = f.Path(nameOrFile)
	}
	study, _, err := readFile(path)
	return study, err
}

// Studies returns every study, oldest first. A journal that cannot be read does
// not hide the others: its error is in skipped.
func (f Folder) Studies() (studies []*Study, skipped []error) {
	entries, err := os.ReadDir(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, []error{err}
	}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), suffix) {
			continue
		}
		if study, _, err := readFile(filepath.Join(string(f), entry.Name())); err != nil {
			skipped = append(skipped, err)
		} else {
			studies = append(studies, study)
		}
	}
	slices.SortStableFunc(studies, func(a, b *Study) int { return a.Started.Compare(b.Started) })
	return studies, skipped
}

func readFile(path string) (study *Study, whole int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = file.Close() }()
	if study, whole, err = read(path, file); err == nil {
		study.Name = strings.TrimSuffix(filepath.Base(path), suffix)
	}
	return study, whole, err
}
