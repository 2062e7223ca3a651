// Package report writes stored runs and tuning studies as a static web site: an
// index with what got worse, the totals over time and a table of every map in
// every run, and a replay page for each case. The site works from a folder,
// with no server and no network. Charts are SVG drawn here, so only sorting and
// the replays need JavaScript. Every colour has a number, a mark or a length
// that says the same.
package report

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/internal/bench/webstyle"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

// signature marks an index as ours to replace.
const signature = `<meta name="generator" content="Lifter bench report">`

//go:embed web
var web embed.FS

// Report is what a site shows.
type Report struct {
	Runs    []*results.Run // oldest first
	Studies []*tune.Study
	Best    results.Best
	// FindMap returns a case's map. It is called concurrently.
	FindMap func(results.Map) (*sim.Map, error)
	// Warn hears of replays that are left out.
	Warn func(message string)
	// Progress hears how many of the replay pages are done.
	Progress func(done, total int)
}

// index is the data of the front page.
type index struct {
	Runs        []*column // newest first
	Rows        []*row
	Regressions *regressions
	Trends      []trend
	Failures    []failure
	Studies     []study
	CSS         template.CSS
	JS          template.JS
}

// Write writes the site into dir, and returns the path of its front page.
func (r Report) Write(ctx context.Context, dir string) (string, error) {
	path := filepath.Join(dir, "index.html")
	switch old, err := os.ReadFile(path); {
	case err == nil && !bytes.Contains(old, []byte(signature)):
		return "", fmt.Errorf("%s is not a report, and would be overwritten; choose another folder", path)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return "", err
	}
	page := index{Runs: newColumns(r.Runs, r.Best)}
	page.Rows = newRows(page.Runs, r.Best)
	if err := r.writeReplays(ctx, dir, page.Rows); err != nil {
		return "", err
	}
	page.Regressions = findRegressions(page.Runs, page.Rows)
	page.Trends = newTrends(page.Runs, page.Rows)
	page.Failures = findFailures(page.Rows)
	for _, s := range slices.Backward(r.Studies) {
		page.Studies = append(page.Studies, newStudy(s))
	}
	text, err := page.render()
	if err != nil {
		return "", err
	}
	return path, os.WriteFile(path, text, 0o666)
}

func (page index) render() ([]byte, error) {
	css, errCSS := web.ReadFile("web/report.css")
	js, errJS := web.ReadFile("web/sort.js")
	t, err := template.New("index.html").Funcs(template.FuncMap{
		"whole": whole, "signed": signed, "share": share, "plural": plural, "date": date,
		"percent": tune.Percent, "points": tune.Points, "interval": tune.Range, "value": tune.Format,
	}).ParseFS(web, "web/*.html")
	if err := errors.Join(errCSS, errJS, err); err != nil {
		return nil, err
	}
	page.CSS, page.JS = template.CSS(webstyle.CSS+string(css)), template.JS(js)
	var text bytes.Buffer
	err = t.Execute(&text, page)
	return text.Bytes(), err
}
