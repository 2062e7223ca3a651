package replay

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

// RecordCase plays a stored case on its map, and notes how it was obtained.
func RecordCase(m *sim.Map, run *results.Run, c results.Case) (*Tape, error) {
	route, _ := sim.ParseRoute(c.Route)
	t, err := Record(m, route, fmt.Sprintf("%s, seed %d", run.Name, c.Seed))
	if err != nil {
		return nil, err
	}
	switch {
	case c.Outcome.Failed():
		t.Caveat = fmt.Sprintf("The case scored 0 whatever its route: its outcome is %q.", c.Outcome)
	case c.Score != t.Score():
		t.Caveat = fmt.Sprintf("The run recorded %d for this case, and its route scores %d.", c.Score, t.Score())
	}
	for _, note := range []Note{
		{"Bot", cmp.Or(run.Bot.Command, "built-in")},
		{"Budget", run.Budget.String()},
		{"Used", fmt.Sprintf("%.2f s, %s", c.Seconds, humanize.IBytes(uint64(max(c.Memory, 0))))},
		{"Exit", c.Exit},
		{"Standard error", cli.PrintableLines(strings.TrimRight(c.Stderr, "\n"))},
	} {
		if note.Text != "" {
			t.Notes = append(t.Notes, note)
		}
	}
	return t, nil
}
