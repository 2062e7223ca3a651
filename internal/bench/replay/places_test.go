package replay

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
)

// resize waits for the frame that follows, by which the page has laid itself out.
func (b tab) resize(width, height int64) {
	b.Helper()
	b.do(chromedp.EmulateViewport(width, height))
	b.Await(fmt.Sprintf("innerWidth === %d && innerHeight === %d", width, height))
	b.settle()
}

func (b tab) settle() {
	b.Helper()
	b.Eval(`new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))`)
}

// inSight reports whether the first mine shows a cell, with nothing over it.
func (b tab) inSight(column, row int) bool {
	b.Helper()
	b.settle()
	x, y := b.middleOf(column, row)
	return b.Eval(fmt.Sprintf(`document.elementFromPoint(%g, %g) === mine.canvas && [...document.querySelectorAll(".over, .pointed")]
		.map(e => e.getBoundingClientRect()).every(box => %[1]g < box.left || %[1]g > box.right || %[2]g < box.top || %[2]g > box.bottom)`, x, y)) == "true"
}

func (b tab) staysWithThePlace() {
	defer b.do(chromedp.EmulateReset())
	const caption = "Missed lambda 1 of 1, at 200,1, is never collected."
	b.load(record(b, field(b, 200), "RRRR"))
	b.Press(kb.End + "n")
	for _, act := range []struct {
		name string
		do   func()
	}{
		{"zooming in", func() { b.Press("++++") }},
		{"zooming out", func() { b.Press("-") }},
		{"a step back", func() { b.Press(kb.ArrowLeft) }},
		{"a move of the slider", func() { b.slideTo(1) }},
		{"a resize", func() { b.resize(360, 640) }},
	} {
		if act.do(); !b.inSight(200, 1) {
			b.Errorf("the lambda is out of sight after %s", act.name)
		}
		b.Want(texts("#message"), caption)
	}
	for _, leave := range []string{kb.Escape, "f", kb.Home, " "} {
		b.Press("n" + leave)
		b.Await(`!player.playing`)
		b.Want(`[message.textContent, follow.checked, player.spotlight.cell]`, ",true,")
		if !b.inSight(3, 200) {
			b.Errorf("the robot is out of sight after %q", leave)
		}
	}
	b.Press("n")
	b.settle()
	b.do(chromedp.DragAndDropXY(40, 200, 320, 200))
	b.Want(texts("#message"), "")
}

func (b tab) countsMissedByRoute() {
	show := record(b, minetest.Parse(b, `R\\\L`), "R", "RR")
	show.Tapes[0].Label, show.Tapes[1].Label = "a", "b"
	b.load(show)
	for _, want := range []string{"a: Missed lambda 1 of 2, at 3,1", "a: Missed lambda 2 of 2, at 4,1", "b: Missed lambda 1 of 1, at 4,1"} {
		b.Press("n")
		b.Want(texts("#message"), want+", is never collected.")
	}
}

// crush is a mine in which RD brings the rock down on the robot.
var crush = []string{`##@##`, `#R.\L`, `## ##`, `## ##`, `#####`}

func (b tab) marksACrush() {
	b.load(explained(b, record(b, minetest.Parse(b, crush...), "RD")))
	b.Want(`events.querySelector(".death").title.split("\n")[0]`, "The robot was crushed at step 2 by the higher-order rock from 3,5.")
	b.Click("#events .death")
	b.Want(texts("#message"), "The robot was crushed at step 2 by the higher-order rock from 3,5.")
	b.Click("#events .death")
	b.Want(texts("#message")+`.includes("crushed")`, false)
	b.Want(texts(".ending.long"), "Crushed at step 2 by the higher-order rock from 3,5, with score -2, 2 λ not collected")

	// The rock is marked wherever it is at the time.
	const red = `new Uint32Array(mine.pen.getImageData(mine.left + 2 * mine.size, mine.top + %g * mine.size, mine.size / 4, mine.size / 2).data.buffer).includes(0xff303bff)`
	b.Want(fmt.Sprintf("["+red+","+red+"]", 0.25, 1.25), "false,true")
	b.Press(kb.Home)
	b.Want(fmt.Sprintf("["+red+","+red+"]", 0.25, 1.25), "true,false")
	b.settle()
	b.pointAt(3, 5)
	b.Await(texts(".pointed") + `.endsWith("the one that crushes the robot")`)
}

func (b tab) coversNothing() {
	defer b.do(chromedp.EmulateReset())
	const apart = `(boxes => boxes.every((a, i) => boxes.slice(i + 1).every(b =>
		Math.min(a.right, b.right) - Math.max(a.left, b.left) < .5 || Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) < .5)))
		([...document.querySelectorAll("#caption, .stage, .moves, .controls, #events button")].map(e => e.getBoundingClientRect()))`
	m := field(b, 60)
	show := record(b, m, strings.Repeat("RL", 100), "D")
	for step := 0; step < 200; step += 3 {
		show.Tapes[0].Events = append(show.Tapes[0].Events, Event{Step: step, Cell: m.Width() - 1, Kind: "lost", Text: strings.Repeat("Many words. ", 9)})
	}
	show.Tapes[0].Events = append(show.Tapes[0].Events, Event{Step: 200, Cell: m.Width() - 1, Kind: "death", Text: "The end."})
	b.load(show)
	for _, screen := range [][2]int64{{1280, 800}, {360, 640}} {
		b.resize(screen[0], screen[1])
		for _, keys := range []string{kb.Home + "e", kb.End + "e"} {
			if b.Press(keys); !b.inSight(60, 60) {
				b.Errorf("the framed cell is hidden at %v", screen)
			}
			b.Want(apart, true)
			b.Want(`document.querySelector(".controls").getBoundingClientRect().bottom <= innerHeight`, true)
		}
	}
}

func (b tab) stopsWhereCut() {
	m := small(b)
	b.load(explained(b, record(b, m, drowning, "RRSRRRL")).Until(5))
	b.Press(kb.End)
	b.Want(texts(".step, .over:not([hidden])"), "5 / 5|Shown up to step 5|5 / 5|Shown up to step 5")
	b.Want(texts(".pane:first-child .ending.long, .controls .muted"), "Drowned at step 12 at 9,1, after 4 steps under water, with score 63, 1 λ not collected|The routes are the same this far.")
	b.Want(`[mine.tileAt(mine.tape.robotCell) === ROBOT, player.timeline.events.every(event => event.step <= 5)]`, "true,true")
}
