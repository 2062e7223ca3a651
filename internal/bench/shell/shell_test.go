package shell

import (
	"slices"
	"testing"
)

func TestCommandArgv(t *testing.T) {
	values := map[string]string{"seed": "7", "style": "a b; {seed}"}
	for text, want := range map[string][]string{
		`./bot --seed={seed} {style} {other}`: {"./bot", "--seed=7", "a b; {seed}", "{other}"},
		`'my bot' "x;y" a\|b 'echo $x'`:       {"my bot", "x;y", "a|b", "echo $x"},
		`./bot {style} | tail -1`:             {"/bin/sh", "-c", `./bot 'a b; {seed}' | tail -1`},
		`SEED={seed} ./bot`:                   {"/bin/sh", "-c", "SEED=7 ./bot"},
		`"$HOME/bot"`:                         {"/bin/sh", "-c", `"$HOME/bot"`},
		`./bot a\ b "c\"d" # note`:            {"./bot", "a b", `c"d`},
		`./bot "a|b" '*'`:                     {"./bot", "a|b", "*"},
		`./bot *.dat`:                         {"/bin/sh", "-c", "./bot *.dat"},
		`exec ./bot`:                          {"/bin/sh", "-c", "exec ./bot"},
		`~/bot`:                               {"/bin/sh", "-c", "~/bot"},
	} {
		command, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := command.Argv(values); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", text, got)
		}
	}
	for _, text := range []string{"", "  ", "bot 'open", "# only", "bot |"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func FuzzJoin(f *testing.F) {
	f.Add("it's $HOME; *")
	f.Fuzz(func(t *testing.T, word string) {
		_, _ = Parse(word)
		line, err := Join("bot", word)
		if err != nil {
			return
		}
		command, err := Parse(line)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := command.Argv(nil); !slices.Equal(got, []string{"bot", word}) {
			t.Errorf("%s gives %q", line, got)
		}
	})
}
