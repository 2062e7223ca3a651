package bridgespage

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lambdalifter/lifter/internal/testkit/browsertest"
)

// A player uses the page with a real mouse and keyboard.
type player struct {
	t   *testing.T
	ctx context.Context
}

func (p player) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	browsertest.Do(p.ctx, p.t, actions...)
	browsertest.Eval[bool](p.ctx, p.t, `new Promise(done => {
		const look = () => document.getElementById("board").ariaBusy === "false" ? done(true) : setTimeout(look, 5);
		look();
	})`)
}

func (p player) middle(selector string) (x, y float64) {
	p.t.Helper()
	at := browsertest.Eval[[]float64](p.ctx, p.t, fmt.Sprintf(
		`(box => [box.x + box.width / 2, box.y + box.height / 2])(document.querySelector(%q).getBoundingClientRect())`, selector))
	return at[0], at[1]
}

func (p player) hover(selector string) {
	p.t.Helper()
	x, y := p.middle(selector)
	p.do(chromedp.MouseEvent("mouseMoved", x, y))
}

func (p player) click(selector string) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(p.middle(selector)))
}

// expect compares an expression of each element e that matches, sorted and joined by spaces.
func (p player) expect(selector, expression, want string) {
	p.t.Helper()
	got := browsertest.Eval[string](p.ctx, p.t, fmt.Sprintf(
		`[...document.querySelectorAll(%q)].map(e => %s).filter(Boolean).sort().join(" ")`, selector, expression))
	if got != want {
		p.t.Fatalf("%s of %s: got %q, want %q", expression, selector, got, want)
	}
}

func (p player) expectBridges(want string) {
	p.t.Helper()
	p.expect(".link:has(.bridge)", `e.dataset.pair + "x" + e.querySelectorAll(".bridge").length`, want)
}

func (p player) expectMessage(want string) {
	p.t.Helper()
	if got := browsertest.Eval[string](p.ctx, p.t, `document.getElementById("message").textContent`); !strings.Contains(got, want) {
		p.t.Fatalf("the message is %q, want %q", got, want)
	}
}

func TestPageInChromium(t *testing.T) {
	p := player{t, browsertest.Open(t)}
	p.do(chromedp.Navigate(serve(t, "3.4.2\n.....\n1...1\n.....\n..1..", time.Minute)))
	p.drawByHand()
	p.takeHints()
	p.playExamples()
	p.useEditor()
}

func (p player) drawByHand() {
	const visible = `getComputedStyle(e).visibility === "visible" && e.parentNode.dataset.pair`
	p.expect(".possible", visible, "")
	p.hover(`[data-at="0,2"]`)
	p.expect(".possible", visible, "0,0,0,2 0,2,0,4 0,2,4,2")
	for _, want := range []string{"0,0,0,2x1", "0,0,0,2x2", ""} {
		p.click(`[data-pair="0,0,0,2"] .target`)
		p.expectBridges(want)
	}

	// Two links cross in the middle. The click goes to the island last hovered over.
	p.hover(`[data-at="2,0"]`)
	p.click(`[data-pair="2,0,2,4"] .target`)
	p.expectBridges("2,0,2,4x1")
	p.hover(`[data-at="0,2"]`)
	p.expect(".possible", visible, "0,0,0,2 0,2,0,4")

	p.do(chromedp.Focus(chromedp.CSS(`[data-at="0,2"]`)), chromedp.KeyEvent(kb.ArrowRight))
	p.expectBridges("0,2,0,4x1 2,0,2,4x1")
	p.click("#undo")
	p.expectBridges("2,0,2,4x1")
}

func (p player) takeHints() {
	p.click("#hint")
	p.expectMessage("The bridge between the 1 at (2,0) and the 1 at (2,4) is wrong")
	p.expect(".wrong", "e.dataset.pair", "2,0,2,4")
	p.click("#clear")
	p.click("#hint")
	p.expectMessage("Draw a double bridge between the 3 at (0,0) and the 4 at (0,2)")
	p.expect(".hinted", "e.dataset.pair", "0,0,0,2")
	p.click("#solve")
	p.expectBridges("0,0,0,2x2 0,0,2,0x1 0,2,0,4x1 0,2,4,2x1 0,4,2,4x1")
	p.expect("#board.solved", "e.id", "board")
}

func (p player) playExamples() {
	for i, side := range exampleSides {
		p.click(fmt.Sprintf(`[data-example="%d"]`, i))
		p.expectBridges("")
		p.expect("#board", `e.querySelectorAll(".grid").length`, fmt.Sprint(2*side))
		p.click("#solve")
		p.expect("#board.solved", "e.id", "board")
	}
}

func (p player) useEditor() {
	retype := func(field, text string) {
		browsertest.Eval[bool](p.ctx, p.t, fmt.Sprintf(`(e => (e.focus(), e.select(), true))(document.getElementById(%q))`, field))
		p.do(chromedp.KeyEvent(text))
	}
	p.click("#edit")
	retype("text", "1<b>")
	p.expectMessage("unexpected '<'")
	retype("text", "2x1m2:12")
	p.expect(".island", "e.textContent", "1 2")
	retype("cols", "3"+kb.Enter)
	p.click(`[data-cell="0,2"]`)
	p.expect("#text", "e.value", "121")
	p.click("#use")
	p.expectMessage("exactly one solution")
	p.click(`[data-pair="0,0,0,1"] .target`)
	p.click(`[data-pair="0,1,0,2"] .target`)
	p.expectMessage("Solved!")
}
