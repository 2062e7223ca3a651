package report

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
)

// These keep a bot that always fails from filling the page. What they leave out
// is counted.
const (
	mostCauses      = 100
	mostListedCases = 200 // for each cause
)

// numbers are what varies between the messages of one fault: indices and addresses.
var numbers = regexp.MustCompile(`0x[0-9a-f]+|[0-9]+`)

// failures is the faults of the bots in all runs, by cause.
type failures struct {
	Failed         int // cases that scored 0 because the bot failed
	Causes         []*cause
	UnlistedCauses int
}

// cause is one fault, with the cases that had it. Its detail and standard error
// are those of the first.
type cause struct {
	arena.Fault
	Failed   bool
	Stderr   string
	Count    int
	Cases    []faultyCase
	Unlisted int
	place    int // of the newest run that had it
}

type faultyCase struct {
	results.Case
	MapLabel, Run, Link string
}

// findFailures returns the causes that the newest runs had first, and among them
// the failures and then the most frequent. It returns nil if there are none.
func findFailures(columns []*column, rows []*row) *failures {
	found, causes := new(failures), make(map[string]*cause)
	for _, run := range columns {
		found.Failed += run.Failures
		for _, r := range rows {
			if c := r.Cells[run.place]; c != nil {
				for _, played := range c.Cases {
					found.add(causes, c, played)
				}
			}
		}
	}
	if len(found.Causes) == 0 {
		return nil
	}
	severity := map[bool]int{true: 1}
	slices.SortStableFunc(found.Causes, func(a, b *cause) int {
		return cmp.Or(a.place-b.place, severity[b.Failed]-severity[a.Failed], b.Count-a.Count)
	})
	found.UnlistedCauses = max(len(found.Causes)-mostCauses, 0)
	found.Causes = found.Causes[:len(found.Causes)-found.UnlistedCauses]
	return found
}

// add files a case under its first fault, if it has any. The others are advice.
func (f *failures) add(causes map[string]*cause, c *cell, played results.Case) {
	faults := arena.Faults(played)
	if len(faults) == 0 {
		return
	}
	fault := faults[0]
	key := strings.Join([]string{fault.Kind, played.Exit, numbers.ReplaceAllString(fault.Detail, "0")}, "\n")
	if causes[key] == nil {
		for _, further := range faults[1:] {
			fault.Detail += "; it " + further.Kind + ": " + further.Detail
		}
		fault.Detail = cli.Printable(strings.TrimPrefix(fault.Detail, "; "))
		causes[key] = &cause{Fault: fault, Failed: played.Outcome.Failed(), Stderr: cli.PrintableLines(played.Stderr), place: c.Column.place}
		f.Causes = append(f.Causes, causes[key])
	}
	group := causes[key]
	if group.Count++; group.Count > mostListedCases {
		group.Unlisted++
		return
	}
	group.Cases = append(group.Cases, faultyCase{played, c.Row.Label, c.Column.Name, c.pages[played.Seed]})
}
