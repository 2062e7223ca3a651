// Package report writes stored runs and tuning studies as a static web site: an
// index with what got worse, the totals over time, the figures of package stats
// and a table of every map in every run, and a replay page for each case. The
// site works from a folder, with no server and no network. Charts are SVG drawn
// here, so only sorting, the menus and the replays need JavaScript. Every colour has a
// number, a mark or a length that says the same.
package report

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/replay"
	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/internal/safefile"
	"github.com/lambdalifter/lifter/results"
)

// signature marks an index as ours to replace.
const signature = `<meta name="generator" content="Lifter bench report">`

// Report is what a site shows.
type Report struct {
	Runs    []*results.Run // oldest first
	Studies []*tune.Study
	// Best lacks the maps on which nothing is known to measure a run by.
	Best results.Best
	// Force lets the site replace files that no report wrote.
	Force bool
	// FindMap returns a case's map. It is called concurrently.
	FindMap func(results.Map) (*mapset.Map, error)
	// Warn hears of replays that are left out.
	Warn func(message string)
	// Progress hears how many of the replay pages are done.
	Progress func(done, total int)
}

// index is the data of the front page.
type index struct {
	Runs        []*column // newest first
	Rows        []*row
	Kinds       []string // the sizes and features of the maps
	Bounded     int      // maps whose shares are of a bound
	Regressions *regressions
	Trends      []trend
	Curves      []curves
	Ranking     *ranking
	Breakdowns  *breakdowns
	Failures    *failures
	Studies     []study
}

// Write writes the site into dir, and returns the path of its front page.
func (r Report) Write(ctx context.Context, dir string) (string, error) {
	front, err := r.claim(dir)
	if err != nil {
		return "", err
	}
	measures := newMeasures(r.Runs, r.Best)
	page := index{Runs: newColumns(r.Runs, measures.scores)}
	page.Rows = newRows(page.Runs, measures)
	if err := r.writeReplays(ctx, dir, page.Rows); err != nil {
		return "", err
	}
	page.Regressions = findRegressions(page.Runs, page.Rows)
	page.Trends = newTrends(page.Runs, page.Rows)
	page.Failures = findFailures(page.Runs, page.Rows)
	features := featuresOf(page.Rows)
	page.Breakdowns = newBreakdowns(page.Runs, features, measures.scores)
	page.Ranking = newRanking(page.Runs, features, measures.scores)
	page.Curves = newCurves(page.Runs, measures.scores)
	page.Kinds = kindsOf(page.Rows)
	for _, r := range page.Rows {
		if r.Basis == bound {
			page.Bounded++
		}
	}
	for _, s := range slices.Backward(r.Studies) {
		page.Studies = append(page.Studies, newStudy(s))
	}
	var text bytes.Buffer
	if err := templates().ExecuteTemplate(&text, "index.html", page); err != nil {
		return "", err
	}
	return front.Path, front.Write(text.Bytes())
}

// claim makes the site's folders and its shared files, unless that or the front
// page, which it returns, would destroy a file that no report wrote.
func (r Report) claim(dir string) (safefile.Output, error) {
	front := safefile.Output{Path: filepath.Join(dir, "index.html"), Kind: "a report", Replaces: safefile.Containing(signature), Force: r.Force}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return front, err
	}
	if err := front.Check(); err != nil {
		return front, err
	}
	// The front page of a report vouches for the files beside it.
	old, _ := os.ReadFile(front.Path)
	if err := os.MkdirAll(filepath.Join(dir, replaysDir), 0o777); err != nil {
		return front, err
	}
	for name, text := range replay.Assets() {
		asset := safefile.Output{Path: filepath.Join(dir, replaysDir, name), Kind: "part of a report", Replaces: replay.IsAsset, Force: r.Force || front.Replaces(old)}
		if err := asset.Write([]byte(text)); err != nil {
			return front, err
		}
	}
	return front, nil
}
