package runs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/results"
)

// Group is runs of one store that share a name. It is a Work.
type Group struct {
	Kind Kind
	Runs []*Run
}

// ShardSuffix tells apart the jobs of an array, which share a command line and often a folder.
func ShardSuffix(shard results.Shard) string {
	if shard.Count == 0 {
		return ""
	}
	return fmt.Sprintf("-%dof%d", shard.Index, shard.Count)
}

// BudgetSuffix tells apart the runs of one bot under several budgets.
func BudgetSuffix(budget results.Budget) string {
	unit, amount := stats.Measure(budget)
	if unit == stats.Nodes {
		return fmt.Sprintf("-%dn", budget.Nodes)
	}
	return "-" + unit.Format(amount)
}

func (r *Run) suffix() string { return r.options.Suffix + ShardSuffix(r.options.Shard) }

// Open creates or resumes the runs, keeps their maps, and returns the group's name.
func (g Group) Open(n Naming) (string, error) {
	name, err := Open(g.Kind, g, n)
	if err != nil {
		return "", err
	}
	for _, r := range g.Runs {
		r.stored = r.Stored().Header
		for _, m := range r.maps {
			if err := r.store.PutMap(m.Text); err != nil {
				return "", errors.Join(err, g.Abandon())
			}
		}
	}
	return name, nil
}

// Create implements Work. Each run is later than the one before it, so that a bare
// "bench compare" sets B against A.
func (g Group) Create(name string) (err error) {
	now := time.Now().UTC().Truncate(time.Millisecond)
	for i, r := range g.Runs {
		if r.writer != nil {
			continue
		}
		r.header.Name, r.header.Started = name+r.suffix(), now.Add(time.Duration(i)*time.Millisecond)
		if r.writer, err = r.store.Create(r.header); err != nil {
			return errors.Join(err, g.Abandon())
		}
	}
	return nil
}

// Resume implements Work. If only some of the runs are there, it starts the rest.
func (g Group) Resume(name string) (err error) {
	found := false
	for _, r := range g.Runs {
		if r.writer, err = r.store.Resume(name + r.suffix()); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if found = true; err == nil {
			err = g.obstacle(r, r.Stored().Header)
		}
		if err != nil {
			return errors.Join(err, g.release((*results.Writer).Close))
		}
	}
	if !found {
		return err
	}
	return g.Create(name)
}

// obstacle says what keeps a stored run from going on as r.
func (g Group) obstacle(r *Run, stored results.Header) error {
	wanted := r.header
	if g.Kind == KindMatch {
		wanted.Seeds = stored.Seeds // a match adds seeds as it goes
	}
	if stored.Shard != wanted.Shard {
		return Differs(KindRun, stored.Name, "shard")
	}
	if setting := stored.Mismatch(wanted); setting != "" {
		return Differs(KindRun, stored.Name, setting)
	}
	return nil
}

// Earlier implements Work.
func (g Group) Earlier() (all []Earlier) {
	stored, _ := g.Runs[0].store.Runs() // whoever shows the result warns of unreadable ones
	byName := make(map[string]*results.Run)
	for _, run := range stored {
		byName[run.Name] = run
	}
	for _, first := range stored {
		name, fits := strings.CutSuffix(first.Name, g.Runs[0].suffix())
		e := Earlier{Name: name, Finished: true}
		for _, r := range g.Runs {
			run := byName[name+r.suffix()]
			if fits = fits && run != nil; fits {
				e.Finished = e.Finished && len(run.Missing()) == 0
				e.Obstacle = cmp.Or(e.Obstacle, g.obstacle(r, run.Header))
			}
		}
		if fits {
			all = append(all, e)
		}
	}
	return all
}

// Missing counts the cases that are still to play.
func (g Group) Missing() (cases int) {
	for _, r := range g.Runs {
		cases += len(r.missing())
	}
	return cases
}

// Play plays the missing cases, one run after another, and calls done after each.
func (g Group) Play(ctx context.Context, done func()) error {
	for _, r := range g.Runs {
		if err := playCases(ctx, r.Arena.Jobs, r.missing(), done); err != nil {
			return err
		}
	}
	return nil
}

// Stored returns the runs so far.
func (g Group) Stored() (stored []*results.Run) {
	for _, r := range g.Runs {
		stored = append(stored, r.Stored())
	}
	return stored
}

// HasCases reports whether anything was played.
func (g Group) HasCases() bool {
	return slices.ContainsFunc(g.Stored(), func(run *results.Run) bool { return len(run.Cases) > 0 })
}

// Close releases the runs, which can still be read.
func (g Group) Close() (err error) {
	for _, r := range g.Runs {
		err = errors.Join(err, r.writer.Close())
	}
	return err
}

// Abandon releases the runs after an error. One with no cases is removed, which
// leaves its name free for the corrected command.
func (g Group) Abandon() error {
	return g.release(func(w *results.Writer) error {
		if len(w.Run().Cases) == 0 {
			return w.Discard()
		}
		return w.Close()
	})
}

func (g Group) release(end func(*results.Writer) error) (err error) {
	for _, r := range g.Runs {
		if r.writer != nil {
			err, r.writer = errors.Join(err, end(r.writer)), nil
		}
	}
	return err
}
