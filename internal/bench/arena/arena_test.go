package arena

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/internal/bench/shell"
	"github.com/lambdalifter/lifter/internal/bot"
)

// Whole cases are tested in package runs.

func TestCoresAreNotOversubscribed(t *testing.T) {
	for _, c := range []struct {
		config        Config
		jobs, workers int
	}{
		{Config{}, 1, 8},
		{Config{Nodes: 5}, 8, 1},
		{Config{Workers: 3}, 2, 3},
		{Config{Jobs: 4}, 4, 2},
		{Config{Bot: Bot{Command: "x"}, Nodes: 5}, 1, 8},
		{Config{Bot: Bot{Command: "x"}, Workers: 1}, 8, 1},
		{Config{Launcher: "x", Jobs: 200}, 200, 0},
		{Config{Launcher: "x", Nodes: 5}, 1, 1},
	} {
		if jobs, workers := c.config.share(8); jobs != c.jobs || workers != c.workers {
			t.Errorf("%+v: %d jobs of %d workers", c.config, jobs, workers)
		}
	}
}

func TestWorkerRefusesAnotherVersion(t *testing.T) {
	for _, j := range []job{
		{Protocol: protocol + 1},
		{Protocol: protocol, Build: &build{Version: "0.0.1", Hash: ownHash()}},
		{Protocol: protocol, Build: &build{Version: bot.Version(), Hash: "another"}},
	} {
		request, err := json.Marshal(j)
		if err != nil {
			t.Fatal(err)
		}
		var reply, stderr strings.Builder
		code, _ := Subprocess([]string{"worker"}, strings.NewReader(string(request)), &reply, &stderr)
		last, err := listen(strings.NewReader(reply.String()), func() {})
		if code == 0 || err != nil || !strings.Contains(last.Error, "another version") {
			t.Errorf("%s: exit %d, reply %q", request, code, reply.String())
		}
	}
}

func TestARevisionIsPlayedOnlyInItsOwnFolder(t *testing.T) {
	j := job{Match: referee.Match{Argv: []string{"echo"}}, Dir: filepath.Join(t.TempDir(), "absent"), NeedsDir: true}
	if _, err := j.play(t.Context()); err == nil || !strings.Contains(err.Error(), "not on this machine") {
		t.Errorf("got %v", err)
	}
}

func FuzzReadTuned(f *testing.F) {
	f.Add(`{"version": 1, "values": {"a": 2, "b": "x"}, "command": "./bot 2 x", "template": "./bot {a} {b}"}`)
	f.Fuzz(func(t *testing.T, text string) {
		if tuned, err := ReadTuned(strings.NewReader(text)); err == nil && (tuned.Command == "" || tuned.Version != TunedVersion) {
			t.Errorf("accepted %+v", tuned)
		}
	})
}

func TestLongMessagesTravelInShortLines(t *testing.T) {
	sent := report{Report: referee.Report{Route: strings.Repeat("LRUD", 2000), Stderr: "é\n"}}
	var wire strings.Builder
	if err := send(&wire, message{Report: &sent}); err != nil {
		t.Fatal(err)
	}
	lines := slices.Collect(strings.Lines(wire.String()))
	if last, err := listen(strings.NewReader(strings.Join(lines, "chatter\n0: ")), func() {}); err != nil || !reflect.DeepEqual(last.Report, &sent) {
		t.Errorf("got %+v, %v", last, err)
	}
	if longest := len(lines[len(lines)-2]); longest > 1000 {
		t.Errorf("a line has %d bytes", longest)
	}
	// Without its third part, the message would still be JSON, with another route.
	if last, err := listen(strings.NewReader(strings.Join(slices.Delete(lines, 2, 3), "")), func() {}); err == nil {
		t.Errorf("accepted %+v", last)
	}
}

func TestALabelledMessageMayBeBrokenAnywhere(t *testing.T) {
	const beat, reply = marker + "1}", marker + `1,"report":{"route":"LRUD"}}`
	for i := range len(reply) {
		wire := "0: " + beat + "\n0: " + reply[:i] + "\nsrun: chatter\n0: " + reply[i:] + "\n"
		if last, err := listen(strings.NewReader(wire), func() {}); err != nil || last.Report == nil || last.Report.Route != "LRUD" {
			t.Errorf("%q: got %+v, %v", wire, last, err)
		}
	}
}

func TestOnlySilenceAfterTheFirstBeatLosesAJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, giveUp := context.WithCancel(t.Context())
		heard := watchdog(ctx, giveUp)
		time.Sleep(10 * lostAfter)
		for range 5 {
			heard()
			time.Sleep(lostAfter / 2)
		}
		early := ctx.Err()
		if time.Sleep(lostAfter); early != nil || ctx.Err() == nil {
			t.Errorf("while it was heard: %v; after the silence: %v", early, ctx.Err())
		}
	})
}

func TestTheFilesOfABot(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("HOME", "sub")
	if err := os.Mkdir("sub", 0o777); err != nil {
		t.Fatal(err)
	}
	for name, mode := range map[string]os.FileMode{"bot": 0o777, "my bot": 0o777, "sub/bot": 0o777, "bot.py": 0o666, "script": 0o666, "log": 0o666} {
		if err := os.WriteFile(name, nil, mode); err != nil {
			t.Fatal(err)
		}
	}
	for text, want := range map[string][]string{
		`./bot --log log`:             {"./bot"},
		`'./my bot'`:                  {"./my bot"},
		`./bot|cat >./bot`:            {"./bot"},
		`no-such-python bot.py`:       {"bot.py"},
		`python3.99 -u script log`:    {"script"},
		`no-such-sh -c './bot; exit'`: {"./bot"},
		`cd sub && ./bot`:             {"sub/bot"},
		`~/bot`:                       {"sub/bot"},
		`"$HOME/bot"`:                 {"sub/bot"},
	} {
		command, err := shell.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		// Programs from $PATH differ between machines.
		if got := slices.DeleteFunc(newSource(command, "").files(), filepath.IsAbs); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func FuzzProtocol(f *testing.F) {
	f.Add(`{"lifter_job":1,"argv":["x"],"built_in":{}}`)
	f.Add("Welcome\n0: " + marker + `1,"report":{"route":"A"}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if j, err := parseJob([]byte(text)); err == nil && j.Protocol != protocol {
			t.Errorf("accepted protocol %d", j.Protocol)
		}
		if last, _ := listen(strings.NewReader(text), func() {}); last.Report != nil && !strings.Contains(text, "{") {
			t.Error("took chatter for a report")
		}
	})
}
