package tune

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/jsonl"
	"github.com/lambdalifter/lifter/results"
)

// Folder holds journals, one NAME.jsonl for each study.
type Folder string

// FolderOf returns where a results folder keeps its studies.
func FolderOf(store results.Store) Folder { return Folder(filepath.Join(store.Dir, "studies")) }

func (f Folder) files() jsonl.Folder { return jsonl.Folder{Dir: string(f), Kind: "study"} }

// Path returns the journal of the named study.
func (f Folder) Path(name string) string { return f.files().Path(name) }

// Load reads the study with the given name, or else the one in the given file.
// The error matches fs.ErrNotExist or ErrNotJournal if there is neither.
func (f Folder) Load(nameOrFile string) (*Study, error) {
	if f.files().Has(nameOrFile) {
		return readFile(f.Path(nameOrFile))
	}
	return readFile(nameOrFile)
}

// Studies returns every study, oldest first. A journal that cannot be read does
// not hide the others: its error is in skipped.
func (f Folder) Studies() (studies []*Study, skipped []error) {
	names, err := f.files().Names()
	if err != nil {
		return nil, []error{err}
	}
	for _, name := range names {
		if study, err := readFile(f.Path(name)); err != nil {
			skipped = append(skipped, err)
		} else {
			studies = append(studies, study)
		}
	}
	slices.SortStableFunc(studies, func(a, b *Study) int { return a.Started.Compare(b.Started) })
	return studies, skipped
}

func readFile(path string) (*Study, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > maxJournal {
		return nil, fmt.Errorf("%s: %w", path, errTooLarge)
	}
	study, err := read(path, file)
	if err == nil {
		study.Name = strings.TrimSuffix(filepath.Base(path), jsonl.Suffix)
	}
	return study, err
}
