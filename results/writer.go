package results

import (
	"errors"
	"slices"
	"sync"

	"github.com/lambdalifter/lifter/internal/jsonl"
)

// Writer appends cases to one run, and keeps other writers away from it by a
// lock that ends with the process. Its methods may be called concurrently.
type Writer struct {
	mutex sync.Mutex
	run   *Run
	file  *jsonl.File
}

// ErrBusy means that another process is writing the run.
var ErrBusy = jsonl.ErrBusy

// Create starts a run, with any cases that it already has. If the name is
// taken, the error matches fs.ErrExist or ErrBusy.
func (s Store) Create(header Header, cases ...Case) (*Writer, error) {
	header.Version = version
	if err := header.check(); err != nil {
		return nil, err
	}
	run := &Run{Header: header, Cases: slices.Clone(cases)}
	run.sort()
	file, err := s.folder().Create(header.Name, run.records()...)
	if err != nil {
		return nil, err
	}
	return &Writer{run: run, file: file}, nil
}

// Resume reopens the named run.
func (s Store) Resume(name string) (*Writer, error) {
	var p parser
	file, err := s.folder().Resume(name, p.parse)
	if err != nil {
		return nil, err
	}
	p.run.Name, p.run.kept = name, keptBeside(s.Path(name))
	return &Writer{run: p.run, file: file}, nil
}

func (w *Writer) rewrite() error {
	w.run.sort()
	return w.file.Replace(w.run.records()...)
}

// Append saves a case. It is on disk when Append returns.
func (w *Writer) Append(c Case) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if err := w.file.Append(c); err != nil {
		return err
	}
	w.run.Cases = append(w.run.Cases, c)
	return w.file.Sync()
}

// SetTest records what a sequential test made of the run.
func (w *Writer) SetTest(test Test) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.run.Test = test
	return w.rewrite()
}

// Extend plans further seeds, so that each map has at least the given number.
func (w *Writer) Extend(seeds int) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	header := w.run.Header
	header.Seeds = max(header.Seeds, seeds)
	if header.Shard != (Shard{}) {
		return errors.New("a shard cannot take further seeds, which would deal its cases anew")
	}
	if err := header.check(); err != nil {
		return err
	}
	w.run.Header = header
	return w.rewrite()
}

// Run returns the run so far.
func (w *Writer) Run() *Run {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	run := &Run{Header: w.run.Header, Cases: slices.Clone(w.run.Cases)}
	run.sort()
	return run
}

// Close puts the file's cases in the order of the plan, so that two runs diff
// line by line, and releases the run.
func (w *Writer) Close() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return errors.Join(w.rewrite(), w.file.Close())
}

// Discard removes the run and releases it.
func (w *Writer) Discard() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.file.Remove()
}
