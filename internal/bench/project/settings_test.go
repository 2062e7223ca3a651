package project

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/bench/arena"
)

const sample = `bot = './bot {depth}'
build = 'make'
maps = ['quick', 'mines/']
final_seeds = 2

[ab]
Build = 'make fast'

[bots]
old = '@v1'
theirs = { command = './theirs', build = 'make theirs' }

[sets]
quick = ['embedded', 'few', 'few']
few = ['dive', 'few', 'one.map']
`

func readSample(t *testing.T, text string) *Project {
	t.Helper()
	p, err := Read("../"+FileName, strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	p.Bot, p.Starts = Recipe{"./bot {depth}", "make"}, map[string]string{"depth": "3"}
	return p
}

func TestRead(t *testing.T) {
	for _, text := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		p := readSample(t, text)
		for command, want := range map[string]Setting{"run": {"", "build", []string{"make"}, 2}, "ab": {"ab", "build", []string{"make fast"}, 7}} {
			if got, _ := p.Lookup(command, "build"); got.Line != want.Line || !slices.Equal(got.Values, want.Values) {
				t.Errorf("%s builds by %+v", command, got)
			}
		}
		if _, ok := p.Lookup("tune", "final-seeds"); !ok {
			t.Error("an underscore does not stand for a hyphen")
		}
		if !maps.Equal(p.Bots, map[string]Recipe{"old": {Command: "@v1"}, "theirs": {"./theirs", "make theirs"}}) {
			t.Errorf("the bots are %v", p.Bots)
		}
		if got := p.Maps("run", nil); !slices.Equal(got, []string{"embedded", "dive", "few", "../one.map", "../mines"}) {
			t.Errorf("the maps are %q", got)
		}
		if got := p.Maps("run", []string{"one.map"}); !slices.Equal(got, []string{"one.map"}) {
			t.Errorf("a typed map became %q", got)
		}
	}
}

func TestAFaultNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nbot = ./bot":                "lifter.toml:2: ",
		"time = 1\nTime = 2":           "lifter.toml:2: time: line 1 has this key already",
		"maps = [['a']]":               "lifter.toml:1: maps: a list may hold only",
		"bot = ' '":                    "lifter.toml:1: bot: the command is empty",
		"[sets]\nnone = []":            "lifter.toml:2: none: the list is empty",
		"[bots]\ntwo = ['a', 'b']":     "lifter.toml:2: two: want one command",
		"[bots.old]\n\nmake = 'x'":     "lifter.toml:3: make: unknown key",
		strings.Repeat("#", maxSize+1): "lifter.toml: ",
	} {
		if _, err := Read(FileName, strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q gave %v", text, err)
		}
	}
}

func TestLocate(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("tuned.json", []byte(`{"version": 1, "command": "./bot 9", "template": "./bot {depth}"}`), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		request Request
		bot     arena.Bot
		build   string
	}{
		{Request{Spec: "./bot {depth}", FromFile: true}, arena.Bot{Command: "./bot 3", Dir: "../"}, "make"},
		{Request{Spec: "./other"}, arena.Bot{Command: "./other"}, ""},
		{Request{Spec: "Theirs"}, arena.Bot{Command: "./theirs", Dir: "../"}, "make theirs"},
		{Request{Spec: "tuned.json"}, arena.Bot{Command: "./bot 9", Dir: "../", Tuned: "tuned.json"}, "make"},
		{Request{Spec: "tuned.json", Tuning: true}, arena.Bot{Command: "./bot {depth}", Dir: "../", Tuned: "tuned.json"}, "make"},
		{Request{Spec: "builtin:beam"}, arena.Bot{Strategy: "beam"}, ""},
		{Request{Spec: "weights.json"}, arena.Bot{Weights: "weights.json"}, ""},
	} {
		if bot, recipe, err := readSample(t, sample).Locate(c.request); err != nil || bot != c.bot || recipe.Build != c.build {
			t.Errorf("%+v gave %+v, built by %q; %v", c.request, bot, recipe.Build, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add("[[a.b]]\nc.d = {e = 1979-05-27, f = [1, true]}")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Read(FileName, strings.NewReader(text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), FileName+":") {
				t.Errorf("%v names no file", err)
			}
			return
		}
		if maps := p.Maps("run", nil); len(maps) > len(text) || slices.ContainsFunc(p.Settings, func(s Setting) bool { return s.Line < 1 }) {
			t.Errorf("got %d maps, and %+v", len(maps), p.Settings)
		}
	})
}
