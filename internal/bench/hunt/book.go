package hunt

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/safefile"
)

// Finding is the smallest mine on which the bot went wrong in one way.
type Finding struct {
	Kind Kind `json:"kind"`
	// Rules are those that the mine has. If it is Shrunk, the failure went with each.
	Rules    []string `json:"rules"`
	Sentence string   `json:"sentence"`
	File     string   `json:"file"`
	Width    int      `json:"width"`
	Height   int      `json:"height"`
	Map      string   `json:"map"`
	Seed     int      `json:"seed"`
	Route    string   `json:"route"`
	Score    int      `json:"score"`
	// BetterRoute is the one that the bot is behind, if any.
	BetterRoute string `json:"better_route,omitempty"`
	// Fails of Plays went wrong in this way.
	Fails int `json:"fails"`
	Plays int `json:"plays"`
	// Shrunk says that no cut was left to try.
	Shrunk bool `json:"shrunk"`
	// Origin names the mine that it was cut from.
	Origin string `json:"origin"`
}

// stage is how far a finding has come.
type stage int

const (
	confirming stage = iota
	waiting
	shrinking // or given up for lack of time
	shrunk
)

// entry is a finding in the book.
type entry struct {
	sighting
	rules rules
	size  size
	stage stage
	file  string
}

func newEntry(s sighting, stage stage) *entry {
	sketch := sketchOf(s.m.Mine)
	return &entry{sighting: s, rules: sketch.rules(), size: sketch.size(), stage: stage}
}

// covers reports whether e makes other needless. Until a mine is shrunk, it is not
// known to need the rules that it has.
func (e *entry) covers(other *entry) bool {
	sameRules := e.rules == other.rules || other.stage != shrunk && e.rules&^other.rules == 0
	return e.symptom == other.symptom && sameRules && cmp.Or(e.size.compare(other.size), cmp.Compare(other.stage, e.stage)) <= 0
}

// lead is the next mine to shrink of a failure that is known.
type lead struct {
	*entry
	taken bool
	tries int
}

// book keeps the findings, each with its file. It removes only files that it wrote.
type book struct {
	dir     string
	entries []*entry
	leads   []*lead
	ours    map[string]bool
}

// allDir is the part of the folder that Options.KeepAll fills.
const allDir = "all"

func openBook(dir string) (*book, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder for the findings: %w", err)
	}
	safefile.Sweep(dir)
	return &book{dir: dir, ours: make(map[string]bool)}, safefile.Output{Path: filepath.Join(dir, "finding.map"), Force: true}.Check()
}

func (b *book) isNew(s sighting) bool {
	e := newEntry(s, waiting)
	return !slices.ContainsFunc(b.entries, func(old *entry) bool { return old.covers(e) })
}

// put enters a sighting in place of an earlier form of it, if any, unless the book
// has better. It returns the entry, or nil.
func (b *book) put(earlier *entry, s sighting, stage stage) (*entry, error) {
	e := newEntry(s, stage)
	if slices.ContainsFunc(b.entries, func(old *entry) bool { return old != earlier && old.covers(e) }) {
		return nil, b.drop(func(old *entry) bool { return old == earlier })
	}
	stem := filepath.Join(b.dir, fmt.Sprintf("%s-%s-%.6s", s.kind, strings.Join(e.rules.names(), "-"), s.m.Hash))
	before, _ := filepath.Glob(escapeGlob.Replace(stem) + "*")
	var err error
	if e.file, err = safefile.WriteNew(stem, ".map", []byte(s.m.Text)); err != nil {
		return nil, err
	}
	b.ours[e.file] = b.ours[e.file] || !slices.Contains(before, e.file)
	b.entries = append(b.entries, e)
	return e, b.drop(func(old *entry) bool { return old == earlier || old != e && e.covers(old) })
}

var escapeGlob = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)

func (b *book) drop(needless func(*entry) bool) (err error) {
	all := slices.Clone(b.entries)
	b.entries = slices.DeleteFunc(b.entries, needless)
	for _, e := range all {
		if !b.ours[e.file] || slices.ContainsFunc(b.entries, func(kept *entry) bool { return kept.file == e.file }) {
			continue
		}
		delete(b.ours, e.file)
		if text, _ := os.ReadFile(e.file); string(text) == e.m.Text {
			err = errors.Join(err, os.Remove(e.file))
		}
	}
	return err
}

// keep saves a mine as it was drawn.
func (b *book) keep(s sighting) error {
	dir := filepath.Join(b.dir, allDir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	_, err := safefile.WriteNew(filepath.Join(dir, fmt.Sprintf("%s-%.50s", s.kind, filepath.Base(s.origin))), ".map", []byte(s.m.Text))
	return err
}

func compareEntries(a, b *entry) int {
	return cmp.Or(cmp.Compare(a.kind.rank(), b.kind.rank()), a.size.compare(b.size), cmp.Compare(a.rules, b.rules))
}

// takeNew returns the gravest finding that waits to be shrunk, or nil.
func (b *book) takeNew(due func(Kind) bool) *entry {
	slices.SortStableFunc(b.entries, compareEntries)
	i := slices.IndexFunc(b.entries, func(e *entry) bool { return e.stage == waiting && due(e.kind) })
	if i < 0 {
		return nil
	}
	b.entries[i].stage = shrinking
	return b.entries[i]
}

// noteKnown keeps the smallest untried mine for each symptom and set of rules.
func (b *book) noteKnown(s sighting) {
	e := newEntry(s, waiting)
	switch i := slices.IndexFunc(b.leads, func(l *lead) bool { return l.symptom == e.symptom && l.rules == e.rules }); {
	case i < 0:
		b.leads = append(b.leads, &lead{entry: e})
	case b.leads[i].taken || e.size.compare(b.leads[i].size) < 0:
		b.leads[i].entry, b.leads[i].taken = e, false
	}
}

// takeKnown gives the kinds their turns, and within a kind the sets of rules.
func (b *book) takeKnown(due func(Kind) bool) (sighting, bool) {
	turns := make(map[Kind]int)
	for _, l := range b.leads {
		turns[l.kind] += l.tries
	}
	open := slices.DeleteFunc(slices.Clone(b.leads), func(l *lead) bool { return l.taken || !due(l.kind) })
	if len(open) == 0 {
		return sighting{}, false
	}
	l := slices.MinFunc(open, func(a, b *lead) int {
		return cmp.Or(cmp.Compare(turns[a.kind], turns[b.kind]), cmp.Compare(a.tries, b.tries), compareEntries(a.entry, b.entry))
	})
	l.taken, l.tries = true, l.tries+1
	return l.sighting, true
}

func (b *book) findings() []Finding {
	findings := []Finding{}
	for _, e := range slices.SortedStableFunc(slices.Values(b.entries), compareEntries) {
		f := Finding{
			Kind: e.kind, Rules: e.rules.names(), Sentence: e.sentence(), File: e.file, Origin: e.origin,
			Width: e.m.Mine.Width(), Height: e.m.Mine.Height(), Map: e.m.Text,
			Seed: e.seed, Route: e.game.Route, Score: e.game.Score, Fails: e.fails, Plays: e.plays, Shrunk: e.stage == shrunk,
		}
		if e.kind.comparative() {
			f.BetterRoute = e.better.Route
		}
		findings = append(findings, f)
	}
	return findings
}
