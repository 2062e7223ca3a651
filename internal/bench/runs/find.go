package runs

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/lambdalifter/lifter/internal/bench/checkout"
	"github.com/lambdalifter/lifter/internal/bench/shell"
	"github.com/lambdalifter/lifter/results"
)

// shortHash is the start of a commit's hash, which can be looked up with no repository.
var shortHash = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

// Find returns the run that a user means: one of that name or in that file, or else
// the latest of a commit or revision. A leading @ asks for a revision.
func Find(store results.Store, arg string) (*results.Run, error) {
	run, err := store.Load(arg)
	if !errors.Is(err, results.ErrUnknown) {
		return run, err
	}
	revision := strings.TrimPrefix(arg, "@")
	commit := checkout.Resolve("", revision)
	if commit == "" && shortHash.MatchString(strings.ToLower(revision)) {
		commit = strings.ToLower(revision)
	}
	if commit == "" {
		return nil, err
	}
	for stored, err := range store.Except() {
		if err == nil && strings.HasPrefix(stored.Commit, commit) && !strings.HasSuffix(stored.Commit, checkout.Dirty) && (run == nil || results.ByAge(run, stored) < 0) {
			run = stored
		}
	}
	if run == nil {
		return nil, fmt.Errorf("no run in %s is of commit %.8s with no changes; 'bench run --bot %s' makes one", store.Dir, commit, shell.Spell("@"+revision))
	}
	return run, nil
}

// ErrNone is the error for a store with no runs.
func ErrNone(store results.Store) error {
	return fmt.Errorf("there are no runs in %s; 'bench run' makes one", store.Dir)
}

// FindAll is Find for each.
func FindAll(store results.Store, namesOrFiles []string) ([]*results.Run, error) {
	runs := make([]*results.Run, len(namesOrFiles))
	for i, arg := range namesOrFiles {
		var err error
		if runs[i], err = Find(store, arg); err != nil {
			return nil, err
		}
	}
	return runs, nil
}

// LoadWithBest returns the named runs, or all the stored ones for no names, and
// the best scores known from both. Runs may be large, so it reads them one at a
// time and drops their standard error, and their routes unless keepRoutes is set.
func LoadWithBest(store results.Store, namesOrFiles []string, keepRoutes bool, warn func(string)) ([]*results.Run, results.Best, error) {
	known := results.NewKnown()
	var runs []*results.Run
	take := func(run *results.Run, wanted bool) {
		for i := range run.Cases {
			run.Cases[i].Stderr = ""
		}
		known.Add(run)
		if !keepRoutes {
			for i := range run.Cases {
				run.Cases[i].Route = ""
			}
		}
		if wanted {
			runs = append(runs, run)
		}
	}
	for _, arg := range namesOrFiles {
		run, err := Find(store, arg)
		if err != nil {
			return nil, nil, err
		}
		take(run, true)
	}
	for run, err := range store.Except(runs...) {
		if err != nil {
			warn("skipping " + err.Error())
		} else {
			take(run, len(namesOrFiles) == 0)
		}
	}
	if len(runs) == 0 {
		return nil, nil, ErrNone(store)
	}
	return runs, known.Independent(), nil
}
