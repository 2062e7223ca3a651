package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/results"
)

// grades are the least shares of best known for each colour but the last.
var grades = []float64{1, 0.98, 0.9, 0.75, 0.5}

// column is a run in the table.
type column struct {
	*results.Run
	// Against is the run that this one is compared with, if any.
	Against    *column
	Comparison *results.Comparison
	// Sum adds up each map's mean over its seeds.
	Sum      float64
	Share    float64
	HasShare bool
	Wins     int
	Lacking  int // cases not yet run
	place    int // among the columns
}

// newColumns returns the runs newest first, each compared with the latest
// earlier one that has cases in common, and if possible the same budget.
func newColumns(runs []*results.Run, best results.Best) []*column {
	var columns []*column
	for _, run := range slices.Backward(runs) {
		share, counted := best.MeanShare(run.Cases)
		columns = append(columns, &column{Run: run, Share: share, HasShare: counted > 0, Lacking: len(run.Missing()), place: len(columns)})
	}
	for i, c := range columns {
		for _, sameBudget := range []bool{true, false} {
			for _, earlier := range columns[i+1:] {
				if c.Against != nil || (earlier.Budget == c.Budget) != sameBudget {
					continue
				}
				if comparison, err := results.Compare(earlier.Run, c.Run); err == nil {
					c.Against, c.Comparison = earlier, comparison
				}
			}
		}
	}
	return columns
}

// row is a map in the table.
type row struct {
	results.Map
	Best  float64
	Cells []*cell // one for each column, nil where the run lacks the map
}

// cell is one run's cases on one map.
type cell struct {
	Column *column
	Row    *row
	Cases  []results.Case
	Mean   float64
	// Change is the mean difference from Column.Against over the seeds in both.
	Change   float64
	Compared bool
	// pages holds the address of each case's replay, if it has one.
	pages map[int]string
	// sideBySide is the address of the worst loss beside its earlier game.
	sideBySide string
}

// newRows returns the maps, with those on which the newest run lost most first.
// A map keeps its row when it is renamed, and a run's copies of it get one each.
func newRows(columns []*column, best results.Best) []*row {
	var rows []*row
	byContent := make(map[string][]*row)
	for _, c := range columns {
		cases := make(map[results.Map][]results.Case)
		for _, played := range c.Cases {
			ref := results.Map{Name: played.Map, Hash: played.Hash}
			cases[ref] = append(cases[ref], played)
		}
		for _, ref := range c.Maps {
			if len(cases[ref]) == 0 {
				continue
			}
			at := slices.IndexFunc(byContent[ref.Hash], func(r *row) bool {
				return r.Cells[c.place] == nil && (r.Name == ref.Name || cases[r.Map] == nil)
			})
			if at < 0 {
				r := &row{Map: ref, Best: float64(best[ref.Hash]), Cells: make([]*cell, len(columns))}
				at, byContent[ref.Hash], rows = len(byContent[ref.Hash]), append(byContent[ref.Hash], r), append(rows, r)
			}
			byContent[ref.Hash][at].fill(c, cases[ref])
		}
	}
	for _, r := range rows {
		r.compare()
	}
	slices.SortStableFunc(rows, func(a, b *row) int { return cmp.Compare(a.Cells[0].loss(), b.Cells[0].loss()) })
	return rows
}

func (r *row) fill(c *column, cases []results.Case) {
	filled := &cell{Column: c, Row: r, Cases: cases, pages: make(map[int]string)}
	for _, played := range cases {
		filled.Mean += float64(played.Score)
		if played.Outcome == results.Win {
			c.Wins++
		}
	}
	filled.Mean /= float64(len(cases))
	c.Sum += filled.Mean
	r.Cells[c.place] = filled
}

func (r *row) compare() {
	for _, c := range r.Cells {
		pairs := c.pairs()
		for _, p := range pairs {
			c.Change += float64(p.difference())
		}
		if len(pairs) > 0 {
			c.Change, c.Compared = c.Change/float64(len(pairs)), true
		}
	}
}

// pair is one seed of a cell, with the same seed of the run it is compared with.
type pair struct{ before, after results.Case }

func (p pair) difference() int { return p.after.Score - p.before.Score }

func (p pair) lostWin() bool {
	return p.before.Outcome == results.Win && p.after.Outcome != results.Win
}

// pairs returns a cell's pairs, lost wins and then the greatest losses first.
func (c *cell) pairs() []pair {
	if c == nil || c.Column.Against == nil {
		return nil
	}
	var lostWins, others []pair
	for _, after := range c.Cases {
		before, found := c.Row.Cells[c.Column.Against.place].seed(after.Seed)
		if p := (pair{before, after}); found && p.lostWin() {
			lostWins = append(lostWins, p)
		} else if found {
			others = append(others, p)
		}
	}
	slices.SortStableFunc(others, func(a, b pair) int { return cmp.Compare(a.difference(), b.difference()) })
	return append(lostWins, others...)
}

func (c *cell) seed(seed int) (results.Case, bool) {
	if c != nil {
		if at := slices.IndexFunc(c.Cases, func(played results.Case) bool { return played.Seed == seed }); at >= 0 {
			return c.Cases[at], true
		}
	}
	return results.Case{}, false
}

// loss returns a fall in score as a negative share of best known, or else 0.
func (c *cell) loss() float64 {
	if c == nil {
		return 0
	}
	return min(c.Change, 0) / max(c.Row.Best, 1)
}

// regressed reports whether the score fell or a win was lost.
func (c *cell) regressed() bool {
	return c != nil && c.Compared && (c.Change < 0 || c.pairs()[0].lostWin())
}

// Share returns the mean's share of best known. It needs a positive best.
func (c *cell) Share() float64 { return c.Mean / c.Row.Best }

// Bar returns the length of the cell's bar, in percent.
func (c *cell) Bar() int { return int(100 * min(max(c.Share(), 0), 1)) }

// Grade returns the number of the cell's colour, from 0 for the best.
func (c *cell) Grade() int {
	if at := slices.IndexFunc(grades, func(least float64) bool { return c.Share() >= least }); at >= 0 {
		return at
	}
	return len(grades)
}

func (c *cell) worst() results.Case {
	return slices.MinFunc(c.Cases, func(a, b results.Case) int { return cmp.Compare(a.Score, b.Score) })
}

// Link returns the address of the replay of the cell's worst seed.
func (c *cell) Link() string { return c.pages[c.worst().Seed] }

// Mishap names a death or a failure among the cell's cases.
func (c *cell) Mishap() results.Outcome {
	for _, played := range c.Cases {
		if played.Outcome != results.Win && played.Outcome != results.Abort {
			return played.Outcome
		}
	}
	return ""
}

// Detail lists the cell's cases.
func (c *cell) Detail() string {
	var lines []string
	for _, played := range c.Cases {
		lines = append(lines, fmt.Sprintf("seed %d: %s, %s", played.Seed, whole(float64(played.Score)), played.Outcome))
	}
	if c.Compared {
		lines = append(lines, fmt.Sprintf("%s against %s", signed(c.Change), c.Column.Against.Name))
	}
	return strings.Join(lines, "\n")
}
