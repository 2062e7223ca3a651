package results

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxLine holds the longest route on the largest map, with room to spare.
	maxLine = 32 << 20
	// MaxCases is the most cases that a run may plan.
	MaxCases = 1_000_000
)

var hashPattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

// Read parses a run; name is for messages. A line may have up to 32 MiB. A last
// line that stops short, as after a crash, is taken as not yet written.
func Read(name string, r io.Reader) (*Run, error) {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLine)
	terminated := true
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, token, err := bufio.ScanLines(data, atEOF)
		if advance > 0 {
			terminated = data[advance-1] == '\n'
		}
		return advance, token, err
	})

	var run *Run
	var pending map[Key]bool // true until the planned case is read
	number := 0
	for lines.Scan() {
		number++
		line := bytes.TrimSpace(lines.Bytes())
		var err error
		switch {
		case len(line) == 0:
		case run == nil:
			run, pending, err = parseHeader(line)
		case !terminated && !json.Valid(line):
		default:
			err = run.parseCase(line, pending)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("%s:%d: the line is longer than %d MiB", name, number+1, maxLine>>20)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case run == nil:
		return nil, fmt.Errorf("%s: %w: it is empty", name, errNotRun)
	}
	run.sort()
	return run, nil
}

// errNotRun marks a file of some other kind, which a store passes over.
var errNotRun = errors.New("not a run")

func parseHeader(line []byte) (*Run, map[Key]bool, error) {
	var probe struct {
		Version int
		Budget  json.RawMessage
		Seeds   json.RawMessage
	}
	if err := json.Unmarshal(line, &probe); err != nil {
		return nil, nil, fmt.Errorf("the first line is not a run's header: %w", err)
	}
	if probe.Version > Version {
		return nil, nil, fmt.Errorf("format version %d is newer than this program's %d; update bench", probe.Version, Version)
	}
	if probe.Version < 1 || probe.Budget == nil || probe.Seeds == nil {
		return nil, nil, fmt.Errorf("%w: the first line lacks a version, budget or seeds", errNotRun)
	}
	run := new(Run)
	if err := json.Unmarshal(line, &run.Header); err != nil {
		return nil, nil, err
	}
	if err := run.check(); err != nil {
		return nil, nil, err
	}
	pending := make(map[Key]bool)
	for _, key := range run.Plan() {
		pending[key] = true
	}
	return run, pending, nil
}

func (h Header) check() error {
	switch {
	case len(h.Maps) == 0 || h.Seeds < 1:
		return errors.New("a run needs at least one map and one seed")
	case h.Seeds > MaxCases/len(h.Maps):
		return fmt.Errorf("%d maps with %d seeds are more than %d cases", len(h.Maps), h.Seeds, MaxCases)
	case h.Shard != Shard{} && (h.Shard.Index < 1 || h.Shard.Index > h.Shard.Count || h.Shard.Count > MaxCases):
		return fmt.Errorf("there is no shard %d/%d", h.Shard.Index, h.Shard.Count)
	case len(h.positions()) < len(h.Maps):
		return errors.New("a map is listed twice")
	}
	for _, m := range h.Maps {
		if !hashPattern.MatchString(m.Hash) {
			return fmt.Errorf("map %q has a malformed hash", m.Name)
		}
	}
	return nil
}

func (r *Run) parseCase(line []byte, pending map[Key]bool) error {
	const absent = math.MinInt
	c := Case{Score: absent}
	if err := json.Unmarshal(line, &c); err != nil {
		return err
	}
	waiting, planned := pending[c.Key]
	switch {
	case !planned:
		return fmt.Errorf("map %q with seed %d is not among the header's cases", c.Map, c.Seed)
	case !waiting:
		return fmt.Errorf("map %q with seed %d appears twice", c.Map, c.Seed)
	case c.Score == absent:
		return errors.New("the case has no score")
	case !c.Outcome.Failed() && !slices.Contains([]Outcome{Win, Abort, Crushed, Drowned}, c.Outcome):
		return fmt.Errorf("unknown outcome %q", c.Outcome)
	}
	pending[c.Key] = false
	r.Cases = append(r.Cases, c)
	return nil
}

// encode returns the run's file.
func (r *Run) encode() ([]byte, error) {
	var text bytes.Buffer
	if err := writeLine(&text, r.Header); err != nil {
		return nil, err
	}
	for _, c := range r.Cases {
		if err := writeLine(&text, c); err != nil {
			return nil, err
		}
	}
	return text.Bytes(), nil
}

// writeLine writes v and its line end in a single call.
func writeLine(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}
