package report

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
)

// These keep a bot that always fails from filling the page. What they leave out
// is counted.
const (
	mostCauses      = 100
	mostListedCases = 200 // for each cause
)

var (
	// particulars vary between the messages of one fault: addresses, numbers and routes.
	particulars = regexp.MustCompile(`0x[0-9a-fA-F]+|-?[0-9]+(\.[0-9]+)?|\b[LRUDWSA]{3,}\b`)
	// quoted text is a particular too, where the site of a crash tells faults apart.
	quoted = regexp.MustCompile(`\B'[^']*'|"[^"]*"`)
	// bySignal matches the exit of a program that a signal ended, or of a shell that saw it.
	bySignal = regexp.MustCompile(`^signal: |^exit status 1(29|[34][0-9])$`)
	// complaint matches a line that a program wrote on purpose before it aborted.
	complaint = regexp.MustCompile(`(?i)error|fatal|fail|assert|panic|exception`)
)

// failures is the faults of the bots in all runs, by cause.
type failures struct {
	Failed         int // cases that scored 0 because the bot failed
	Routeless      int // others in which it gave no route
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
		found.Failed, found.Routeless = found.Failed+run.Failures, found.Routeless+run.Routeless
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

// withoutLog drops a case's standard error if it says nothing of the end. A bot that
// is struck by a signal has no last words, so its last line is only what it had logged.
func withoutLog(c results.Case) results.Case {
	_, reported := referee.FindCrash(c.Stderr)
	struck := bySignal.MatchString(c.Exit) || c.Outcome == results.Killed || c.Outcome == results.OverMemory
	aborted := strings.HasPrefix(c.Exit, "signal: abort") && complaint.MatchString(referee.Cause(c.Stderr))
	if struck && !reported && !aborted {
		c.Stderr = ""
	}
	return c
}

// add files a case under its first fault, if it has any. The others are advice.
func (f *failures) add(causes map[string]*cause, c *cell, played results.Case) {
	faults := arena.Faults(withoutLog(played))
	if len(faults) == 0 {
		return
	}
	fault := faults[0]
	crash, _ := referee.FindCrash(played.Stderr)
	gist := particulars.ReplaceAllString(fault.Detail, "0")
	if crash.Site != "" {
		gist = quoted.ReplaceAllString(gist, "")
	}
	key := strings.Join([]string{fault.Kind, played.Exit, crash.Site, gist}, "\n")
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
