package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/results"
)

// row is a map in the table.
type row struct {
	results.Map
	// Label is the name, with the start of the hash if another row has that name.
	Label    string
	Best     float64          // what its shares are of
	Basis    basis            // empty if there is no Best
	Features *mapset.Features // nil if the map was not found
	Cells    []*cell          // one for each column, nil where the run lacks the map
}

// newRows returns the maps, with those on which the newest run lost most first.
// A map keeps its row when it is renamed, and a run's copies of it get one each.
func newRows(columns []*column, m measures) []*row {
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
				r := &row{Map: ref, Label: ref.Name, Best: float64(m.scores[ref.Hash]), Basis: m.bases[ref.Hash], Cells: make([]*cell, len(columns))}
				at, byContent[ref.Hash], rows = len(byContent[ref.Hash]), append(byContent[ref.Hash], r), append(rows, r)
			}
			byContent[ref.Hash][at].fill(c, cases[ref])
		}
	}
	labelTwins(rows)
	for _, r := range rows {
		for _, c := range r.Cells {
			c.compare()
		}
	}
	slices.SortStableFunc(rows, func(a, b *row) int { return cmp.Compare(a.Cells[0].loss(), b.Cells[0].loss()) })
	return rows
}

// labelTwins tells apart the maps that have one name and different content.
func labelTwins(rows []*row) {
	uses := make(map[string]int)
	for _, r := range rows {
		uses[r.Name]++
	}
	for _, r := range rows {
		if uses[r.Name] > 1 {
			r.Label = fmt.Sprintf("%s #%.6s", r.Name, r.Hash)
		}
	}
}

func (r *row) fill(c *column, cases []results.Case) {
	filled := &cell{Column: c, Row: r, Cases: cases, pages: make(map[int]string)}
	for _, played := range cases {
		filled.Mean += float64(played.Score)
		if played.Outcome == results.Win {
			c.Wins++
		}
		if played.Outcome.Failed() {
			c.Failures++
		}
		if ending(played) == noRoute {
			c.Routeless++
		}
	}
	if r.Basis == bound {
		c.Bounded++
	}
	filled.Mean /= float64(len(cases))
	c.Sum += filled.Mean
	r.Cells[c.place] = filled
}

// Kinds returns the map's size and then its features, if it was found.
func (r *row) Kinds() []string {
	if r.Features == nil {
		return nil
	}
	return append([]string{string(r.Features.Size)}, r.Features.Names()...)
}

// kindsOf returns the sizes and then the features that some row has.
func kindsOf(rows []*row) (kinds []string) {
	for _, size := range mapset.SizeClasses() {
		kinds = append(kinds, string(size))
	}
	for _, feature := range mapset.AllFeatures() {
		kinds = append(kinds, string(feature))
	}
	return slices.DeleteFunc(kinds, func(kind string) bool {
		return !slices.ContainsFunc(rows, func(r *row) bool { return slices.Contains(r.Kinds(), kind) })
	})
}

// featuresOf finds a map's row by content, since it may have been renamed.
func featuresOf(rows []*row) stats.FeatureFinder {
	known := make(map[string]mapset.Features)
	for _, r := range rows {
		if r.Features != nil {
			known[r.Hash] = *r.Features
		}
	}
	return func(ref results.Map) (mapset.Features, bool) {
		features, found := known[ref.Hash]
		return features, found
	}
}
