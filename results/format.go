package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/jsonl"
)

// MaxCases is the most cases that a run may plan.
const MaxCases = 1_000_000

var hashPattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

// read parses a run; name is for messages. A line may have up to 32 MiB. A last
// line that stops short, as after a crash, is taken as not yet written.
func read(name string, r io.Reader) (*Run, error) {
	var p parser
	err := jsonl.Read(name, r, p.parse)
	if errors.Is(err, jsonl.ErrEmpty) {
		return nil, fmt.Errorf("%s: %w: %w; delete it, or let 'bench run --name' replace it", name, errNotRun, jsonl.ErrEmpty)
	}
	if err != nil {
		return nil, err
	}
	p.run.sort()
	return p.run, nil
}

// parser builds a run from the lines of its file.
type parser struct {
	run     *Run
	pending map[Key]bool // true until the planned case is read
}

func (p *parser) parse(line []byte) (err error) {
	if p.run == nil {
		p.run, p.pending, err = parseHeader(line)
		return err
	}
	return p.run.parseCase(line, p.pending)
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
	if probe.Version > version {
		return nil, nil, fmt.Errorf("format version %d is newer than this program's %d; update bench", probe.Version, version)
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
	c.Outcome = Outcome(strings.ToLower(strings.TrimSpace(string(c.Outcome))))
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

// records returns the lines of the run's file.
func (r *Run) records() []any {
	records := []any{r.Header}
	for i := range r.Cases {
		records = append(records, &r.Cases[i])
	}
	return records
}
