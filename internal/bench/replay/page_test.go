package replay

import (
	"bytes"
	"context"
	"fmt"
	"hash/adler32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lambdalifter/lifter/internal/testkit/browsertest"
	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

// tab is a browser showing a replay.
type tab struct {
	testing.TB
	ctx context.Context
}

// load opens a show, and returns the size of its page.
func (b tab) load(show Show) int {
	b.Helper()
	var page bytes.Buffer
	path := filepath.Join(b.TempDir(), "replay.html")
	if err := show.WritePage(&page, 0, Site{}); err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(path, page.Bytes(), 0o600); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.Navigate(browsertest.FileURL(path)))
	b.eval(`ready.then(p => window.player = p)`)
	return page.Len()
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	browsertest.Do(b.ctx, b, actions...)
}

func (b tab) eval(expression string) string {
	b.Helper()
	return browsertest.Eval[string](b.ctx, b, "Promise.resolve("+expression+").then(String)")
}

func (b tab) want(expression string, want any) {
	b.Helper()
	if got := b.eval(expression); got != fmt.Sprint(want) {
		b.Errorf("%s = %q, want %v", expression, got, want)
	}
}

// texts is an expression for the text of every element that matches.
func texts(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join("|")`, selector)
}

func slideTo(step int) string {
	return fmt.Sprintf(`(slider.value = %d, slider.dispatchEvent(new Event("input")))`, step)
}

// agrees checks the gauges and, by its Adler-32, the board against sim.
func (b tab) agrees(m *sim.Map, route string, step int) {
	b.Helper()
	game, board := after(m, route, step)
	b.want(texts(".score, .razors, .air"), fmt.Sprintf("%s|%d|%d", comma(game.Score()), game.Razors(), max(game.Air(), 0)))
	b.want(`player.mines[0].tape.board.reduce((s, n) => (s[0] = (s[0] + ART.symbols.charCodeAt(n)) % 65521, s[1] = (s[1] + s[0]) % 65521, s), [1, 0])
		.reduce((a, b) => a + b * 65536)`, adler32.Checksum([]byte(board)))
}

// hugeGame returns a 1000 × 1000 mine and a 250,000-step route through its top,
// while rocks fall below.
func hugeGame(t testing.TB) (*sim.Map, string) {
	rng, rows := rand.New(rand.NewPCG(1, 1)), make([]string, 1000)
	for y := range rows {
		row, cells := make([]byte, 1000), `....\ `
		if y > 251 {
			cells = `***@\....#      `
		}
		for x := range row {
			row[x] = cells[rng.IntN(len(cells))]
		}
		rows[y] = string(row)
	}
	rows[0], rows[999] = "R"+rows[0][1:], "L"+rows[999][1:]
	return minetest.Parse(t, rows...), strings.Repeat(strings.Repeat("R", 999)+"D"+strings.Repeat("L", 999)+"D", 125)
}

func TestPageInChromium(t *testing.T) {
	ctx := browsertest.Open(t)
	small := minetest.Parse(t, `#####*####`, `R\!W.\A 1#`, `######## #`, `L\ #####\#`, ``, `Water 1`, `Flooding 9`, `Waterproof 3`, `Trampoline A targets 1`)
	const drowning = "RRSRRRRDDWWWW"

	t.Run("controls", func(t *testing.T) {
		b, show := tab{t, ctx}, record(t, small, drowning)
		b.load(show)
		last := show.Steps()
		for _, step := range []int{3, last, 0, 9, 2} {
			b.eval(slideTo(step))
			b.agrees(small, drowning, step)
			b.want(`document.querySelector(".over").hidden`, step != last)
		}
		b.want(texts(".ending"), "Drowned at step 12 with score 63, 1 λ not collected")
		b.want(`performance.getEntriesByType("resource").length`, 0)

		b.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft))
		b.agrees(small, drowning, 3)
		b.do(chromedp.Click(chromedp.ID("slider"))) // in its middle
		b.agrees(small, drowning, last/2)
		b.do(chromedp.KeyEvent(kb.ArrowRight))
		b.agrees(small, drowning, last/2+1)
		b.do(chromedp.KeyEvent(kb.ArrowUp+kb.ArrowUp+" "), chromedp.WaitVisible(chromedp.CSS(".over")))
		b.agrees(small, drowning, last)
	})

	t.Run("canvas", func(t *testing.T) {
		b := tab{t, ctx}
		b.load(record(t, small, drowning))
		b.eval(slideTo(4))
		b.eval(`window.colour = (x, y) => (m => [...m.pen.getImageData(m.left + x * m.size, m.top + y * m.size, 1, 1).data])(player.mines[0])`)
		b.want(`colour(1.5, 1.5)`, "111,232,220,255")                  // the trail
		b.want(`colour(5, 3)[2] > 250`, true)                          // the water line
		b.want(`(([r, g, b]) => r > g + 40)(colour(1.5, 3.06))`, true) // the ring round a missed lambda
		b.want(`(([r, g, b]) => r > g + 40)(colour(8.5, 3.06))`, false)
	})

	t.Run("random games", func(t *testing.T) {
		b, rng := tab{t, ctx}, rand.New(rand.NewPCG(2, 2))
		for range 4 {
			m, route := minetest.Random(t, rng, 30, 30), randomRoute(rng, 80)
			show := record(t, m, route)
			b.load(show)
			for _, step := range []int{show.Steps(), min(2, show.Steps()), show.Steps() / 2} {
				b.eval(slideTo(step))
				b.agrees(m, route, step)
			}
		}
	})

	t.Run("side by side, with markup as text", func(t *testing.T) {
		const markup = `</script><script>document.title="x"</script><!--"'<img src=x>`
		b, show := tab{t, ctx}, record(t, small, drowning, "RRSRL")
		show.Title, show.Tapes[1].Label, show.Tapes[1].Notes = markup, markup, []Note{{"Stderr", markup}}
		b.load(show)
		b.want(texts("h1, h2, pre"), strings.Join([]string{markup, "route", markup, markup}, "|"))
		b.want(`document.querySelectorAll("script, img").length`, 2)
		b.do(chromedp.Click(chromedp.ID("difference")))
		b.want(texts(".step, .moves b"), "5 / 12|R|5 / 5|L")
		b.do(chromedp.KeyEvent(kb.End))
		b.want(texts(".score"), "63|45")
	})

	t.Run("huge", func(t *testing.T) {
		if testing.Short() {
			t.Skip("a million cells")
		}
		b := tab{t, ctx}
		m, route := hugeGame(t)
		show := record(t, m, route)
		if size := b.load(show); size > 30e6 || show.Steps() != 250_000 {
			t.Errorf("%d steps make a page of %d bytes", show.Steps(), size)
		}
		for _, step := range []int{250_000, 3, 123_456} {
			b.eval(slideTo(step))
			b.agrees(m, route, step)
		}
		b.do(chromedp.KeyEvent("+++++++++"))
		b.want(`(m => Math.abs(m.y - 123) < 20 && m.size > 9)(player.mines[0])`, true)
		b.eval(`window.before = player.mines[0].x`)
		b.do(chromedp.DragAndDropXY(600, 400, 400, 400))
		b.want(`Math.round((player.mines[0].x - before) * player.zoom)`, 200)
	})
}

// BenchmarkHugePage reports a page's size, and times a seek across the whole
// route with the drawing that follows.
func BenchmarkHugePage(b *testing.B) {
	m, route := hugeGame(b)
	browser := tab{b, browsertest.Open(b)}
	size := browser.load(record(b, m, route))
	for i := 0; b.Loop(); i++ {
		browser.eval("(" + slideTo(i%2*250_000) + ", player.mines[0].pen.getImageData(0, 0, 1, 1))")
	}
	b.ReportMetric(float64(size)/1e6, "MB")
}
