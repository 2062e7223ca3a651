package arena

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/results"
)

// Fault is something that a bot's author should hear about a case, since it may
// explain the score.
type Fault struct {
	// Kind completes "the bot ...", and is the same for all cases with this fault.
	Kind, Detail string
}

// Warning describes a fault that was found in the given case, and in more others.
func (f Fault) Warning(key results.Key, more int) string {
	text := fmt.Sprintf("%s, seed %d", key.Map, key.Seed)
	if more > 0 {
		text += ", and " + english.Plural(more, "more case", "")
	}
	return strings.TrimSuffix(fmt.Sprintf("%s: the bot %s: %s", text, f.Kind, f.Detail), ": ")
}

var failureKinds = map[results.Outcome]string{
	results.Crashed:    "crashed",
	results.Killed:     "was killed",
	results.OverMemory: "used too much memory",
}

const silenceAdvice = "the usual causes are no SIGINT handler, a pipe whose other commands die of SIGINT, and output left in a buffer"

// Faults returns what went wrong in a case, as far as the bench can see.
func Faults(c results.Case) (faults []Fault) {
	ending := c.Exit
	if cause := referee.Cause(c.Stderr); cause != "" {
		ending = strings.TrimPrefix(fmt.Sprintf("%s: %.200s", ending, cause), ": ")
	}
	switch {
	case c.Outcome.Failed():
		faults = append(faults, Fault{failureKinds[c.Outcome], ending})
	case c.Route == "" && !c.TimedOut:
		faults = append(faults, Fault{"ended with no route on standard output", ending})
	case c.Route != "" && c.Exit == "signal: interrupt":
		faults = append(faults, Fault{"printed a route, which counts, and then died of SIGINT", "any moves still in its buffer were lost"})
	case c.Route != "" && c.Exit != "":
		faults = append(faults, Fault{"printed a route, which counts, and then failed", ending})
	}
	if c.Route == "" && c.TimedOut && c.Outcome != results.OverMemory {
		what := "nothing"
		if c.Skipped > 0 {
			what = "no route"
		}
		faults = append(faults, Fault{"printed " + what + " before its time ran out", silenceAdvice})
	}
	if Misreported(c) {
		reported, _ := ReportedScore(c)
		faults = append(faults, Fault{"reported a score that its route does not get", fmt.Sprintf(
			"%s, where the rules give %d (%s); 'bench hunt' finds a small mine that shows why", reported, c.Score, c.Outcome)})
	}
	if c.Skipped > 0 {
		faults = append(faults, Fault{"printed characters that are not moves", fmt.Sprintf(
			"skipped %d, starting with %q; moves are the capitals LRUDWSA, and all else belongs on standard error", c.Skipped, c.SkippedText)})
	}
	return faults
}
