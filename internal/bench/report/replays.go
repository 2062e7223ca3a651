package report

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/internal/bench/replay"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

const replaysDir = "replays"

// Pages are named by hash, since runs and maps may be named anything.
var pagePattern = regexp.MustCompile(`^case-[0-9a-f]{16}\.html$`)

func (c *cell) pageName(seed int, sideBySide bool) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %d %q %s %d %t", c.Column.Name, c.Column.Started.UnixNano(), c.Row.Name, c.Row.Hash, seed, sideBySide))
	return fmt.Sprintf("case-%x.html", sum[:8])
}

// replayWriter writes the pages of one site.
type replayWriter struct {
	Report
	dir     string
	total   int
	mutex   sync.Mutex // guards written and the calls of Warn and Progress
	written map[string]bool
}

// writeReplays writes a page for each case and for each regression, tells the
// cells where they are, and removes the pages of an earlier report.
func (r Report) writeReplays(ctx context.Context, site string, rows []*row) error {
	w := &replayWriter{Report: r, dir: filepath.Join(site, replaysDir), written: make(map[string]bool)}
	if err := os.MkdirAll(w.dir, 0o777); err != nil {
		return err
	}
	for name, text := range replay.Assets() {
		if err := os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o666); err != nil {
			return err
		}
	}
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
	entries, err := os.ReadDir(w.dir)
	for _, entry := range entries {
		if err == nil && pagePattern.MatchString(entry.Name()) && !w.written[entry.Name()] {
			err = os.Remove(filepath.Join(w.dir, entry.Name()))
		}
	}
	return err
}

func (w *replayWriter) writeRow(ctx context.Context, r *row) error {
	mine, err := w.FindMap(r.Map)
	if err != nil {
		w.warn(r, err)
		return nil
	}
	for _, c := range r.Cells {
		if c == nil {
			continue
		}
		for _, played := range c.Cases {
			if err := ctx.Err(); err != nil {
				return err
			}
			name := c.pageName(played.Seed, false)
			if c.pages[played.Seed], err = w.writePage(name, mine, c, entrant{c.Column.Run, played}); err != nil {
				return err
			}
		}
	}
	if c := r.Cells[0]; c.regressed() {
		p := c.pairs()[0]
		c.sideBySide, err = w.writePage(c.pageName(p.after.Seed, true), mine, c, entrant{c.Column.Against.Run, p.before}, entrant{c.Column.Run, p.after})
	}
	return err
}

// entrant is a case with its run.
type entrant struct {
	run    *results.Run
	played results.Case
}

// writePage returns the page's address, or none if the game cannot be shown.
func (w *replayWriter) writePage(name string, mine *sim.Map, c *cell, entrants ...entrant) (string, error) {
	show := replay.Show{Title: c.Row.Name}
	for _, e := range entrants {
		tape, err := replay.RecordCase(mine, e.run, e.played)
		if err != nil {
			w.warn(c.Row, err)
			return "", nil
		}
		show.Tapes = append(show.Tapes, tape)
	}
	site := replay.Site{Assets: "./", Links: []replay.Link{{Text: "← Report", URL: "../index.html"}}}
	for _, played := range c.Cases {
		link := replay.Link{Text: fmt.Sprintf("seed %d: %s", played.Seed, whole(float64(played.Score))), URL: c.pageName(played.Seed, false)}
		if link.URL == name {
			link.URL = ""
		}
		if len(c.Cases) > 1 && len(entrants) == 1 {
			site.Links = append(site.Links, link)
		}
	}
	var page bytes.Buffer
	if err := show.WritePage(&page, 0, site); err != nil {
		return "", err
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.written[name] = true
	w.Progress(min(len(w.written), w.total), w.total)
	return replaysDir + "/" + name, os.WriteFile(filepath.Join(w.dir, name), page.Bytes(), 0o666)
}

func (w *replayWriter) warn(r *row, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.Warn(fmt.Sprintf("no replay of %q: %v", r.Name, err))
}
