package bridgespage

import (
	"context"
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"

	"github.com/lambdalifter/lifter/internal/testkit/browsertest"
)

// A player uses the page with a real mouse and keyboard, and waits for each answer.
type player struct {
	browsertest.Tab
	chromium context.Context // nil in Firefox
}

func (p player) settle() {
	p.Helper()
	p.Await(`document.getElementById("board").getAttribute("aria-busy") === "false"`)
}

func (p player) visit(address string)  { p.Helper(); p.Visit(address); p.settle() }
func (p player) reload()               { p.Helper(); p.Reload(); p.settle() }
func (p player) click(selector string) { p.Helper(); p.Click(selector); p.settle() }
func (p player) press(keys string)     { p.Helper(); p.Press(keys); p.settle() }

func (p player) do(action chromedp.Action[chromedp.Void]) {
	p.Helper()
	browsertest.Do(p.chromium, p, action)
	p.settle()
}

func (p player) chord(held chromedp.Modifier, key string) {
	p.Helper()
	p.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(held)))
}

func (p player) hover(selector string) {
	p.Helper()
	at := browsertest.Eval[[]float64](p.chromium, p, fmt.Sprintf(
		`(box => [box.x + box.width / 2, box.y + box.height / 2])(document.querySelector(%q).getBoundingClientRect())`, selector))
	p.do(chromedp.MouseEvent("mouseMoved", at[0], at[1]))
}

func (p player) focus(selector string) {
	p.Helper()
	p.Eval(fmt.Sprintf(`document.querySelector(%q).focus()`, selector))
}

// retype replaces what a field holds.
func (p player) retype(field, text string) {
	p.Helper()
	p.Eval(fmt.Sprintf(`(e => (e.focus(), e.select()))(document.querySelector(%q))`, field))
	p.press(text)
}

// paste replaces the editor's text in one edit.
func (p player) paste(text string) {
	p.Helper()
	p.Eval(fmt.Sprintf(`(e => (e.focus(), e.select(), document.execCommand("insertText", false, %q)))(document.querySelector("#text"))`, text))
	p.settle()
}

// typeAt puts the caret in the editor's text, and presses keys.
func (p player) typeAt(offset int, keys string) {
	p.Helper()
	p.Eval(fmt.Sprintf(`(e => (e.focus(), e.setSelectionRange(%d, %[1]d)))(document.querySelector("#text"))`, offset))
	p.press(keys)
}

// open plays a puzzle by way of the editor.
func (p player) open(text string) { p.Helper(); p.click("#edit"); p.paste(text); p.click("#use") }

func (p player) clickLink(pair string) { p.Helper(); p.click(`[data-pair="` + pair + `"] .target`) }

// expect compares an expression of each element e that matches, sorted and joined by spaces.
func (p player) expect(selector, expression, want string) {
	p.Helper()
	got := p.Eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => %s).filter(Boolean).sort().join(" ")`, selector, expression))
	if got != want {
		p.Fatalf("%s of %s: got %q, want %q", expression, selector, got, want)
	}
}

func (p player) expectBridges(want string) {
	p.Helper()
	p.expect(".link:has(.bridge)", `e.dataset.pair + "x" + e.querySelectorAll(".bridge").length`, want)
}

func (p player) expectIslands(want string) { p.Helper(); p.expect(".island", "e.textContent", want) }
func (p player) expectText(want string)    { p.Helper(); p.expect("#text", "e.value", want) }

// expectFocus takes the ID of a control or the place of an island.
func (p player) expectFocus(want string) {
	p.Helper()
	p.Want("document.activeElement.id || document.activeElement.dataset.at", want)
}

func (p player) expectMessage(want string) {
	p.Helper()
	if got := p.Eval(browsertest.Texts("#message")); !strings.Contains(got, want) {
		p.Fatalf("the message is %q, want %q", got, want)
	}
}
