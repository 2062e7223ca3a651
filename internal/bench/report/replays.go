package report

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/internal/bench/explain"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/replay"
	"github.com/lambdalifter/lifter/results"
)

const (
	replaysDir = "replays"
	// mostWarnings is how many missing replays are named. The rest are counted.
	mostWarnings = 10
)

// Pages are named by hash, since runs and maps may be named anything.
var pagePattern = regexp.MustCompile(`^case-[0-9a-f]{16}\.html$`)

// pageName returns the name of one of a cell's files. The seed and whether it is
// side by side tell its replays apart.
func (c *cell) pageName(which string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %d %q %s %s", c.Column.Name, c.Column.Started.UnixNano(), c.Row.Name, c.Row.Hash, which))
	return fmt.Sprintf("case-%x.html", sum[:8])
}

// CasePage returns the name of a seed's replay.
func (c *cell) CasePage(seed int) string { return c.pageName(fmt.Sprint(seed, false)) }

// replayWriter writes the pages of one site.
type replayWriter struct {
	Report
	dir   string
	total int

	mutex    sync.Mutex // guards the rest, and the calls of Warn and Progress
	written  map[string]bool
	warnings int
}

// writeReplays writes a page for each case and for each regression, and removes
// the pages of an earlier report. It tells the cells where their pages are, and
// the rows what their maps are like.
func (r Report) writeReplays(ctx context.Context, site string, rows []*row) error {
	w := &replayWriter{Report: r, dir: filepath.Join(site, replaysDir), written: make(map[string]bool)}
	for _, run := range r.Runs {
		w.total += len(run.Cases)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, line := range rows {
		group.Go(func() error { return w.writeRow(ctx, line) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if w.warnings > mostWarnings {
		r.Warn(fmt.Sprintf("replays are missing in %s", plural(w.warnings-mostWarnings, "more place")))
	}
	return w.removeStalePages()
}

func (w *replayWriter) removeStalePages() error {
	entries, err := os.ReadDir(w.dir)
	for _, entry := range entries {
		if err == nil && pagePattern.MatchString(entry.Name()) && !w.written[entry.Name()] {
			err = os.Remove(filepath.Join(w.dir, entry.Name()))
		}
	}
	return err
}

// rowWriter writes the pages of one map.
type rowWriter struct {
	site *replayWriter
	m    *mapset.Map
	// events spares the explanation of a route that several cases share.
	events map[string][]replay.Event
}

func (w *replayWriter) writeRow(ctx context.Context, r *row) error {
	m, err := w.FindMap(r.Map)
	if err != nil {
		w.warn(r, err)
		return ctx.Err()
	}
	r.Features = new(m.Features())
	writer := rowWriter{w, m, make(map[string][]replay.Event)}
	for _, c := range r.Cells {
		if err := writer.writeCell(ctx, c); err != nil {
			return err
		}
	}
	if c := r.Cells[0]; c.regressed() {
		p := c.pairs[0]
		c.sideBySide, err = writer.writeReplay(ctx, c.pageName(fmt.Sprint(p.after.Seed, true)), c.Row, []replay.Link{backToReport},
			storedCase{c.Column.Against.Run, p.before}, storedCase{c.Column.Run, p.after})
	}
	return err
}

func (w rowWriter) writeCell(ctx context.Context, c *cell) (err error) {
	if c == nil {
		return nil
	}
	for i, played := range c.Cases {
		if c.pages[played.Seed], err = w.writeReplay(ctx, c.CasePage(played.Seed), c.Row, c.seedLinks(i), storedCase{c.Column.Run, played}); err != nil {
			return err
		}
	}
	if c.needsSeedList() {
		return w.site.write(c.pageName("seeds"), func(page io.Writer) error { return templates().ExecuteTemplate(page, "seeds.html", c) })
	}
	return nil
}

// storedCase is a case with its run.
type storedCase struct {
	run    *results.Run
	played results.Case
}

// writeReplay returns the page's address, or none if the game cannot be shown.
func (w rowWriter) writeReplay(ctx context.Context, name string, r *row, links []replay.Link, cases ...storedCase) (string, error) {
	show := replay.Show{Title: r.Label}
	for _, c := range cases {
		tape, err := replay.RecordCase(w.m.Mine, c.run, c.played)
		if err != nil {
			w.site.warn(r, err)
			return "", nil
		}
		var known bool
		if tape.Events, known = w.events[c.played.Route]; !known {
			if err := tape.Explain(ctx, explain.Options{Quick: true}); err != nil {
				return "", err
			}
			w.events[c.played.Route] = tape.Events
		}
		show.Tapes = append(show.Tapes, tape)
	}
	if err := ctx.Err(); err != nil {
		return "", err
	}
	return replaysDir + "/" + name, w.site.write(name, func(page io.Writer) error {
		return show.WritePage(page, 0, replay.Site{Assets: "./", Links: links})
	})
}

func (w *replayWriter) write(name string, render func(io.Writer) error) error {
	var page bytes.Buffer
	if err := render(&page); err != nil {
		return err
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.written[name] = true
	w.Progress(min(len(w.written), w.total), w.total)
	return os.WriteFile(filepath.Join(w.dir, name), page.Bytes(), 0o666)
}

func (w *replayWriter) warn(r *row, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.warnings++; w.warnings <= mostWarnings {
		w.Warn(fmt.Sprintf("no replay of %q: %v", r.Label, err))
	}
}
