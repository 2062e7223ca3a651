package report

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/results"
)

func (b tab) choose(menu, value string) {
	b.Helper()
	b.Eval(fmt.Sprintf(`(menu => (menu.value = %q, menu.dispatchEvent(new Event("change"))))(document.querySelector(%q))`, value, menu))
}

func (b tab) setsRunsHeadToHead() {
	const points = "#versus tbody:not([hidden]) :is(th span, b + small)"
	b.site.run("leader", map[string][]string{"1 dry": {"R"}, "2 wet": {"RRR"}})
	b.site.run("second", map[string][]string{"1 dry": {"RR"}, "2 wet": {"RR"}})
	b.site.run("last", map[string][]string{"1 dry": {"R"}, "2 wet": {"R"}})
	b.load()
	b.wantTexts("#versus thead th", "Run", "all2 maps", "tiny2 maps", "plain1 map", "water1 map")
	b.wantTexts(points, "second", "-25", "-25", "+24", "-49", "last", "-98", "-98", "0", "-98")
	b.choose("#yardstick", "last")
	b.wantTexts(points, "leader", "+98", "+98", "0", "+98", "second", "+73", "+73", "+24", "+49")
	b.choose("#kind", "water")
	b.Reload()
	b.awaitIndex()
	b.wantTexts("#versus tbody:not([hidden]) th span", "leader", "second")
	b.wantTexts("#maps tbody tr:not([hidden]) th > *", "wet", "4×2, 2\u00a0λ, water")
}

func (b tab) ranksPastAnOddRun() {
	b.site.run("good", corridors(9, "RR"))
	b.site.run("bad", corridors(9, "R"))
	b.site.run("trial", corridors(1, "RR"))
	b.load()
	b.wantTexts("#ranking tbody th span", "1. good", "2. bad")
	b.wantPhrases("#ranking", "left out for lack of some of the 9 ranked cases: trial (has 1)")
	b.wantPhrases("#trend", "2 runs with 0s on 9 maps")
	b.site.run("twice", corridors(9, "RR", "RR"))
	b.load()
	b.wantTexts("#ranking tbody th span", "1. good", "1. twice", "3. bad")
}

func (b tab) measuresByBounds() {
	run := b.site.run("only", map[string][]string{"1 proved": {"RR"}, "2 near": {"RR"}, "9 far": {"RRRR"}})
	run.Cases[0].Optimal, run.Cases[0].Bound, run.Cases[1].Bound, run.Cases[2].Bound = true, 73, 147, 665
	b.load()
	b.sortBy("run only")
	b.wantTexts("#maps tbody th span", "far", "near", "proved")
	b.wantTexts("#maps td.wide", "665bound", "147bound", "73proved")
	b.wantTexts("#maps .cell a > small", "29.4% of bound", "66.6% of bound", "★ 100%")
	b.wantPhrases("#bounded", "no other score is known for 2 maps")
}

func (b tab) countsEachKindOfLoss() {
	b.site.run("old", corridors(1, append(slices.Repeat([]string{"RR"}, 8), "R")...))
	run := b.site.run("new", corridors(1, append(slices.Repeat([]string{"R"}, 8), "")...))
	run.Cases[0].Outcome, run.Cases[0].Score = results.Killed, 0
	b.load()
	b.wantTexts("#regressions tbody th .bad", "✕ lost 8 wins, now 7 abort, 1 killed; new: 1 no route")
	b.wantPhrases("#maps .cell", "✕ 1 killed, 1 no route")
	b.wantPhrases(".figures", "1 failed; 1 gave no route")
}

func (b tab) tellsBotsApart() {
	weight := heuristic.Table()[0]
	for i := range 2 {
		b.site.run(fmt.Sprint("run", i), corridors(1, "R")).Bot = results.Bot{Strategy: "beam", Weights: map[string]int{weight.Name: weight.Default + i}}
	}
	b.load()
	b.wantTexts("#runs .bot", fmt.Sprintf("built-in, beam, %s=%d", weight.Name, weight.Default+1), "built-in, beam")
}

func (b tab) drawsCurves() {
	for _, bot := range []string{markup, "./bot"} {
		for i, seconds := range []float64{0.1, 1, 10} {
			run := b.site.run(fmt.Sprint(bot, seconds), map[string][]string{"2 a": {"RRR"[:i+1]}})
			run.Bot.Command, run.Budget.Seconds = bot, seconds
		}
	}
	b.load()
	b.wantTexts("#curves tbody th", "./bot", markup)
	b.wantTexts("#curves figure:first-child .series0 title", "./bot, 100ms: 49", "./bot, 1s: 98", "./bot, 10s: 147")
	b.Want(`[...document.querySelectorAll("#curves figure:first-child circle.series0")].map(dot => dot.getAttribute("cx"))`, "4.5%,50%,95.5%")
}

func (b tab) keepsThePlaceOfAFolder() {
	b.site.run("only", corridors(3, "RR"))
	// This server leaves the address /index.html as it is, as most do.
	dir := filepath.Dir(b.site.write())
	files := http.FileServer(http.Dir(dir))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/index.html" {
			r.URL.Path = "/"
		}
		files.ServeHTTP(w, r)
	}))
	defer server.Close()
	b.Visit(server.URL + "/")
	b.awaitIndex()
	b.sortBy("map")
	b.sortBy("map")
	before := b.Eval(`document.querySelector(".cell a").scrollIntoView({block: "center"}), Math.round(scrollY)`)
	b.openReplay(".cell a")
	b.Click("nav a")
	b.awaitIndex()
	b.wantTexts("#maps tbody th span", "map3", "map2", "map1")
	b.Await("Math.round(scrollY) === " + before)
}
