package report

import (
	"fmt"

	"github.com/lambdalifter/lifter/results"
)

// maxFailures keeps a bot that always crashes from filling the page.
const maxFailures = 50

// regressions is what got worse in the newest run.
type regressions struct {
	*results.Comparison
	Maps     []regression
	Improved int // maps
}

// regression is one map on which the score fell or a win was lost.
type regression struct {
	Name          string
	Before, After float64
	Change        float64
	LostWins      string
	Link          string
}

func findRegressions(columns []*column, rows []*row) *regressions {
	if len(columns) == 0 || columns[0].Against == nil {
		return nil
	}
	found := &regressions{Comparison: columns[0].Comparison}
	for _, r := range rows {
		c := r.Cells[0]
		if !c.regressed() {
			if c != nil && c.Change > 0 {
				found.Improved++
			}
			continue
		}
		pairs, lost := c.pairs(), 0
		entry := regression{Name: r.Name, Change: c.Change, Link: c.sideBySide}
		for _, p := range pairs {
			entry.Before += float64(p.before.Score) / float64(len(pairs))
			entry.After += float64(p.after.Score) / float64(len(pairs))
			if p.lostWin() {
				lost++
			}
		}
		if lost > 0 {
			entry.LostWins = fmt.Sprintf("lost %s, now %s", plural(lost, "win"), pairs[0].after.Outcome)
		}
		found.Maps = append(found.Maps, entry)
	}
	return found
}

// failure is a case in which the bot gave no route.
type failure struct {
	results.Case
	Run string
}

// findFailures returns the failures of the newest runs.
func findFailures(rows []*row) (failures []failure) {
	for place := 0; len(rows) > 0 && place < len(rows[0].Cells); place++ {
		for _, r := range rows {
			if r.Cells[place] == nil {
				continue
			}
			for _, played := range r.Cells[place].Cases {
				if played.Outcome.Failed() && len(failures) < maxFailures {
					failures = append(failures, failure{played, r.Cells[place].Column.Name})
				}
			}
		}
	}
	return failures
}
