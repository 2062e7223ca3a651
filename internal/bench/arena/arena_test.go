package arena

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/bot"
)

// Whole cases are tested through the bench command, in package bench.

func TestCommandArgv(t *testing.T) {
	values := map[string]string{"seed": "7", "style": "a b; {seed}"}
	for text, want := range map[string][]string{
		`./bot --seed={seed} {style} {other}`: {"./bot", "--seed=7", "a b; {seed}", "{other}"},
		`'my bot' "x;y" a\|b 'echo $x'`:       {"my bot", "x;y", "a|b", "echo $x"},
		`./bot {style} | tail -1`:             {"/bin/sh", "-c", `./bot 'a b; {seed}' | tail -1`},
		`SEED={seed} ./bot`:                   {"/bin/sh", "-c", "SEED=7 ./bot"},
		`"$HOME/bot"`:                         {"/bin/sh", "-c", `"$HOME/bot"`},
		`~/bot`:                               {"/bin/sh", "-c", "~/bot"},
	} {
		command, err := ParseCommand(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := command.Argv(values); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", text, got)
		}
	}
	for _, text := range []string{"", "  ", "bot 'open"} {
		if _, err := ParseCommand(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestCoresAreNotOversubscribed(t *testing.T) {
	for _, c := range []struct {
		flags         Flags
		jobs, workers int
	}{
		{Flags{}, 1, 8},
		{Flags{Nodes: 5}, 8, 1},
		{Flags{Workers: 3}, 2, 3},
		{Flags{Jobs: 4}, 4, 2},
		{Flags{Bot: "x", Nodes: 5}, 1, 8},
		{Flags{Bot: "x", Workers: 1}, 8, 1},
		{Flags{Launcher: "x", Jobs: 200}, 200, 0},
		{Flags{Launcher: "x", Nodes: 5}, 1, 1},
	} {
		if jobs, workers := c.flags.share(8); jobs != c.jobs || workers != c.workers {
			t.Errorf("%+v: %d jobs of %d workers", c.flags, jobs, workers)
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

func FuzzProtocol(f *testing.F) {
	f.Add(`{"lifter_job":1,"argv":["x"],"built_in":{}}`)
	f.Add("Welcome\n0: " + marker + `1,"report":{"route":"A"}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if j, err := parseJob([]byte(text)); err == nil && j.Protocol != protocol {
			t.Errorf("accepted protocol %d", j.Protocol)
		}
		if last, _ := listen(strings.NewReader(text), func() {}); last.Report != nil && !strings.Contains(text, marker) {
			t.Error("took chatter for a report")
		}
	})
}
