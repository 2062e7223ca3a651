package runs

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/results"
)

func TestMain(m *testing.M) {
	if code, ran := arena.Subprocess(os.Args[1:], os.Stdin, os.Stdout, os.Stderr); ran {
		os.Exit(code)
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func arenaOf(t *testing.T, command string) *arena.Arena {
	return must(arena.New(arena.Config{Bot: arena.Bot{Command: command}, Time: time.Minute, Memory: 1e9, Jobs: 1, Warn: func(message string) { t.Log(message) }}))
}

func optionsOf(seeds int, mines ...string) Options {
	o := Options{Seeds: Seeds{1, seeds}}
	for i, mine := range mines {
		o.Maps = append(o.Maps, must(mapset.Read(string(rune('a'+i)), "test", strings.NewReader(mine), nil)))
	}
	return o
}

func naming(name string, resume bool) Naming { return Naming{name, resume, func(string) {}} }

func TestARunIsPlayedAndResumed(t *testing.T) {
	store := results.Store{Dir: t.TempDir()}
	group := func(command string) Group {
		return Group{KindRun, []*Run{New(arenaOf(t, command), store, optionsOf(3, `R\L`))}}
	}
	first := group("echo RR")
	name := must(first.Open(naming("", false)))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	if err := first.Play(ctx, stop); !errors.Is(err, context.Canceled) || first.Close() != nil {
		t.Fatalf("stopping gave %v", err)
	}

	if _, err := group("echo R").Open(naming(name, true)); err == nil || !strings.Contains(err.Error(), "in bot command") {
		t.Errorf("another bot resumed it: %v", err)
	}
	if _, err := group("echo RR").Open(naming(name, false)); err == nil || !strings.Contains(err.Error(), "already exists") {
		t.Errorf("its name was taken again: %v", err)
	}
	second, played := group("echo RR"), 0
	resumed := must(second.Open(naming("", true)))
	if err := errors.Join(second.Play(t.Context(), func() { played++ }), second.Close()); err != nil {
		t.Fatal(err)
	}
	if run := must(Find(store, name)); resumed != name || played != 2 || run.Total() != 3*73 {
		t.Errorf("%s went on with %d cases, and is %+v", resumed, played, run)
	}
}

// sit plays a match until it ends, or has had so many games. It counts the games and the news.
func sit(t *testing.T, store results.Store, a, b string, o Options, most int) (_ Outcome, games, news int, err error) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	m := NewMatch(arenaOf(t, a), arenaOf(t, b), store, o, Rules{
		Design: stats.Design{Alpha: 0.05, Beta: 0.05, Margin: 0.02}, Gate: results.DefaultGate(), Budget: time.Hour,
		OnNews: func(Outcome) { news++ },
		AfterGame: func(float64) {
			if games++; games == most {
				stop()
			}
		},
	})
	group := Group{KindMatch, m.Sides[:]}
	must(group.Open(naming("try", true)))
	err = errors.Join(m.Play(ctx), group.Close())
	return m.Outcome, games, news, err
}

func TestAMatchIsPlayedAndResumed(t *testing.T) {
	store, o := results.Store{Dir: t.TempDir()}, optionsOf(0, `R\L`, `R\L#`, `R\L##`)
	if _, _, _, err := sit(t, store, "echo RR", "echo A", o, 3); !errors.Is(err, context.Canceled) {
		t.Fatalf("stopping gave %v", err)
	}
	outcome, games, _, err := sit(t, store, "echo RR", "echo A", o, 0)
	if err != nil || outcome.Verdict != results.Worse || len(outcome.Objections) != 1 || 3+games != 2*len(outcome.Pairs) {
		t.Errorf("after %d more games: %+v, %v", games, outcome, err)
	}
	if test := must(store.Load("try-b")).Test; test.Against != "try-a" || test.Verdict != results.Worse {
		t.Errorf("the stored verdict is %+v", test)
	}
}

func TestAMatchEndsWhenSeedsCannotHelp(t *testing.T) {
	for b, want := range map[string]Outcome{
		"echo RR":         {Stopped: Decided, Seeds: 11},
		"echo RR #{seed}": {Stopped: OutOfSeeds, Seeds: 12}, // a seed may yet matter
	} {
		got, _, news, err := sit(t, results.Store{Dir: t.TempDir()}, "echo RR", b, optionsOf(12, `R\L`), 0)
		if err != nil || got.Stopped != want.Stopped || got.Seeds != want.Seeds || got.Verdict != results.Identical || news > 5 {
			t.Errorf("%s: %+v, with %d lines of news; %v", b, got, news, err)
		}
	}
}

func sampleOrder() Order {
	return Order{
		Version: orderVersion, Name: "night", Dir: "..", Flags: map[string][]string{"shard": {"1/2"}},
		Bots: []arena.Bot{{Command: "./bot"}}, Maps: []results.Map{{Name: "a", Hash: "0f"}},
	}
}

func TestAnOrderIsRecalledByItsName(t *testing.T) {
	store := results.Store{Dir: t.TempDir()}
	if err := sampleOrder().Keep(store, KindRun, "night-1of2"); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"night-1of2", results.Last} {
		if got := must(Recall(store, KindRun, name)); !reflect.DeepEqual(*got, sampleOrder()) {
			t.Errorf("%s is %+v", name, got)
		}
	}
	for name, want := range map[string]string{"night": "night-1of2", "night-5s-1of2": "night-1of2", "night-2of2": "", "../night-1of2": ""} {
		_, err := Recall(store, KindRun, name)
		if _, nearest := Nearest(store, name); !errors.Is(err, fs.ErrNotExist) || nearest != want {
			t.Errorf("%s gave %v, and is nearest to %q", name, err, nearest)
		}
	}
	path := orderPath(store, KindRun, "newer")
	if err := os.WriteFile(path, []byte(`{"version": 2}`), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := Recall(store, KindRun, "newer"); err == nil || !strings.HasPrefix(err.Error(), path+": it is not a command of version 1") {
		t.Errorf("a newer version gave %v", err)
	}
}

func FuzzReadOrder(f *testing.F) {
	f.Add(must(json.Marshal(sampleOrder())))
	f.Add([]byte("null"))
	f.Fuzz(func(t *testing.T, text []byte) {
		order, err := readOrder(bytes.NewReader(text))
		if err == nil && (len(order.Bots) == 0 || strings.Contains(order.Name, "/")) {
			t.Errorf("accepted %+v", order)
		}
	})
}
