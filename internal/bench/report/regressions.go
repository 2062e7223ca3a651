package report

import (
	"fmt"
	"strings"

	"github.com/lambdalifter/lifter/results"
)

// regressions is what got worse in the newest run.
type regressions struct {
	*results.Comparison
	Maps     []regression
	Improved int // maps
}

// regression is one map on which the score fell, a win was lost or a mishap is new.
type regression struct {
	Name          string
	Before, After float64
	Change        float64
	Loss          string // of a win, or by a mishap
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
		entry := regression{Name: r.Label, Change: c.Change, Loss: describeLosses(c.pairs), Link: c.sideBySide}
		for _, p := range c.pairs {
			entry.Before += float64(p.before.Score) / float64(len(c.pairs))
			entry.After += float64(p.after.Score) / float64(len(c.pairs))
		}
		found.Maps = append(found.Maps, entry)
	}
	return found
}

// describeLosses says what became of the lost wins, and counts the other new mishaps.
func describeLosses(pairs []pair) string {
	var lostWins, others []results.Case
	for _, p := range pairs {
		if p.lostWin() {
			lostWins = append(lostWins, p.after)
		} else if p.newMishap() {
			others = append(others, p.after)
		}
	}
	var phrases []string
	if len(lostWins) > 0 {
		phrases = append(phrases, fmt.Sprintf("lost %s, now %s", plural(len(lostWins), "win"), tally(lostWins, len(lostWins))))
	}
	if len(others) > 0 {
		phrases = append(phrases, "new: "+tally(others, len(pairs)))
	}
	return strings.Join(phrases, "; ")
}
