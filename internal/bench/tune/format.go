package tune

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/lambdalifter/lifter/internal/jsonl"
)

const (
	format  = "lifter-study"
	version = 1
	// maxJournal limits a journal, in bytes.
	maxJournal = 1 << 30
	// MaxSeeds limits the games of one candidate on one map.
	MaxSeeds = 1000
)

// ErrNotJournal means that a file does not begin as a journal does.
var ErrNotJournal = errors.New("not the journal of a study")

// header is a journal's first line.
type header struct {
	Format  string    `json:"format"`
	Version int       `json:"version"`
	Started time.Time `json:"started"`
	Plan    Plan      `json:"plan"`
}

// entry is any later line. One of its fields is set, or Finalists with Limits.
type entry struct {
	// Build is the hash of the bot that plays from here on.
	Build     string     `json:"build,omitempty"`
	Game      *Game      `json:"game,omitempty"`
	Split     *Split     `json:"split,omitempty"`
	Trial     *Trial     `json:"trial,omitempty"`
	Finalists []Finalist `json:"finalists,omitzero"`
	Limits    *Limits    `json:"limits,omitempty"`
	Result    *Result    `json:"result,omitempty"`
}

var errTooLarge = errors.New("the journal is larger than the limit of 1 GiB")

// read parses a journal; name is for messages.
func read(name string, r io.Reader) (*Study, error) {
	var p parser
	switch err := jsonl.Read(name, r, p.parse); {
	case errors.Is(err, jsonl.ErrEmpty):
		return nil, fmt.Errorf("%w, and so %w", err, ErrNotJournal)
	case err != nil:
		return nil, err
	}
	return p.study, nil
}

// parser builds a study from the lines of its journal.
type parser struct {
	study *Study
	size  int64
}

func (p *parser) parse(line []byte) (err error) {
	if p.size += int64(len(line)); p.size > maxJournal {
		return errTooLarge
	}
	if p.study == nil {
		p.study, err = parseHeader(line)
		return err
	}
	var e entry
	if err := json.Unmarshal(line, &e); err != nil {
		return err
	}
	return p.study.apply(e)
}

func parseHeader(line []byte) (*Study, error) {
	var h header
	// Fields of the wrong type are skipped, so a newer header still tells its version.
	err := json.Unmarshal(line, &h)
	switch {
	case h.Format != format:
		return nil, ErrNotJournal
	case h.Version > version:
		return nil, fmt.Errorf("the journal has version %d, and this bench reads up to %d; use a newer bench", h.Version, version)
	case h.Version < 1:
		return nil, errors.New("the journal has no version")
	case err != nil:
		return nil, err
	}
	return &Study{Started: h.Started, Plan: h.Plan}, h.Plan.check()
}

func (p Plan) check() error {
	if len(p.Space) == 0 || len(p.Maps) == 0 || min(p.Seeds, p.FinalSeeds) < 1 || max(p.Seeds, p.FinalSeeds) > MaxSeeds {
		return errors.New("a study needs parameters, maps and seeds")
	}
	for _, param := range slices.Concat(p.Space, p.Fixed) {
		if err := param.check(); err != nil {
			return err
		}
	}
	return nil
}

// apply adds an entry to the study, if it fits what came before.
func (s *Study) apply(e entry) error {
	misfit := func(f Finalist) bool { return !s.Space.holds(f.Values) }
	switch {
	case e.Build != "" && s.Result == nil:
		s.Rebuilt, s.Bot.Hash, s.OutdatedGames = true, e.Build, len(s.Games)
	case e.Game != nil && s.Space.holds(e.Game.Values) && s.hasMap(e.Game.Map):
		s.Games = append(s.Games, *e.Game)
	case e.Split != nil && len(s.Games) > 0 && s.Split == nil && s.fits(e.Split):
		s.Split = e.Split
	case e.Trial != nil && s.Split != nil && s.Space.holds(e.Trial.Values) && e.Trial.Generation >= 0:
		s.Trials = append(s.Trials, *e.Trial)
	case e.Finalists != nil && s.Finalists == nil && len(s.Trials) > 0 && !slices.ContainsFunc(e.Finalists, misfit):
		s.Finalists, s.Limits = e.Finalists, e.Limits
	case e.Result != nil && s.Finalists != nil && len(e.Result.Gains) == len(s.Finalists) && e.Result.Winner < len(s.Finalists):
		s.Result = e.Result
	default:
		return errors.New("the entry does not fit the study")
	}
	return nil
}

func (s *Study) hasMap(i int) bool { return i >= 0 && i < len(s.Maps) }

func (s *Study) fits(split *Split) bool {
	unusable := func(i int) bool { return !s.hasMap(i) || split.Best[i] <= 0 }
	return len(split.Best) == len(s.Maps) && len(split.Mine) == len(s.Maps) &&
		len(split.Training) > 0 && len(split.HeldOut) > 0 &&
		!slices.ContainsFunc(slices.Concat(split.Training, split.HeldOut), unusable)
}
