package bridgespage

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lambdalifter/lifter/internal/testkit/browsertest"
)

const (
	firstPuzzle  = "3.4.2\n.....\n1...1\n.....\n..1.."
	firstIslands = "1 1 1 2 3 4"
	solution     = "0,0,0,2x2 0,0,2,0x1 0,2,0,4x1 0,2,4,2x1 0,4,2,4x1"
)

func TestPageInChromium(t *testing.T) {
	ctx := browsertest.Open(t)
	for name, play := range map[string]func(player){
		"main path":                           mainPath,
		"drawing":                             drawing,
		"hints":                               hints,
		"examples":                            examples,
		"a reload keeps the work":             reloadKeepsWork,
		"a newly given puzzle opens":          newlyGivenPuzzleOpens,
		"a new puzzle can be undone":          newPuzzleCanBeUndone,
		"text with a typo is kept":            textWithTypoIsKept,
		"resizing keeps the islands":          resizingKeepsIslands,
		"a click after a size counts":         clickAfterSizeCounts,
		"no solution points to islands":       noSolutionPointsToIslands,
		"undo in the text box":                undoInTextBox,
		"no edit loses typed text":            noEditLosesTypedText,
		"typing keeps the islands cut off":    typingKeepsIslandsCutOff,
		"the reason stays with the puzzle":    reasonStaysWithPuzzle,
		"the reason follows the editor":       reasonFollowsEditor,
		"long messages are whole":             longMessagesAreWhole,
		"a reload keeps the keyboard's place": reloadKeepsPlace,
		"the server comes back":               serverComesBack,
		"slow work shows":                     slowWorkShows,
		"keys":                                keys,
		"the focus is never dropped":          focusIsNeverDropped,
		"a message does not move a thing":     messageMovesNothing,
	} {
		t.Run(name, func(t *testing.T) {
			p := player{browsertest.InChromium(ctx, t), ctx}
			browsertest.Do(ctx, t, chromedp.EmulateViewport(1280, 800))
			p.visit(serve(t, firstPuzzle, time.Minute))
			// An earlier subtest may have had the same port.
			t.Cleanup(func() { p.Eval("(localStorage.clear(), sessionStorage.clear())") })
			play(p)
		})
	}
}

func TestPageInFirefox(t *testing.T) {
	p := player{Tab: browsertest.OpenFirefox(t)}
	p.visit(serve(t, firstPuzzle, time.Minute))
	mainPath(p)
	reloadKeepsPlace(p)
}

func mainPath(p player) {
	p.clickLink("0,0,0,2")
	p.press("h")
	p.expectMessage("Double the bridge between the 3 at (0,0) and the 4 at (0,2)")
	p.press(kb.ArrowRight)
	p.reload()
	p.expectBridges("0,0,0,2x2")
	p.click("#solve")
	p.expectBridges(solution)

	p.click("#edit")
	p.paste("https://puzz.link/p?hashi/3/1/12g")
	p.click(`[data-cell="0,2"]`)
	p.expectText("121")
	p.click("#use")
	p.expectMessage("exactly one solution")
	p.clickLink("0,0,0,1")
	p.clickLink("0,1,0,2")
	p.expectMessage("Solved!")
}

func drawing(p player) {
	const visible = `getComputedStyle(e).visibility === "visible" && e.parentNode.dataset.pair`
	p.hover("h1")
	p.expect(".possible", visible, "")
	p.hover(`[data-at="0,2"]`)
	p.expect(".possible", visible, "0,0,0,2 0,2,0,4 0,2,4,2")
	for _, want := range []string{"0,0,0,2x1", "0,0,0,2x2", ""} {
		p.clickLink("0,0,0,2")
		p.expectBridges(want)
	}

	// Two links cross in the middle. The click goes to the island last hovered over.
	p.hover(`[data-at="2,0"]`)
	p.clickLink("2,0,2,4")
	p.expectBridges("2,0,2,4x1")
	p.hover(`[data-at="0,2"]`)
	p.expect(".possible", visible, "0,0,0,2 0,2,0,4")
}

func hints(p player) {
	p.hover(`[data-at="2,0"]`)
	p.clickLink("2,0,2,4")
	p.click("#hint")
	p.expectMessage("The bridge between the 1 at (2,0) and the 1 at (2,4) is wrong")
	p.expect(".wrong", "e.dataset.pair", "2,0,2,4")
	p.click("#clear")
	p.click("#hint")
	p.expectMessage("Draw a double bridge between the 3 at (0,0) and the 4 at (0,2)")
	p.expect(".hinted", "e.dataset.pair", "0,0,0,2")
}

func examples(p player) {
	for i, side := range exampleSides {
		p.click(fmt.Sprintf(`[data-example="%d"]`, i))
		p.expectBridges("")
		p.expect("#board", `e.querySelectorAll(".grid").length`, fmt.Sprint(2*side))
		p.click("#solve")
		p.expect("#board.solved", "e.id", "board")
	}
}

func reloadKeepsWork(p player) {
	p.click("#edit")
	p.retype("#text", "2.2")
	p.click("#use")
	p.clickLink("0,0,0,2")
	p.reload()
	p.expectIslands("2 2")
	p.expectBridges("0,0,0,2x1")

	p.click("#edit")
	p.paste("1.2.x")
	p.reload()
	p.expectText("1.2.x")
	p.expectMessage("unexpected 'x'")
	p.click("#cancel")

	p.Eval("sessionStorage.clear()") // as in a new tab
	p.reload()
	p.click("#undo")
	p.expectBridges("")
	p.expectIslands("2 2")
}

func newlyGivenPuzzleOpens(p player) {
	p.clickLink("0,0,0,2")
	restart := func() {
		p.Eval(`sessionStorage.setItem("bridges.1.given", '"an earlier server on this port"')`)
		p.reload()
	}
	restart()
	p.expectBridges("0,0,0,2x1")
	p.click(`[data-example="0"]`)
	restart()
	p.expectIslands(firstIslands)
}

func newPuzzleCanBeUndone(p player) {
	p.clickLink("0,0,0,2")
	p.click(`[data-example="0"]`)
	p.expectMessage("Undo brings back")
	p.click("#undo")
	p.expectIslands(firstIslands)
	p.expectBridges("0,0,0,2x1")

	p.click("#edit")
	p.click("#use")
	p.expectBridges("0,0,0,2x1")
}

func noSolutionPointsToIslands(p player) {
	p.click("#edit")
	p.paste("3x3m2:2a5e1")
	for _, button := range []string{"#use", "#hint", "#solve"} {
		p.click(button)
		p.expectMessage("The 5 at (0,2) needs 5 bridges, but its neighbours can take only 3.")
		p.expect(".blamed", "e.dataset.at", "0,2")
	}
	p.click("#edit")
	p.expect(".blamed", "e.dataset.at", "0,2")
}

// cutOffPuzzle has no solution, for a reason that rests on forced bridges.
const cutOffPuzzle = "4.4.2\n.....\n2....\n.....\n2.2.."

func (p player) expectCutOff() {
	p.Helper()
	p.expectMessage("the 2 at (4,0) would be cut off")
	p.expect(".blamed", "e.dataset.at", "0,0 2,0 4,0 4,2")
	p.expect("[data-forced]", `e.dataset.forced + ":" + e.children.length`, "0,0,0,2,2:2 0,0,2,0,2:2 0,2,0,4,2:2 4,0,4,2,2:2")
}

func reasonStaysWithPuzzle(p player) {
	p.open(cutOffPuzzle)
	p.expectCutOff()
	p.reload()
	p.expectCutOff()
	p.clickLink("0,0,0,2")
	p.expectCutOff()
	p.click("#small")
	p.expect(".blamed, .forced", "e.tagName", "")
	p.reload()
	p.click("#undo")
	p.expectCutOff()
}

func reasonFollowsEditor(p player) {
	p.open(cutOffPuzzle)
	p.click("#edit")
	p.expectCutOff()
	p.click(`[data-cell="0,4"]`)
	p.reload()
	p.expectMessage("The 3 at (0,4) needs 3 bridges")
	p.expect(".blamed", "e.dataset.at", "0,4")
	p.click("#undo-edit")
	p.expectCutOff()
	p.paste("2.1\n...\n...")
	p.click(`[data-cell="0,2"]`)
	p.expectMessage("exactly one solution")
	p.expect(".blamed, .forced", "e.tagName", "")
}

func longMessagesAreWhole(p player) {
	p.open("4.4.2\n.....\n2....\n.....\n2.2.1\n.....\n....2\n.....\n..2.2")
	for _, size := range [][2]int64{{1280, 800}, {1101, 600}, {800, 600}, {700, 500}, {360, 640}, {320, 568}} {
		p.do(chromedp.EmulateViewport(size[0], size[1]))
		p.reload()
		p.click("#hint")
		p.expectMessage("the sum must be even")
		p.Want(`(e => e.scrollHeight <= e.clientHeight && e.getBoundingClientRect().bottom <= innerHeight)(document.getElementById("status"))`, true)
	}
}

func reloadKeepsPlace(p player) {
	p.open(firstPuzzle)
	for selector, place := range map[string]string{`[data-at="2,4"]`: "2,4", "#clear": "clear"} {
		p.focus(selector)
		p.reload()
		p.expectFocus(place)
	}
	p.click("#edit")
	p.typeAt(1, kb.Delete)
	p.reload()
	p.press("1")
	p.expectText("314" + firstPuzzle[3:])
}

func serverComesBack(p player) {
	const (
		stop    = `(window.real = fetch, window.fetch = () => Promise.reject(new TypeError("down")), 0)`
		restart = `(window.fetch = real, 0)`
		gone    = "The server does not answer"
	)
	untilGone := func() {
		p.expectMessage(gone)
		p.Eval(restart)
		p.Await(browsertest.Texts("#message") + ` === ""`)
		p.settle()
	}
	p.Eval(stop)
	p.click("#hint")
	untilGone()

	p.click("#edit")
	p.Eval(stop)
	p.paste("2.2")
	untilGone()
	p.expectIslands("2 2")

	p.Eval(stop)
	p.paste("3.3")
	p.click(`[data-cell="0,0"]`)
	p.expectMessage(gone)
	p.reload()
	p.expect("#message", "e.textContent", "")
	p.click(`[data-cell="0,0"]`)
	p.expectText("4.3")
}

func slowWorkShows(p player) {
	for button, want := range map[string]string{"#hint": "Looking for a hint…", "#solve": "Solving…"} {
		p.Eval(`(real => window.fetch = (...call) => new Promise(go => window.release = go).then(() => (window.fetch = real)(...call)))(fetch)`)
		p.Click(button)
		p.Await(fmt.Sprintf("%s === %q", browsertest.Texts("#message.working"), want))
		p.Eval("release()")
		p.settle()
		p.expect(".working", "e.id", "")
	}
}

func keys(p player) {
	p.press("h")
	p.expectFocus("0,0")
	p.chord(chromedp.ModifierShift, kb.ArrowRight)
	p.expectFocus("0,2")
	// The page must leave this one to the browser, which the test stops from going back.
	p.Eval(`addEventListener("keydown", event => { window.taken = event.defaultPrevented; event.preventDefault(); }, {once: true})`)
	p.chord(chromedp.ModifierAlt, kb.ArrowLeft)
	p.Want("taken", false)
	p.expectBridges("")

	p.press(kb.ArrowLeft + kb.ArrowDown)
	p.expectBridges("0,0,0,2x1 0,2,4,2x1")
	p.chord(chromedp.ModifierCtrl, "z")
	p.chord(chromedp.ModifierMeta, "z")
	p.expectBridges("")
	p.chord(chromedp.ModifierCtrl, "y")
	p.expectBridges("0,0,0,2x1")
	p.expectFocus("0,2")
}

func focusIsNeverDropped(p player) {
	p.clickLink("0,0,0,2")
	for _, step := range []struct{ button, then string }{{"#undo", "undo"}, {"#edit", "use"}, {"#cancel", "edit"}} {
		p.focus(step.button)
		p.press(kb.Enter)
		p.Eval("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))") // when a browser drops it
		p.expectFocus(step.then)
	}
	p.expect(`#playing [aria-disabled="true"]`, "e.id", "undo")
}

func messageMovesNothing(p player) {
	const places = `JSON.stringify(["board", "hint", "edit"].map(id => document.getElementById(id).getBoundingClientRect()))`
	for _, size := range [][2]int64{{1280, 800}, {800, 600}, {700, 500}, {360, 640}} {
		p.do(chromedp.EmulateViewport(size[0], size[1]))
		p.reload()
		before := p.Eval(places)
		p.click("#hint")
		p.expectMessage("Draw a double bridge")
		p.Want(places, before)
	}
}
