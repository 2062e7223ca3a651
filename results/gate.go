package results

import (
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Gate says which findings of a comparison fail a check, such as a pull request's.
type Gate struct {
	// Worse fails on that verdict.
	Worse bool
	// Missing fails if B lacks cases of A, or of its own plan.
	Missing bool
	// Budget fails if one run had more time, work or memory.
	Budget bool
	// Failure, Death and LostWin fail on a single new one.
	Failure, Death, LostWin bool
	// Drop, unless nil, is the largest mean relative loss that passes. It takes the
	// place of a verdict that rests on the scores.
	Drop *float64
}

// DefaultGate passes only what was tested in full, on equal terms, and is not worse.
func DefaultGate() Gate { return Gate{Worse: true, Missing: true, Budget: true} }

// Objections returns a clause for each finding that fails the gate. The verdict is
// the comparison's, or that of a sequential test of the same games.
func (g Gate) Objections(c *Comparison, verdict Verdict) []string {
	found := []string{}
	object := func(applies bool, format string, args ...any) {
		if applies {
			found = append(found, fmt.Sprintf(format, args...))
		}
	}
	object(g.Worse && verdict == Worse && (g.Drop == nil || c.WorseByMishaps() != ""), "%s is worse", c.B)
	if g.Drop != nil {
		object(-c.Relative.Mean > *g.Drop, "the scores fell by %.2f%%, and %s%% is allowed", -100*c.Relative.Mean, humanize.Ftoa(100**g.Drop))
	}
	object(g.Missing && c.Missing > 0, "%s has no result for %d of its cases", c.B, c.Missing)
	object(g.Missing && c.Missing == 0 && c.OnlyA > 0, "%s lacks %d of the %d cases of %s", c.B, c.OnlyA, c.OnlyA+len(c.Pairs), c.A)
	object(g.Budget && c.BudgetsDiffer, "the budgets differ")
	object(g.Failure && len(c.NewFailures) > 0, "%s", english.Plural(len(c.NewFailures), "new failure", ""))
	object(g.Death && len(c.NewDeaths) > 0, "%s", english.Plural(len(c.NewDeaths), "new death", ""))
	object(g.LostWin && len(c.LostWins) > 0, "%s", english.Plural(len(c.LostWins), "lost win", ""))
	return found
}
