package report

import (
	"context"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/internal/testkit/browsertest"
	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

const markup = `</script><img src=x onerror="document.title='x'">"'`

// fixture makes runs on corridors. Map "n" holds n lambdas.
type fixture struct {
	*testing.T
	runs []*results.Run
}

func (f *fixture) mine(ref results.Map) (*sim.Map, error) {
	return minetest.Parse(f, "R"+strings.Repeat(`\`, int(ref.Hash[0]-'0'))+"L", "#"), nil
}

// run adds a run in which each map, given as "lambdas name", gets a route for each seed.
func (f *fixture) run(name string, routes map[string][]string) *results.Run {
	run := &results.Run{Header: results.Header{Name: name, Started: time.Unix(int64(len(f.runs)), 0)}}
	for _, key := range slices.Sorted(maps.Keys(routes)) {
		hash, mapName, _ := strings.Cut(key, " ")
		ref := results.Map{Name: mapName, Hash: hash}
		m, _ := f.mine(ref)
		run.Maps, run.Seeds = append(run.Maps, ref), max(run.Seeds, len(routes[key]))
		for i, route := range routes[key] {
			game := sim.Play(m, sim.Route(route))
			run.Cases = append(run.Cases, results.Case{Key: results.Key{Map: mapName, Hash: hash, Seed: i + 1},
				Route: route, Score: game.Score(), Outcome: results.Outcome(game.Outcome().String())})
		}
	}
	f.runs = append(f.runs, run)
	return run
}

func (f *fixture) table() ([]*column, []*row) {
	best := results.BestKnown(f.runs)
	columns := newColumns(f.runs, best)
	return columns, newRows(columns, best)
}

func (f *fixture) write(studies ...*tune.Study) string {
	site := Report{Runs: f.runs, Studies: studies, Best: results.BestKnown(f.runs), FindMap: f.mine,
		Warn: func(message string) { f.Error(message) }, Progress: func(int, int) {}}
	index, err := site.Write(f.Context(), f.TempDir())
	if err != nil {
		f.Fatal(err)
	}
	if text, _ := os.ReadFile(index); strings.Contains(string(text), "NaN ") || strings.Contains(string(text), `NaN"`) || strings.Contains(string(text), "ZgotmplZ") {
		f.Errorf("the page has a broken value:\n%s", text)
	}
	return index
}

func TestRowsFollowContent(t *testing.T) {
	f := fixture{T: t}
	f.run("old", map[string][]string{"1 before": {"RR"}, "2 copy": {"R"}, "2 twin": {"RR"}, "3 edited": {"R"}})
	f.run("new", map[string][]string{"1 renamed": {"R"}, "2 twin": {"RRR"}, "4 edited": {"R"}})
	_, rows := f.table()
	var got []string
	for _, r := range rows {
		got = append(got, fmt.Sprint(r.Name, " ", r.Cells[0] != nil, r.Cells[1] != nil))
	}
	if want := []string{"renamed true true", "twin true true", "edited true false", "copy false true", "edited false true"}; !slices.Equal(got, want) {
		t.Errorf("rows %q, want %q", got, want)
	}
	if rows[0].Cells[0].Change != 49-73 || rows[1].Cells[0].Change != 147-98 {
		t.Errorf("changes %v and %v", rows[0].Cells[0].Change, rows[1].Cells[0].Change)
	}
}

func TestTrendsTotalOnlyTheSameMaps(t *testing.T) {
	f := fixture{T: t}
	f.run("other set", map[string][]string{"8 x": {"R"}})
	f.run("fewer maps", map[string][]string{"1 a": {"R"}, "2 b": {"R"}})
	f.run("other set again", map[string][]string{"8 x": {"RR"}})
	f.run("new", map[string][]string{"1 a": {"R", "RR"}, "2 b": {"R", "RRR"}, "3 c": {"R", "R"}})
	trends := newTrends(f.table())
	if len(trends) != 2 || trends[0].Maps != 2 || trends[1].Maps != 1 {
		t.Fatalf("trends = %+v", trends)
	}
	dots := trends[0].Total.Dots
	if first, last := dots[0].Title, dots[len(dots)-1].Title; first != "fewer maps: 98" || last != "new: 159, from 98 to 220 over 2 seeds" {
		t.Errorf("the totals are %q and %q", first, last)
	}
}

func TestAxesCoverAnyValues(t *testing.T) {
	for _, ys := range [][]float64{{0}, {-5, -5}, {-30, 70}, {99.99, 100}, {1e7, 1e7 + 1}, {0.1, 2e9}} {
		c := newChart("", trendWidth, trendHeight, span{0, 1}, ys, percentTick)
		for _, y := range ys {
			if at := c.place(point{y: y}).y; !(at >= c.Top && at <= c.Bottom) || len(c.YTicks) < 2 || len(c.YTicks) > 7 {
				t.Errorf("%v: %v is drawn at %v, with ticks %v", ys, y, at, c.YTicks)
			}
		}
	}
	if got := percentTick(math.Copysign(0, -1)) + share(0.99999) + signed(-0.25); got != "0%99.9%-0.2" {
		t.Errorf("numbers read %q", got)
	}
}

func TestUnfinishedWorkIsShown(t *testing.T) {
	f := fixture{T: t}
	f.run("worthless", map[string][]string{"1 a": {"W", ""}})
	f.run("empty", map[string][]string{"1 a": {"R"}}).Cases = nil
	text, _ := os.ReadFile(f.write(&tune.Study{Name: "begun", Plan: tune.Plan{Space: tune.Space{{Name: "a", Max: 1}}}}))
	for _, want := range []string{"it lacks 1 case", "The study is unfinished"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func wantTexts(ctx context.Context, t *testing.T, selector string, want ...string) {
	t.Helper()
	got := browsertest.Eval[[]string](ctx, t, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent)`, selector))
	if !slices.Equal(got, want) {
		t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func TestSiteInChromium(t *testing.T) {
	ctx := browsertest.Open(t)
	f := fixture{T: t}
	f.run("old", map[string][]string{"1 map10": {"R", "R"}, "2 map9": {"RRR", "RRR"}, "3 " + markup: {"RRRR", "RRRR"}})
	run := f.run("new", map[string][]string{"1 map10": {"RR", ""}, "2 map9": {"RRR", "RRR"}, "3 " + markup: {"RRRR", "RWL"}})
	run.Bot.Command = markup
	run.Cases[1].Outcome, run.Cases[1].Stderr, run.Cases[5].Stderr = results.Crashed, markup, markup
	index := browsertest.FileURL(f.write(&tune.Study{
		Name: "s", Plan: tune.Plan{Space: tune.Space{{Name: markup, Max: 9}, {Name: "b", Max: 1, Real: true}}},
		Trials:    []tune.Trial{{Values: tune.Values{0, 0}, Objective: 0.5}, {Generation: 1, Values: tune.Values{7, 0}, Objective: 0.9, At: 400}},
		Finalists: []tune.Finalist{{Label: "x", Values: tune.Values{7, 0}}},
		Result:    &tune.Result{Gains: []results.Interval{{N: 5, Mean: 0.2, Low: 0.1, High: 0.3}}},
	}))
	follow := func(selector string) {
		t.Helper()
		browsertest.Do(ctx, t, chromedp.Navigate(index))
		if _, err := chromedp.RunResponse(ctx, chromedp.Click(chromedp.CSS(selector))); err != nil {
			t.Fatal(err)
		}
		browsertest.Eval[bool](ctx, t, `ready.then(() => (slider.value = 3, slider.dispatchEvent(new Event("input"))))`)
	}

	browsertest.Do(ctx, t, chromedp.Navigate(index))
	wantTexts(ctx, t, "img")
	wantTexts(ctx, t, "section:first-of-type#regressions tbody th", markup, "map10")
	wantTexts(ctx, t, "#runs code, #failures pre", markup, markup)
	wantTexts(ctx, t, ".weights figcaption", markup+" 0 → 7", "b 0")
	wantTexts(ctx, t, ".study circle title", "generation 0: 50.00%", "generation 1: 90.00%")
	for _, click := range []struct {
		column int
		want   []string
	}{
		{1, []string{markup, "map9", "map10"}},
		{1, []string{"map10", "map9", markup}},
		{3, []string{markup, "map10", "map9"}},
		{4, []string{"map10", markup, "map9"}},
	} {
		browsertest.Do(ctx, t, chromedp.Click(chromedp.CSS(fmt.Sprintf(".sortable thead th:nth-child(%d) button", click.column))))
		wantTexts(ctx, t, ".sortable tbody th", click.want...)
	}

	m, _ := f.mine(run.Maps[2])
	score := func(route string) string { return fmt.Sprint(sim.Play(m, sim.Route(route)).Score()) }
	follow(".cell a")
	wantTexts(ctx, t, "h1, .score, .notes dd:first-of-type, .notes dd:last-of-type", markup, score("RWL"), markup, markup)
	follow("#regressions a")
	wantTexts(ctx, t, "h2, .score", "old, seed 2", score("RRR"), "new, seed 2", score("RWL"))
}
