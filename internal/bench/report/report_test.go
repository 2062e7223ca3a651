package report

import (
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

const markup = `</script><img src=x onerror="document.title='x'">"'`

// fixture makes runs on corridors. Map "n" holds n lambdas, and has water if its name says "wet".
type fixture struct {
	testing.TB
	runs []*results.Run
}

func (f *fixture) mine(ref results.Map) (*mapset.Map, error) {
	mine := minetest.Parse(f, "R"+strings.Repeat(`\`, int(ref.Hash[0]-'0'))+"L", "#", "", "Water "+fmt.Sprint(strings.Count(ref.Name, "wet")))
	return &mapset.Map{Name: ref.Name, Hash: ref.Hash, Mine: mine}, nil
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
			game := sim.Play(m.Mine, sim.Route(route))
			run.Cases = append(run.Cases, results.Case{Key: results.Key{Map: mapName, Hash: hash, Seed: i + 1},
				Route: route, Score: game.Score(), Outcome: results.Outcome(game.Outcome().String())})
		}
	}
	f.runs = append(f.runs, run)
	return run
}

func (f *fixture) table() ([]*column, []*row) {
	m := newMeasures(f.runs, results.NewKnown(f.runs...).Independent())
	columns := newColumns(f.runs, m.scores)
	return columns, newRows(columns, m)
}

func (f *fixture) write(studies ...*tune.Study) string {
	site := Report{Runs: f.runs, Studies: studies, Best: results.NewKnown(f.runs...).Independent(), FindMap: f.mine,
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
	f := fixture{TB: t}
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
	f := fixture{TB: t}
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
		c := newChart("", trendHeight, span{0, 1}, ys, percentTick)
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
	f := fixture{TB: t}
	f.run("worthless", map[string][]string{"1 a": {"W", ""}})
	f.run("empty", map[string][]string{"1 a": {"R"}}).Cases = nil
	text, _ := os.ReadFile(f.write(&tune.Study{Name: "begun", Plan: tune.Plan{Space: tune.Space{{Name: "a", Max: 1}}}}))
	for _, want := range []string{"it lacks 1 case", "The study is unfinished"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

// size returns the bytes of a site's files.
func size(t *testing.T, index string) (total int64) {
	pages, _ := filepath.Glob(filepath.Join(filepath.Dir(index), replaysDir, "*.html"))
	for _, path := range append(pages, index) {
		info, err := os.Stat(path)
		if err != nil {
			t.Fatal(err)
		}
		total += info.Size()
	}
	return total
}

func TestSizeIsLinearInTheSeeds(t *testing.T) {
	var sizes []int64
	for _, seeds := range []int{20, 200} {
		f := fixture{TB: t}
		f.run("many", map[string][]string{"1 a": slices.Repeat([]string{"RR"}, seeds)})
		sizes = append(sizes, size(t, f.write()))
	}
	if sizes[1] > 10*sizes[0] {
		t.Errorf("20 seeds take %d bytes, and 200 take %d", sizes[0], sizes[1])
	}
}

func TestSeedsNeedNotStartAtOne(t *testing.T) {
	f := fixture{TB: t}
	run := f.run("late", map[string][]string{"1 a": {"R", "RR"}})
	run.FirstSeed, run.Cases[0].Seed, run.Cases[1].Seed = 101, 101, 102
	dots := newTrends(f.table())[0].Total.Dots
	if got := dots[len(dots)-1].Title; got != "late: 61, from 49 to 73 over 2 seeds" {
		t.Errorf("the total is %q", got)
	}
}

func TestMissingMapsAreSoughtOnceAndCounted(t *testing.T) {
	f, routes := fixture{TB: t}, make(map[string][]string)
	for i := range mostWarnings + 5 {
		routes[fmt.Sprint("1", i, " map", i)] = []string{"R", "R"}
	}
	f.run("old", routes)
	f.run("new", routes)
	var sought atomic.Int32
	var warnings []string
	site := Report{Runs: f.runs, Warn: func(message string) { warnings = append(warnings, message) },
		FindMap: func(results.Map) (*mapset.Map, error) { sought.Add(1); return nil, fs.ErrNotExist }}
	if _, err := site.Write(t.Context(), t.TempDir()); err != nil {
		t.Fatal(err)
	}
	if int(sought.Load()) != len(routes) || len(warnings) != mostWarnings+1 || !strings.Contains(warnings[mostWarnings], "5 more") {
		t.Errorf("%d searches, and warnings %q", sought.Load(), warnings)
	}
}

func TestRunsOfOneNameAreToldApart(t *testing.T) {
	f := fixture{TB: t}
	f.run("mine", map[string][]string{"1 a": {"R"}})
	f.run("mine", map[string][]string{"1 a": {"RR"}})
	columns, _ := f.table()
	if got := columns[0].Comparison; got.A != "mine (1970-01-01 00:00:00)" || got.B != "mine (1970-01-01 00:00:01)" {
		t.Errorf("%q is set against %q", got.B, got.A)
	}
}

func TestCrashesAreGroupedByTheirCause(t *testing.T) {
	const (
		rust = "\nthread 'main' (%d) panicked at src/main.rs:%d:5:\n%s\nnote: run with `RUST_BACKTRACE=1`\n"
		node = "/b/a.js:1\nx\n^\n\n%s\n    at f (/b/a.js:1:2)\n\nNode.js v20.1.0\n"
		py   = "Traceback (most recent call last):\n  File \"bot.py\", line 4, in f\n    x\nKeyError: '%s'\n"
	)
	causes := []struct {
		exit    string
		stderrs []string
	}{
		{"exit status 101", []string{fmt.Sprintf(rust, 71, 3, "the len is 2 but the index is 9"), fmt.Sprintf(rust, 72, 3, "the len is 4 but the index is -1")}},
		{"exit status 101", []string{fmt.Sprintf(rust, 73, 3, "no lift")}},
		{"exit status 101", []string{fmt.Sprintf(rust, 74, 8, "no lift")}},
		{"exit status 1", []string{fmt.Sprintf(node, "TypeError: x is null")}},
		{"exit status 1", []string{fmt.Sprintf(node, "RangeError: Invalid array length")}},
		{"exit status 1", []string{fmt.Sprintf(py, "a"), "log\n" + fmt.Sprintf(py, "b")}},
		{"exit status 1", []string{"no book"}},
		{"exit status 1", []string{"stuck after RRUD", "stuck after LLL"}},
		{"signal: segmentation fault", []string{"reading", "searching", ""}},
		{"exit status 139", []string{"reading", "searching"}},
		{"signal: aborted", []string{"reading", "searching"}},
		{"signal: aborted", []string{"fatal: no robot"}},
	}
	f := fixture{TB: t}
	run := f.run("new", corridors(len(causes), "R", "R", "R"))
	for i, cause := range causes {
		for seed, stderr := range cause.stderrs {
			crash(&run.Cases[3*i+seed], stderr)
			run.Cases[3*i+seed].Exit = cause.exit
		}
	}
	found := findFailures(f.table()).Causes
	for _, c := range found {
		if slices.ContainsFunc(c.Cases, func(other faultyCase) bool { return other.Map != c.Cases[0].Map }) {
			t.Errorf("different crashes share the cause %q", c.Detail)
		}
	}
	if len(found) != len(causes) {
		t.Errorf("%d causes, want %d", len(found), len(causes))
	}
}
