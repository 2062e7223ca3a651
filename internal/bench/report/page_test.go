package report

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/internal/testkit/browsertest"
	"github.com/lambdalifter/lifter/results"
)

var texts = browsertest.Texts

// tab is a browser with the runs for a report. Only Chromium has a context.
type tab struct {
	browsertest.Tab
	ctx  context.Context
	site *fixture
}

func newTab(ctx context.Context, browser browsertest.Tab) tab {
	return tab{browser, ctx, &fixture{TB: browser.TB}}
}

func (b tab) load(studies ...*tune.Study) {
	b.Helper()
	b.Visit(browsertest.FileURL(b.site.write(studies...)))
	b.awaitIndex()
}

func (b tab) wantTexts(selector string, want ...string) {
	b.Helper()
	b.Want(texts(selector), strings.Join(want, "|"))
}

func (b tab) wantPhrases(selector string, phrases ...string) {
	b.Helper()
	for _, phrase := range phrases {
		if text := b.Eval(texts(selector)); !strings.Contains(text, phrase) {
			b.Errorf("%s lacks %q: it reads %q", selector, phrase, text)
		}
	}
}

// openReplay follows a link, and goes to the end of the game. The address is
// written at once, since a later write could cut across the next visit.
func (b tab) openReplay(selector string) {
	b.Helper()
	b.Click(selector)
	b.Await(`ready.then(player => (player.jump(player.steps), player.address.write(), true))`)
}

func (b tab) awaitIndex() {
	b.Helper()
	b.Await(`document.readyState === "complete" && !!document.querySelector("meta[name=generator]")`)
}

func (b tab) sortBy(key string) {
	b.Helper()
	b.Click(fmt.Sprintf(`[data-key=%q] button`, key))
}

// corridors returns routes for some maps with one lambda, called map1 and so on.
func corridors(count int, routes ...string) map[string][]string {
	all := make(map[string][]string)
	for i := range count {
		all[fmt.Sprint("1-", i+1, " map", i+1)] = routes
	}
	return all
}

func crash(c *results.Case, stderr string) {
	c.Outcome, c.Score, c.Route, c.Exit, c.Stderr = results.Crashed, 0, "", "exit status 2", stderr
}

func TestSiteInFirefox(t *testing.T) {
	newTab(t.Context(), browsertest.OpenFirefox(t)).keepsOrderAndPlace()
}

func TestSiteInChromium(t *testing.T) {
	ctx := browsertest.Open(t)
	for _, test := range []struct {
		name string
		run  func(tab)
	}{
		{"shows markup as text", tab.showsMarkupAsText},
		{"looks past a small run", tab.looksPastASmallRun},
		{"groups failures by cause", tab.groupsFailures},
		{"keeps the order and the place", tab.keepsOrderAndPlace},
		{"sorts crashes as the weakest", tab.sortsCrashesAsWeakest},
		{"marks what is partial or alike", tab.marksPartialAndAlike},
		{"measures no run by itself", tab.measuresNoRunByItself},
		{"ranks and breaks down", tab.ranksAndBreaksDown},
		{"reaches every seed", tab.reachesEverySeed},
		{"warns of a weak study", tab.warnsOfAWeakStudy},
		{"sets runs against the leader or a chosen one", tab.setsRunsHeadToHead},
		{"ranks past an odd newest run", tab.ranksPastAnOddRun},
		{"measures a first run by bounds", tab.measuresByBounds},
		{"counts each kind of loss", tab.countsEachKindOfLoss},
		{"tells bots apart", tab.tellsBotsApart},
		{"draws score against budget", tab.drawsCurves},
		{"keeps the place when served as a folder", tab.keepsThePlaceOfAFolder},
		{"fits a phone", tab.fitsAPhone},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(newTab(ctx, browsertest.InChromium(ctx, t))) })
	}
}

func (b tab) showsMarkupAsText() {
	b.site.run("old", map[string][]string{"1 map10": {"R", "R"}, "2 map9": {"RRR", "RRR"}, "3 " + markup: {"RRRR", "RRRR"}})
	run := b.site.run("new", map[string][]string{"1 map10": {"RR", ""}, "2 map9": {"RRR", "RRR"}, "3 " + markup: {"RRRR", "RWL"}})
	run.Bot.Command, run.Cases[5].Stderr = markup, markup
	crash(&run.Cases[1], markup)
	b.load(&tune.Study{
		Name: "s", Plan: tune.Plan{Space: tune.Space{{Name: markup, Max: 9}, {Name: "b", Max: 1, Real: true}}},
		Trials:    []tune.Trial{{Values: tune.Values{0, 0}, Objective: 0.5}, {Generation: 1, Values: tune.Values{7, 0}, Objective: 0.9, At: 400}},
		Finalists: []tune.Finalist{{Label: "x", Values: tune.Values{7, 0}}},
		Result:    &tune.Result{Gains: []results.Interval{{N: 5, Mean: 0.2, Low: 0.1, High: 0.3}}},
	})
	b.wantTexts("img")
	b.wantTexts("section:first-of-type#regressions tbody th > :first-child", markup, "map10")
	b.wantTexts("#runs code, #failures pre", markup, markup)
	b.wantTexts(".weights figcaption", markup+" 0 → 7", "b 0")
	b.wantTexts(".study circle title", "generation 0: 50.00%", "generation 1: 90.00%")
	b.sortBy("map")
	b.wantTexts(".sortable tbody th span", markup, "map9", "map10")
	b.sortBy("change")
	b.wantTexts(".sortable tbody th span", markup, "map10", "map9")

	b.openReplay(".cell a")
	b.wantTexts("h1, .score, .notes dd:first-of-type, .notes dd:last-of-type", markup, "47", markup, markup)
	b.Want(`events.querySelectorAll("button").length > 0`, true)
	b.Click("nav a")
	b.awaitIndex()
	b.openReplay("#regressions a")
	b.wantTexts("h2, .score", "old, seed 2", "221", "new, seed 2", "47")
}

func (b tab) looksPastASmallRun() {
	b.site.run("full", corridors(13, "RR"))
	b.site.run("trial", corridors(1, "RR"))
	b.site.run("worse", corridors(13, "R"))
	b.load()
	b.wantPhrases("#regressions", "Against full, the run before: worse on 13 maps")
	b.wantTexts("#runs .verdict small", "against full", "against full")
	b.wantTexts("#ranking tbody th span", "1. full", "2. worse")
}

func (b tab) groupsFailures() {
	run := b.site.run("new", corridors(1, slices.Repeat([]string{"R"}, mostListedCases+5)...))
	for i := range run.Cases[:mostListedCases+3] {
		crash(&run.Cases[i], fmt.Sprintf("panic: index out of range [%d]\n\ngoroutine 1 [running]:\nmain.main()\n", i))
	}
	killed := &run.Cases[mostListedCases+3]
	killed.Outcome, killed.Score = results.Killed, 0
	run.Cases[mostListedCases+4].Exit = "exit status 1"
	b.load()
	b.wantTexts("#failures summary",
		"✕ 203 cases: the bot crashed exit status 2: panic: index out of range [0]",
		"✕ 1 case: the bot was killed",
		"1 case: the bot printed a route, which counts, and then failed exit status 1")
	b.wantPhrases("#failures", "The bot failed in 204 cases", "And 3 more cases.", "with a route that does not count", "goroutine 1")
	b.Click("#failures summary")
	b.openReplay("#failures li:nth-child(2) a")
	b.wantPhrases(".notes", "index out of range [1]")
}

func (b tab) keepsOrderAndPlace() {
	const place = `[scrollY, document.querySelector("#maps .scroll").scrollTop].map(Math.round)`
	b.site.run("only", corridors(40, "RR"))
	b.load()
	b.sortBy("map")
	b.sortBy("map")
	const link = "#maps tbody tr:nth-child(35) a"
	b.Eval(fmt.Sprintf(`document.querySelector(%q).scrollIntoView({block: "center"})`, link))
	before := b.Eval(place)
	if strings.HasSuffix(before, ",0") {
		b.Fatalf("the table has not scrolled: %s", before)
	}
	for _, goBack := range []func(){func() { b.Click("nav a") }, func() { b.Eval("setTimeout(() => history.back())") }} {
		b.openReplay(link)
		b.wantTexts("h1, .score", "map6", "73")
		goBack()
		b.awaitIndex()
		b.wantTexts("#maps tbody tr:first-child th span", "map40")
		b.Await(fmt.Sprintf("String(%s) === %q", place, before))
	}
}

func (b tab) sortsCrashesAsWeakest() {
	routes := map[string][]string{"1 crashed": {"R"}, "2 half": {"R"}, "3 best": {"RRRR"}}
	crash(&b.site.run("old", map[string][]string{"1 crashed": {"R"}, "2 half": {"RR"}, "3 best": {"R"}}).Cases[0], "")
	crash(&b.site.run("new", routes).Cases[0], "")
	b.load()
	b.sortBy("run new")
	b.wantTexts("#maps tbody th span", "crashed", "half", "best")
	b.sortBy("run new")
	b.wantTexts("#maps tbody th span", "best", "half", "crashed")
}

func (b tab) marksPartialAndAlike() {
	b.site.run("old", map[string][]string{"1aaaaaaa mine": {"R"}})
	run := b.site.run("new", map[string][]string{"2bbbbbbb mine": {"R"}, "3 other": {"R"}})
	run.Cases = run.Cases[:1]
	b.load()
	b.wantPhrases(".figures div:first-child", "Total so far", "unfinished: 1 of 2 cases")
	b.wantTexts("#runs .number .bad", "unfinished: 1 of 2 cases")
	b.wantTexts("#maps tbody th span", "mine #2bbbbb", "mine #1aaaaa")
	b.Want(`/\b1 (maps|runs|cases|wins|seeds|points)\b/.exec(document.body.innerText)`, "null")
}

func (b tab) measuresNoRunByItself() {
	b.site.run("only", map[string][]string{"1 a": {"R"}, "2 b": {"RR"}})
	b.load()
	b.wantPhrases(".figures", "no other score is known")
	b.wantTexts("#maps td.wide", "not known", "not known")
	b.Want(`document.body.innerText.includes("100%")`, false)
	b.sortBy("run only")
	b.sortBy("run only")
	b.wantTexts("#maps tbody th span", "b", "a")
}

func (b tab) ranksAndBreaksDown() {
	b.site.run("best", map[string][]string{"1 flat1": {"RR"}, "2 deep1": {"RRR"}})
	b.site.run("old", map[string][]string{"1 flat1": {"R"}, "2 deep1": {"RRR"}})
	b.site.run("new", map[string][]string{"1 flat1": {"RR"}, "2 deep1": {"R"}}).Cases[0].Metrics, _ = results.NewMetrics(map[string]float64{"used": 7})
	b.load()
	b.wantTexts("#ranking tbody :is(th span, td:nth-child(2))", "1. best", "220", "2. old", "196", "3. new", "122")
	b.wantTexts("#breakdowns thead th:first-child", "By size", "By feature", "By family")
	b.wantTexts("#breakdowns .card:last-child tbody :is(th, td:last-child) > span", "deep", "-98 ▼", "flat", "+24 ▲")
}

func (b tab) reachesEverySeed() {
	b.site.run("many", corridors(1, append(slices.Repeat([]string{"R"}, 29), "RR")...))
	b.load()
	b.openReplay(".cell a")
	b.Want(`document.querySelectorAll("nav a").length`, mostSeedLinks+1)
	b.Click("nav a:last-child")
	b.Await(`document.querySelectorAll("tbody a").length === 30`)
	b.openReplay("tbody tr:last-child a")
	b.wantTexts("h2, .score", "many, seed 30", "73")
}

func (b tab) warnsOfAWeakStudy() {
	b.load(&tune.Study{
		Name: "s", Plan: tune.Plan{Space: tune.Space{{Name: "a", Max: 9}}, Maps: make([]results.Map, 3),
			Bot: results.Bot{Strategy: "beam"}, Budget: results.Budget{Nodes: 2000}},
		Games:     []tune.Game{{Values: tune.Values{0}, Score: 5}, {Values: tune.Values{7}, Score: 5}, {Values: tune.Values{9}, Failure: "crashed"}},
		Split:     &tune.Split{Training: []int{0}, HeldOut: []int{1, 2}},
		Trials:    []tune.Trial{{Values: tune.Values{0}, Objective: 1}},
		Finalists: []tune.Finalist{{Label: "x", Values: tune.Values{7}}},
		Result:    &tune.Result{Gains: []results.Interval{{N: 2}}, Winner: -1},
	})
	b.wantPhrases(".study", "built-in, beam", "2,000 nodes", "1 training map and", "in 1 of 3 games", "the parameters changed no game", "only 2 mines were held out")
}

func (b tab) fitsAPhone() {
	const width = 360
	browsertest.Do(b.ctx, b, chromedp.EmulateViewport(width, 640))
	defer browsertest.Do(b.ctx, b, chromedp.EmulateReset())
	long := strings.Repeat("a_long_name_", 6)
	b.site.run(long+"old", map[string][]string{"1 " + long: {"RR"}})
	b.site.run(long+"new", map[string][]string{"1 " + long: {"R"}})
	b.load()
	b.Want(fmt.Sprintf(`[...document.querySelectorAll("#regressions :is(a, td), #maps td:nth-child(4), .chart text")]
		.filter(e => e.getBoundingClientRect().right > %d).map(e => e.outerHTML)`, width), "")
	b.Want(`document.querySelector(".chart text").getBoundingClientRect().height >= 12`, true)
	b.Want(`[...document.querySelectorAll(".run button")].every(name => name.scrollWidth <= name.clientWidth)`, true)
	b.Want(`document.documentElement.scrollWidth <= innerWidth`, true)
}
