package report

import (
	"fmt"

	"github.com/lambdalifter/lifter/results"
)

// regressions is what got worse in the newest run.
type regressions struct {
	*results.Comparison
	Maps     []regression
	Improved int // maps
}

// regression is one map on which the score fell, a win was lost or the bot newly failed.
type regression struct {
	Name          string
	Before, After float64
	Change        float64
	Loss          string // of a win, or by a failure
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
		pairs, lost := c.pairs, 0
		entry := regression{Name: r.Label, Change: c.Change, Link: c.sideBySide}
		for _, p := range pairs {
			entry.Before += float64(p.before.Score) / float64(len(pairs))
			entry.After += float64(p.after.Score) / float64(len(pairs))
			if p.lostWin() {
				lost++
			}
		}
		switch {
		case lost > 0:
			entry.Loss = fmt.Sprintf("lost %s, now %s", plural(lost, "win"), pairs[0].after.Outcome)
		case pairs[0].setback():
			entry.Loss = fmt.Sprint("now ", pairs[0].after.Outcome)
		}
		found.Maps = append(found.Maps, entry)
	}
	return found
}
