package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lambdalifter/lifter/results"
)

// grades are the least shares of best known for each colour but the last.
var grades = []float64{1, 0.98, 0.9, 0.75, 0.5}

// cell is one run's cases on one map.
type cell struct {
	Column *column
	Row    *row
	Cases  []results.Case
	Mean   float64
	// Change is the mean difference from Column.Against over the seeds in both.
	Change   float64
	Compared bool
	// pairs has the lost wins and new mishaps first, and then the greatest losses.
	pairs []pair
	// pages holds the address of each case's replay, if it has one.
	pages map[int]string
	// sideBySide is the address of the worst loss beside its earlier game.
	sideBySide string
}

// pair is one seed of a cell, with the same seed of the run it is compared with.
type pair struct{ before, after results.Case }

func (p pair) difference() int { return p.after.Score - p.before.Score }

func (p pair) lostWin() bool {
	return p.before.Outcome == results.Win && p.after.Outcome != results.Win
}

// newMishap reports whether the robot died or the bot failed, where neither did
// before, or the bot failed where it had not.
func (p pair) newMishap() bool {
	return isMishap(p.after) && !isMishap(p.before) || p.after.Outcome.Failed() && !p.before.Outcome.Failed()
}

func (p pair) setback() bool { return p.lostWin() || p.newMishap() }

// compare pairs the cell's cases with those of the run before.
func (c *cell) compare() {
	if c == nil || c.Column.Against == nil || c.Row.Cells[c.Column.Against.place] == nil {
		return
	}
	bySeed := make(map[int]results.Case)
	for _, before := range c.Row.Cells[c.Column.Against.place].Cases {
		bySeed[before.Seed] = before
	}
	var setbacks, others []pair
	for _, after := range c.Cases {
		before, found := bySeed[after.Seed]
		if p := (pair{before, after}); found && p.setback() {
			setbacks = append(setbacks, p)
		} else if found {
			others = append(others, p)
		}
	}
	slices.SortStableFunc(others, func(a, b pair) int { return cmp.Compare(a.difference(), b.difference()) })
	c.pairs = slices.Concat(setbacks, others)
	for _, p := range c.pairs {
		c.Change += float64(p.difference())
	}
	c.Change, c.Compared = c.Change/float64(max(len(c.pairs), 1)), len(c.pairs) > 0
}

// loss returns a fall in score as a negative share of best known, or else 0.
func (c *cell) loss() float64 {
	if c == nil {
		return 0
	}
	return min(c.Change, 0) / max(c.Row.Best, c.Mean-c.Change, 1)
}

// regressed reports whether the score fell, a win was lost or a mishap is new.
func (c *cell) regressed() bool {
	return c != nil && c.Compared && (c.Change < 0 || c.pairs[0].setback())
}

// HasShare reports whether the map has a positive best known score.
func (c *cell) HasShare() bool { return c.Row.Best > 0 }

// AllFailed reports whether the bot failed on every seed.
func (c *cell) AllFailed() bool {
	return !slices.ContainsFunc(c.Cases, func(played results.Case) bool { return !played.Outcome.Failed() })
}

// SortKey returns the cell's strength as a number for the script, or nothing if
// that is not known.
func (c *cell) SortKey() string {
	switch {
	case c.AllFailed():
		return "-Infinity"
	case c.HasShare():
		return strconv.FormatFloat(c.Share(), 'g', -1, 64)
	}
	return ""
}

// Share returns the mean's share of best known, if HasShare.
func (c *cell) Share() float64 { return c.Mean / c.Row.Best }

// Bar returns the length of the cell's bar, in percent.
func (c *cell) Bar() int { return int(100 * min(max(c.Share(), 0), 1)) }

// Grade returns the number of the cell's colour, from 0 for the best.
func (c *cell) Grade() int {
	if at := slices.IndexFunc(grades, func(least float64) bool { return c.Share() >= least }); at >= 0 && c.HasShare() {
		return at
	}
	return len(grades)
}

func (c *cell) worst() results.Case {
	return slices.MinFunc(c.Cases, func(a, b results.Case) int { return cmp.Compare(a.Score, b.Score) })
}

// Link returns the address of the replay of the cell's worst seed.
func (c *cell) Link() string { return c.pages[c.worst().Seed] }

// Mishaps counts the deaths and failures among the cell's cases.
func (c *cell) Mishaps() string {
	return tally(slices.DeleteFunc(slices.Clone(c.Cases), func(played results.Case) bool { return !isMishap(played) }), len(c.Cases))
}

// Detail lists the cell's first cases.
func (c *cell) Detail() string {
	var lines []string
	for _, played := range c.Cases[:min(len(c.Cases), mostSeedLinks)] {
		lines = append(lines, fmt.Sprintf("seed %d: %s, %s", played.Seed, whole(played.Score), ending(played)))
	}
	if c.needsSeedList() {
		lines = append(lines, "and "+plural(len(c.Cases)-mostSeedLinks, "more seed"))
	}
	if c.Compared {
		lines = append(lines, fmt.Sprintf("%s against %s", signed(c.Change), c.Column.Against.Name))
	}
	return strings.Join(lines, "\n")
}
