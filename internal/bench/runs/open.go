package runs

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/lambdalifter/lifter/results"
)

// Naming says which run, test or study to write.
type Naming struct {
	// Name is empty for a new name or, with Resume, for the latest with the same settings.
	Name   string
	Resume bool
	Warn   func(message string)
}

// Work is what is stored under a name as it goes on.
type Work interface {
	// Create starts it. If the name is taken, the error matches fs.ErrExist or results.ErrBusy.
	Create(name string) error
	// Resume reopens it, unless its settings differ. If it is not there, the error matches fs.ErrNotExist.
	Resume(name string) error
	// Earlier lists what could be meant, oldest first.
	Earlier() []Earlier
}

// Earlier is stored work, seen from the work that is wanted now.
type Earlier struct {
	Name     string
	Finished bool
	// Obstacle says why it cannot go on as the wanted work, or is nil.
	Obstacle error
}

// Kind is a kind of work.
type Kind struct {
	// Noun is for messages, and Prefix, the name of its command, starts a name that is made up.
	Noun, Prefix string
}

// The kinds of work.
var (
	KindRun   = Kind{"run", "run"}
	KindMatch = Kind{"test", "ab"}
	KindStudy = Kind{"study", "tune"}
)

// Open creates or resumes some work, and returns its name.
func Open(kind Kind, work Work, n Naming) (name string, err error) {
	if n.Name == results.Last && !n.Resume {
		n.Warn(fmt.Sprintf("while a %s is named %q, that word will not stand for the latest %[1]s", kind.Noun, results.Last))
	}
	if n.Name == results.Last && n.Resume {
		all := work.Earlier()
		if len(all) > 0 && !slices.ContainsFunc(all, func(e Earlier) bool { return e.Name == n.Name }) {
			n.Name = all[len(all)-1].Name
		}
	}
	switch {
	case n.Name == "" && n.Resume:
		return resumeLatest(kind, work)
	case n.Name == "":
		return createUnnamed(kind, work.Create)
	case !n.Resume:
		if err = work.Create(n.Name); errors.Is(err, fs.ErrExist) {
			err = fmt.Errorf("%s %q already exists; add --resume to finish it, or choose another --name", kind.Noun, n.Name)
		}
		return n.Name, err
	}
	if err = work.Resume(n.Name); errors.Is(err, fs.ErrNotExist) {
		// A job that a scheduler may restart can then always say --resume.
		n.Warn(fmt.Sprintf("there is no %s %q to resume; starting it", kind.Noun, n.Name))
		err = work.Create(n.Name)
	}
	return n.Name, err
}

func createUnnamed(kind Kind, create func(name string) error) (string, error) {
	base := kind.Prefix + time.Now().UTC().Format("-20060102-150405")
	for n, name := 2, base; ; n, name = n+1, fmt.Sprintf("%s-%d", base, n) {
		if err := create(name); !errors.Is(err, fs.ErrExist) && !errors.Is(err, results.ErrBusy) {
			return name, err
		}
	}
}

// resumeLatest takes the latest unfinished work with these settings that no other
// bench is writing, or else the latest finished one.
func resumeLatest(kind Kind, work Work) (string, error) {
	all := work.Earlier()
	problem := fmt.Errorf("no %s has these settings; leave out --resume to start one", kind.Noun)
	var unfinished, finished []string
	for _, e := range all {
		switch {
		case e.Obstacle != nil && !e.Finished:
			problem = fmt.Errorf("%w; leave out --resume to start afresh", e.Obstacle)
		case e.Obstacle != nil:
		case e.Finished:
			finished = append(finished, e.Name)
		default:
			unfinished = append(unfinished, e.Name)
		}
	}
	if len(unfinished) == 0 {
		unfinished = finished
	}
	for _, name := range slices.Backward(unfinished) {
		if problem = work.Resume(name); !errors.Is(problem, results.ErrBusy) {
			return name, problem
		}
	}
	return "", problem
}

// Differs is the error for work that cannot be resumed, since some setting is not as stored.
func Differs(kind Kind, name, setting string) error {
	return fmt.Errorf("cannot resume %s %q: this command differs from it in %s", kind.Noun, name, setting)
}
