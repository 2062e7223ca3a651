package bench

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
)

// open returns the run to write to: a new one, or with --resume an earlier one.
func (r *runner) open(header results.Header) (*results.Writer, error) {
	if header.Name != "" {
		// The jobs of an array share a command line, and often a folder.
		header.Name += shardSuffix(header.Shard)
	}
	if header.Name == results.Last && r.resume {
		if last, err := r.store.Load(results.Last); err == nil {
			header.Name = last.Name
		}
	} else if header.Name == results.Last {
		cli.Warn(r.cmd, "while a run is named %q, that word will not stand for the latest run", results.Last)
	}
	switch {
	case !r.resume:
		return create(r.store, header, "add --resume to finish it, or choose another --name")
	case header.Name == "":
		return r.resumeLatest(header)
	}
	writer, err := r.resumeNamed(header)
	if errors.Is(err, fs.ErrNotExist) {
		// A job that a scheduler may restart can then always say --resume.
		cli.Warn(r.cmd, "there is no run %q to resume; starting it", header.Name)
		return r.store.Create(header)
	}
	return writer, err
}

func shardSuffix(shard results.Shard) string {
	if shard.Count == 0 {
		return ""
	}
	return fmt.Sprintf("-%dof%d", shard.Index, shard.Count)
}

// create stores a new run, and invents a name if it has none.
func create(store results.Store, header results.Header, advice string, cases ...results.Case) (*results.Writer, error) {
	if header.Name != "" {
		writer, err := store.Create(header, cases...)
		if errors.Is(err, fs.ErrExist) {
			err = fmt.Errorf("%s already exists; %s", store.Path(header.Name), advice)
		}
		return writer, err
	}
	base := header.Started.Format("run-20060102-150405")
	for n, name := 2, base; ; n, name = n+1, fmt.Sprintf("%s-%d", base, n) {
		header.Name = name + shardSuffix(header.Shard)
		writer, err := store.Create(header, cases...)
		if !errors.Is(err, fs.ErrExist) && !errors.Is(err, results.ErrBusy) {
			return writer, err
		}
	}
}

func (r *runner) resumeNamed(header results.Header) (*results.Writer, error) {
	writer, err := r.store.Resume(header.Name)
	if err != nil {
		return nil, err
	}
	if what := r.mismatch(writer.Run().Header, header); what != "" {
		return nil, errors.Join(fmt.Errorf("cannot resume %q: this command differs from it in %s", header.Name, what), writer.Close())
	}
	return writer, nil
}

// resumeLatest takes the latest unfinished run with these settings that no other
// bench is writing, or else shows the latest finished one again.
func (r *runner) resumeLatest(header results.Header) (*results.Writer, error) {
	runs, _ := r.store.Runs() // the table warns of unreadable ones
	slices.Reverse(runs)
	problem := fmt.Errorf("no run in %s has these settings; leave out --resume to start one", r.store.Dir)
	if i := slices.IndexFunc(runs, unfinished); i >= 0 {
		problem = fmt.Errorf("cannot resume %q: this command differs from it in %s; leave out --resume to start afresh", runs[i].Name, r.mismatch(runs[i].Header, header))
	}
	runs = slices.DeleteFunc(runs, func(run *results.Run) bool { return r.mismatch(run.Header, header) != "" })
	if slices.ContainsFunc(runs, unfinished) {
		runs = slices.DeleteFunc(runs, func(run *results.Run) bool { return !unfinished(run) })
	}
	for _, run := range runs {
		header.Name = run.Name
		writer, err := r.resumeNamed(header)
		if !errors.Is(err, results.ErrBusy) {
			return writer, err
		}
		problem = err
	}
	return nil, problem
}

func unfinished(run *results.Run) bool { return len(run.Missing()) > 0 }

// mismatch names what keeps a stored run from going on as the wanted one, or returns "".
func (r *runner) mismatch(stored, wanted results.Header) string {
	if stored.Shard != wanted.Shard {
		return "shard"
	}
	if stored.Bot.Command == wanted.Bot.Command {
		wanted.Bot.Hash = r.arena.HashLike(stored.Bot.Hash)
	}
	return stored.Mismatch(wanted)
}
