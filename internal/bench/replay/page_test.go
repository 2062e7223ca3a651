package replay

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lambdalifter/lifter/internal/bench/explain"
	"github.com/lambdalifter/lifter/internal/bench/replay/tiles"
	"github.com/lambdalifter/lifter/internal/testkit/browsertest"
	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

const drowning = "RRSRRRRDDWWWW"

func small(t testing.TB) *sim.Map {
	return minetest.Parse(t, `#####*####`, `R\!W.\A 1#`, `######## #`, `L\ #####\#`, ``, `Water 1`, `Flooding 9`, `Waterproof 3`, `Trampoline A targets 1`)
}

func explained(t testing.TB, show Show) Show {
	for _, tape := range show.Tapes {
		if err := tape.Explain(t.Context(), explain.Options{Quick: true}); err != nil {
			t.Fatal(err)
		}
	}
	return show
}

func TestPageInFirefox(t *testing.T) {
	b := tab{Tab: browsertest.OpenFirefox(t)}
	b.playsAndSteps()
	b.drawsTheMine()
	b.keepsTheStepOnReload()
}

func TestPageInChromium(t *testing.T) {
	ctx := browsertest.Open(t)
	for _, test := range []struct {
		name string
		run  func(tab)
	}{
		{"plays and steps", tab.playsAndSteps},
		{"draws the mine", tab.drawsTheMine},
		{"agrees with sim", tab.agreesWithSim},
		{"shows markup as text", tab.showsMarkupAsText},
		{"zooms at the pointer", tab.zoomsAtThePointer},
		{"finds missed lambdas", tab.findsMissedLambdas},
		{"keeps the step on reload", tab.keepsTheStepOnReload},
		{"opens and copies links", tab.opensAndCopiesLinks},
		{"keeps the label fresh", tab.keepsTheLabelFresh},
		{"pans two panes together", tab.pansTwoPanesTogether},
		{"takes keys after a choice of speed", tab.takesKeysAfterAChoiceOfSpeed},
		{"fits the legend and gauges to the mine", tab.fitsLegendAndGauges},
		{"shows events under a score curve", tab.showsEvents},
		{"stays with the place that it names", tab.staysWithThePlace},
		{"counts each route's missed lambdas", tab.countsMissedByRoute},
		{"marks a crush", tab.marksACrush},
		{"covers nothing", tab.coversNothing},
		{"stops at the last step asked for", tab.stopsWhereCut},
		{"holds a huge game", tab.holdsAHugeGame},
		{"fits a phone", tab.fitsAPhone},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(tab{browsertest.InChromium(ctx, t), ctx}) })
	}
}

func (b tab) playsAndSteps() {
	m := small(b)
	show := record(b, m, drowning)
	b.load(show)
	last := show.Steps()
	for _, step := range []int{3, last, 0, 9, 2} {
		b.slideTo(step)
		b.agrees(m, drowning, step)
		b.Want(`document.querySelector(".over").hidden`, step != last)
	}
	b.Want(texts(".ending.long"), "Drowned at step 12 at 9,1, after 4 steps under water, with score 63, 1 λ not collected")
	b.Want(`performance.getEntriesByType("resource").filter(e => !e.name.startsWith("data:")).length`, 0)

	b.Press(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	b.agrees(m, drowning, 3)
	b.Click("#slider") // in its middle
	b.agrees(m, drowning, last/2)
	b.Press(kb.ArrowRight)
	b.agrees(m, drowning, last/2+1)
	b.Press(kb.ArrowUp + kb.ArrowUp + " ")
	b.Await(`!document.querySelector(".over").hidden`)
	b.agrees(m, drowning, last)
}

func (b tab) drawsTheMine() {
	b.load(record(b, small(b), drowning))
	b.slideTo(4)
	b.Eval(`window.colour = (x, y) => [...mine.pen.getImageData(mine.left + x * mine.size, mine.top + y * mine.size, 1, 1).data]`)
	b.Want(`colour(1.5, 1.5)`, "111,232,220,255")                  // the trail
	b.Want(`colour(5, 3)[2] > 250`, true)                          // the water line
	b.Want(`(([r, g, b]) => r > g + 40)(colour(1.5, 3.06))`, true) // the ring round a missed lambda
	b.Want(`(([r, g, b]) => r > g + 40)(colour(8.5, 3.06))`, false)
}

func (b tab) agreesWithSim() {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 4 {
		m, route := minetest.Random(b, rng, 30, 30), randomRoute(rng, 80)
		show := record(b, m, route)
		b.load(show)
		for _, step := range []int{show.Steps(), min(2, show.Steps()), show.Steps() / 2} {
			b.slideTo(step)
			b.agrees(m, route, step)
		}
	}
}

func (b tab) showsMarkupAsText() {
	const markup = `</script><script>document.title="x"</script><!--"'<img src=x>`
	show := record(b, small(b), drowning, "RRSRL")
	show.Title, show.Tapes[1].Label, show.Tapes[1].Notes = markup, markup, []Note{{"Stderr", markup}}
	b.load(show)
	b.Want(texts("h1, h2, pre"), strings.Join([]string{markup, "route", markup, markup}, "|"))
	b.Want(`document.querySelectorAll("script, img").length`, 2)
	b.Click("#difference")
	b.Want(texts(".step, .moves b"), "5 / 12|R|5 / 5|L")
	b.Press(kb.End)
	b.Want(texts(".score"), "63|45")
}

// The square mine is narrower than the window until the third turn of the wheel.
func (b tab) zoomsAtThePointer() {
	b.load(record(b, field(b, 200), "R"))
	x, y := b.middleOf(186, 134)
	for range 9 {
		b.scroll(x, y, 150)
		b.Want(texts(".pointed"), "186,134 earth")
	}
	b.Want(`follow.checked`, true)
}

func (b tab) findsMissedLambdas() {
	b.load(record(b, field(b, 1000), "R"))
	b.Want(pixelsOf(tiles.Missed)+" > 20", true)
	b.Press("m")
	b.Want(pixelsOf(tiles.Missed), 0)
	b.Click("#missed")
	b.Want(texts("#message"), "Missed lambda 1 of 1, at 1000,1, is never collected.")
	b.pointAt(1000, 1)
	b.Await(texts(".pointed") + ` === "1000,1 lambda, never collected"`)

	b.load(record(b, minetest.Parse(b, collision...), "WW"))
	b.Press("n")
	b.Want(texts(".step, #message"), "1 / 2|Missed lambda 1 of 2, at 2,2, was destroyed at step 1.")
	b.Press("nN")
	b.Want(texts("#message")+`.startsWith("Missed lambda 1 of 2")`, true)
}

func (b tab) keepsTheStepOnReload() {
	b.load(record(b, small(b), drowning))
	b.Press(kb.ArrowRight + kb.ArrowRight)
	b.Click("#next")
	b.Want("location.hash", "#step=3")
	b.Reload()
	b.awaitPlayer()
	b.Want(texts(".step"), "3 / 12")
}

func (b tab) opensAndCopiesLinks() {
	b.load(record(b, field(b, 120), strings.Repeat("RL", 7000)))
	for _, link := range []struct{ hash, want string }{
		{"#step=12,000", "12,000 / 14,000|"},
		{"#STEP=7", "7 / 14,000|"},
		{"#step=99999", "14,000 / 14,000|There is no step 99,999, so this is the last."},
		{"#step=x", "0 / 14,000|The address names no step. Write it as #step=120."},
	} {
		b.Eval(fmt.Sprintf(`player.play(), location.hash = %q`, link.hash))
		b.Await(`!player.playing`)
		b.Want(texts(".step, #message"), link.want)
	}
	b.slideTo(50)
	b.Eval(`navigator.clipboard.writeText = async text => window.copied = text`)
	b.Click("#link")
	b.Await(`copied === location.href && copied.endsWith(".html#step=50")`)
	b.Eval(`navigator.clipboard.writeText = () => Promise.reject()`)
	b.Press("c")
	b.Await(`String(getSelection()) === copied`)
}

func (b tab) keepsTheLabelFresh() {
	b.load(record(b, small(b), drowning))
	b.pointAt(7, 3)
	b.Await(texts(".pointed") + ` === "7,3 trampoline A to target 1 at 9,3"`)
	b.pointAt(2, 3)
	b.Await(texts(".pointed") + ` === "2,3 lambda"`)
	b.Press(kb.ArrowRight)
	b.Want(texts(".pointed"), "2,3 robot")

	b.load(record(b, field(b, 60), "R"))
	b.pointAt(50, 10)
	b.Await(texts(".pointed") + ` === "50,10 earth"`)
	b.Press("+++")
	b.Want(`/^(?!50,10)\d+,\d+ earth$/.test(`+texts(".pointed")+`)`, true)
}

func (b tab) pansTwoPanesTogether() {
	const places = `new Set(player.panes.map(({mine}) => [mine.left, mine.top].join())).size`
	b.load(record(b, field(b, 60), strings.Repeat("R", 50), strings.Repeat("D", 50)))
	b.Press("++++" + kb.End)
	b.Want(places, 2)
	b.Press("f")
	b.Want(places, 1)
	b.Eval(`window.before = mine.left`)
	b.do(chromedp.DragAndDropXY(900, 350, 1000, 350))
	b.Want(`mine.left - before`, 100)
	b.Want(places, 1)
}

func (b tab) takesKeysAfterAChoiceOfSpeed() {
	b.load(record(b, field(b, 60), strings.Repeat("RL", 400)))
	b.Eval(`speed.focus(), speed.value = 1`)
	b.Want(texts("option:checked"), "1 step/s")
	b.Press(kb.ArrowUp)
	b.Want(texts("option:checked"), "2 steps/s")
	b.Press(" ")
	b.Want(`player.playing`, true)
	b.Click("#trail")
	b.Press(" ")
	b.Want(`[player.playing, trail.checked]`, "false,false")
}

func (b tab) fitsLegendAndGauges() {
	const gauges = ".gauges div:not([hidden]) dt"
	b.load(record(b, small(b), drowning))
	b.Want(texts("#legend li"), "rock|lambda|robot|closed lift|open lift|beard|razor|trampoline|target|dead robot|missed lambda|water|trail|jump")
	b.Want(texts(".facts"), "10 × 4 · 4 λ · the water rises every 9 steps · beards grow every 25 steps")
	b.slideTo(5)
	b.Want(texts(gauges+", .growth"), "Step|Score|Lambdas|Razors|Air left|Beards grow in|20 steps|Robot")

	b.load(record(b, minetest.Parse(b, `R\L`), "RR"))
	b.Want(texts(gauges), "Step|Score|Lambdas|Razors|Robot")
	b.Press("t" + kb.End)
	b.Want(pixelsOf('R')+" > 500", true)
}

func (b tab) showsEvents() {
	show := explained(b, record(b, small(b), drowning, "RRSRL"))
	b.load(show)
	b.Want(`[...curves.children].map(line => line.points.length)`, "13,6")
	b.Want(`[...events.children].map(row => row.children.length > 0)`, "true,true")
	b.Click("#events div .death")
	b.Want(`player.step`, 12)
	b.Press(kb.Home)
	first := show.Tapes[0].Events[0]
	b.Press("e")
	b.Want(texts("#message"), "route: "+first.Text)
	b.Want(`[player.step, player.spotlight.cell]`, fmt.Sprint(first.Step, ",", first.Cell))
	b.Press("E")
	b.Want(texts("#message"), "route: The robot was drowned at step 12 at 9,1, after 4 steps under water.")
	b.Click("#curves")
	b.Want(`player.step`, 6)
}

func (b tab) holdsAHugeGame() {
	m, route := hugeGame(b)
	show := record(b, m, route)
	if size := b.load(show); size > 30e6 || show.Steps() != 250_000 {
		b.Errorf("%d steps make a page of %d bytes", show.Steps(), size)
	}
	for _, step := range []int{250_000, 3, 123_456} {
		b.slideTo(step)
		b.agrees(m, route, step)
	}
	b.Press("+++++++++")
	b.Want(`Math.abs(mine.view.y - 123) < 20 && mine.size > 9`, true)
}

func (b tab) fitsAPhone() {
	defer b.do(chromedp.EmulateReset())
	show := explained(b, record(b, small(b), drowning, "RRSRL"))
	for _, screen := range [][2]int64{{844, 390}, {360, 640}} {
		b.do(chromedp.EmulateViewport(screen[0], screen[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
		b.load(show)
		b.Want(fmt.Sprintf(`[...document.querySelectorAll(".stage, .controls > *")].map(e => e.getBoundingClientRect())
			.every(box => box.right <= %d && box.bottom <= %d)`, screen[0], screen[1]), true)
	}
	x, y := b.middleOf(5, 2)
	b.Eval(`window.before = player.exactZoom`)
	b.touch("touchStart", &input.TouchPoint{X: x - 30, Y: y, ID: new(1.0)}, &input.TouchPoint{X: x + 30, Y: y, ID: new(2.0)})
	b.touch("touchMove", &input.TouchPoint{X: x - 60, Y: y, ID: new(1.0)}, &input.TouchPoint{X: x + 60, Y: y, ID: new(2.0)})
	b.touch("touchEnd")
	b.Await(`Math.abs(player.exactZoom / before - 2) < .1`)
}
