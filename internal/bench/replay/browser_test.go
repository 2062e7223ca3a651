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

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/lambdalifter/lifter/internal/testkit/browsertest"
	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

var texts = browsertest.Texts

// tab is a browser showing a replay. Only Chromium has a context.
type tab struct {
	browsertest.Tab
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
	// Were the page before to change its address now, Chromium would take that for the visit.
	b.Eval(`window.player?.pause(), window.player?.address.write()`)
	b.Visit(browsertest.FileURL(path))
	b.awaitPlayer()
	return page.Len()
}

// awaitPlayer waits for the first frame, and names the player and its first mine.
func (b tab) awaitPlayer() {
	b.Helper()
	b.Await(`!window.player && !!ready`)
	b.Eval(`ready.then(p => (window.player = p, window.mine = p.panes[0].mine, new Promise(requestAnimationFrame)))`)
}

func (b tab) slideTo(step int) {
	b.Helper()
	b.Eval(fmt.Sprintf(`slider.value = %d, slider.dispatchEvent(new Event("input"))`, step))
}

// agrees checks the gauges and, by its Adler-32, the board against sim.
func (b tab) agrees(m *sim.Map, route string, step int) {
	b.Helper()
	game, board := after(m, route, step)
	b.Want(texts(".score, .razors, .air"), fmt.Sprintf("%s|%d|%d", comma(game.Score()), game.Razors(), max(game.Air(), 0)))
	b.Want(`mine.tape.board.reduce((s, n) => (s[0] = (s[0] + ART.symbols.charCodeAt(n)) % 65521, s[1] = (s[1] + s[0]) % 65521, s), [1, 0])
		.reduce((a, b) => a + b * 65536)`, adler32.Checksum([]byte(board)))
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	browsertest.Do(b.ctx, b, actions...)
}

// middleOf returns where in the window the first pane shows a cell, given as the rules do.
func (b tab) middleOf(column, row int) (x, y float64) {
	b.Helper()
	at := browsertest.Eval[[]float64](b.ctx, b, fmt.Sprintf(`(box => [box.x + mine.left + %g * mine.size, box.y + mine.top + (mine.grid.height - %g) * mine.size]
		.map(Math.round))(mine.canvas.getBoundingClientRect())`, float64(column)-.5, float64(row)-.5))
	return at[0], at[1]
}

func (b tab) pointAt(column, row int) {
	b.Helper()
	x, y := b.middleOf(column, row)
	b.do(chromedp.MouseEvent("mouseMoved", x, y))
}

// scroll turns the wheel away from the user, and waits for the zoom. Chromium
// demands a DeltaX, which a 0 would leave out.
func (b tab) scroll(x, y, pixels float64) {
	b.Helper()
	before := b.Eval("player.exactZoom")
	b.do(chromedp.MouseEvent("mouseWheel", x, y, func(p *input.DispatchMouseEventParams) { p.DeltaX, p.DeltaY = 1, -pixels }))
	b.Await("player.exactZoom !== " + before)
}

func (b tab) touch(phase input.DispatchTouchEventType, fingers ...*input.TouchPoint) {
	b.Helper()
	touches := input.DispatchTouchEventParams{Type: phase, TouchPoints: append([]*input.TouchPoint{}, fingers...)}
	if _, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, touches); err != nil {
		b.Fatal(err)
	}
}

// pixelsOf returns an expression that counts the first mine's pixels of a colour.
func pixelsOf(symbol byte) string {
	return fmt.Sprintf(`new Uint32Array(mine.pen.getImageData(0, 0, mine.canvas.width, mine.canvas.height).data.buffer)
		.filter(pixel => pixel === mine.art.pixels[%d]).length`, tileOf[symbol])
}

// field returns a square of earth with the robot at the top left, and a lambda
// at the bottom right.
func field(t testing.TB, side int) *sim.Map {
	rows := strings.Split(strings.Repeat(strings.Repeat(".", side)+"\n", side), "\n")[:side]
	rows[0], rows[side-1] = "R"+rows[0][1:], "L"+rows[0][2:]+`\`
	return minetest.Parse(t, rows...)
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

// BenchmarkHugePage reports a page's size, and times a seek across the whole
// route with the drawing that follows.
func BenchmarkHugePage(b *testing.B) {
	m, route := hugeGame(b)
	browser := tab{Tab: browsertest.InChromium(browsertest.Open(b), b)}
	size := browser.load(record(b, m, route))
	for i := 0; b.Loop(); i++ {
		browser.Eval(fmt.Sprintf("player.jump(%d), mine.pen.getImageData(0, 0, 1, 1)", i%2*250_000))
	}
	b.ReportMetric(float64(size)/1e6, "MB")
}
