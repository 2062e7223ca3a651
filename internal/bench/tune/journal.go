package tune

import (
	"encoding/json"
	"time"

	"github.com/lambdalifter/lifter/internal/jsonl"
)

// ErrBusy means that another process has the study open.
var ErrBusy = jsonl.ErrBusy

// Journal is a study open for writing.
type Journal struct {
	Study *Study
	file  *jsonl.File
}

// Create starts the journal of a new study. If the name is taken, the error
// matches fs.ErrExist or ErrBusy.
func (f Folder) Create(name string, plan Plan) (*Journal, error) {
	first, err := json.Marshal(header{Format: format, Version: version, Started: time.Now().UTC(), Plan: plan})
	if err != nil {
		return nil, err
	}
	// A new study starts from what a resumed one would read.
	study, err := parseHeader(first)
	if err != nil {
		return nil, err
	}
	file, err := f.files().Create(name, json.RawMessage(first))
	if err != nil {
		return nil, err
	}
	study.Name = name
	return &Journal{Study: study, file: file}, nil
}

// Resume reopens the journal of a study.
func (f Folder) Resume(name string) (*Journal, error) {
	var p parser
	file, err := f.files().Resume(name, p.parse)
	if err != nil {
		return nil, err
	}
	p.study.Name = name
	return &Journal{Study: p.study, file: file}, nil
}

// UseBuild records that the games from now on are played by the bot with this hash.
func (j *Journal) UseBuild(hash string) error { return j.append(entry{Build: hash}) }

// append adds an entry to the study and its file.
func (j *Journal) append(e entry) error {
	if err := j.Study.apply(e); err != nil {
		return err
	}
	return j.file.Append(e)
}

// Close releases the study.
func (j *Journal) Close() error { return j.file.Close() }
