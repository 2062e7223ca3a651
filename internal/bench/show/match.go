package show

import (
	"fmt"
	"io"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/checkout"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/results"
)

// Round says in a line how a match stands.
func Round(o runs.Outcome) string {
	up, down := stats.UpAndDown(o.Pairs)
	return fmt.Sprintf("%s: %s up, %s down, %+.2f%%: %s (%s)", Count(len(o.Pairs), "pair"), Number(up), Number(down), 100*o.Relative, o.Verdict, o.Reason)
}

// Match writes the result of a match that is stored in dir, and that resumeLine goes on with.
func Match(w io.Writer, m *runs.Match, dir, resumeLine string) {
	c, lines := describeMatch(m, fmt.Sprintf("Saved as %s and %s in %s", m.Outcome.A, m.Outcome.B, dir),
		"The budget ended before the test decided. To go on:", "  "+resumeLine)
	Comparison(w, c, lines)
}

// MatchMarkdown writes the result for readers who do not have the stored runs.
func MatchMarkdown(w io.Writer, m *runs.Match) {
	c, lines := describeMatch(m, fmt.Sprintf("A is %s, and B is %s.", describeBot(m.Sides[0].Arena), describeBot(m.Sides[1].Arena)),
		"The budget ended before the test decided.")
	ComparisonMarkdown(w, c, lines)
}

func describeBot(a *arena.Arena) string {
	if a.Commit == "" {
		return stats.BotName(a.Bot)
	}
	return fmt.Sprintf("%s (%s)", stats.BotName(a.Bot), checkout.Short(a.Commit))
}

func describeMatch(m *runs.Match, about string, outOfTime ...string) (*results.Comparison, []string) {
	c, o := new(*m.Comparison), m.Outcome
	c.A, c.B, c.Warnings = "A", "B", nil
	lines := []string{fmt.Sprintf("%s Mean relative difference: %+.2f%%.", Pairs(c), 100*o.Relative)}
	lines = append(append(lines, Failures(c)...), about)
	switch {
	case o.Final:
	case o.Stopped == runs.OutOfSeeds:
		lines = append(lines, "The seeds ran out before the test decided.")
	default:
		lines = append(lines, outOfTime...)
	}
	return c, append(append(lines, Verdict(c, o.Verdict, o.Reason)), Gate(o.Verdict, o.Objections)...)
}
