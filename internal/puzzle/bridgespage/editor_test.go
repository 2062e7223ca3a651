package bridgespage

import (
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func textWithTypoIsKept(p player) {
	p.click("#edit")
	p.retype("#text", "1<b>")
	p.expectMessage("Line 1: unexpected '<'")
	p.click(`[data-cell="0,0"]`)
	p.expectMessage("Mend the text first")
	p.retype("#rows", "3")
	p.expectText("1<b>")
	p.click("#empty")
	p.expectIslands("")
	p.click("#undo-edit")
	p.expectText("1<b>")
	p.click("#undo-edit")
	p.expectText(firstPuzzle)
}

func resizingKeepsIslands(p player) {
	p.click("#edit")
	p.retype("#rows", "2"+kb.Enter)
	p.retype("#cols", "3"+kb.Enter)
	p.expectText("3.4\n...")
	p.expectMessage("4 islands are outside the grid")
	p.click(`[data-cell="1,1"]`)
	p.retype("#rows", "5"+kb.Enter)
	p.retype("#cols", "5"+kb.Enter)
	p.expectText("3.4.2\n.1...\n1...1\n.....\n..1..")
}

func clickAfterSizeCounts(p player) {
	p.click("#edit")
	p.retype("#cols", "6")
	p.click(`[data-cell="0,0"]`)
	p.expectText("4.4.2.\n......\n1...1.\n......\n..1...")
}

func undoInTextBox(p player) {
	p.click("#edit")
	p.paste("1.1")
	p.click(`[data-cell="0,0"]`)
	p.focus("#text")
	for _, want := range []string{"1.1", firstPuzzle} {
		p.chord(chromedp.ModifierCtrl, "z")
		p.expectText(want)
	}
	p.chord(chromedp.ModifierCtrl, "y")
	p.expectText("1.1")
	// As the browser's menu does.
	p.Want(`document.activeElement.dispatchEvent(new InputEvent("beforeinput", {inputType: "historyRedo", bubbles: true, cancelable: true}))`, false)
	p.settle()
	p.expectText("2.1")
}

func noEditLosesTypedText(p player) {
	p.click("#edit")
	for _, destroy := range []func(){
		func() { p.paste("1.1") },
		func() { p.retype("#text", "11") },
		func() { p.retype("#text", kb.Delete) },
		func() { p.press(strings.Repeat(kb.Backspace, 4)) },
	} {
		p.retype("#text", "2..2")
		destroy()
		p.click("#undo-edit")
		p.expectText("2..2")
		p.click("#empty")
	}

	// The second edit comes before the server has answered about the first.
	p.Eval(`(e => ["3.3", "4..4"].forEach(text => (e.focus(), e.select(), document.execCommand("insertText", false, text))))(document.querySelector("#text"))`)
	p.click("#undo-edit")
	p.expectText("3.3")
}

func typingKeepsIslandsCutOff(p player) {
	p.click("#edit")
	p.retype("#rows", "2")
	p.retype("#cols", "3")
	p.typeAt(1, "x"+kb.Backspace+"11"+kb.Backspace+kb.Delete) // on the way, the text is bad, and then wider
	p.expectMessage("4 islands are outside the grid")
	p.retype("#rows", "5")
	p.retype("#cols", "5")
	p.expectText("314" + firstPuzzle[3:])

	p.retype("#rows", "2")
	p.paste("1.1") // another puzzle
	p.retype("#rows", "3")
	p.expectText("1.1\n...\n...")
}
