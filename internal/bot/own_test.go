package bot

import (
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/sim"
)

func TestAnOwnBot(t *testing.T) {
	for args, want := range map[string]string{
		"--nodes 500 --pull=7 --risk 0.25": "RRR\n", "--ranges": "--risk {risk}'\npull 0 50 10\nrisk 0.0 1.0 0.5\n",
		"--help":    "  --risk N         from 0.0 to 1.0 (default 0.5)\n",
		"--pull 51": "from 0 to 50", "--pull 1.5": "whole number", "--risk NaN": "from 0 to 1",
		"--weights w.json": "would ignore --weights", "--strategy beam": "would ignore --strategy",
	} {
		pull, risk := 10, 0.5
		own := Own{Program: "./mine", Params: []Param{NewParam("pull", &pull, 0, 50), NewParam("risk", &risk, 0, 1)}}
		own.NewEvaluator = func(*sim.Map) func(*sim.Game) int {
			if pull != 7 || risk != 0.25 {
				t.Errorf("%s: it plays with %d and %v", args, pull, risk)
			}
			return (*sim.Game).Score
		}
		var out strings.Builder
		code := own.Main(strings.Fields(args), strings.NewReader(`R\\L`), &out, &out)
		if !strings.Contains(out.String(), want) || (code == 0) != strings.HasSuffix(want, "\n") || strings.Contains(out.String(), "  --weights") {
			t.Errorf("%s: exit %d with %q", args, code, out.String())
		}
	}
}

func TestAnOwnBotRefusesBadParameters(t *testing.T) {
	for name, value := range map[string]int{"seed": 1, "help": 1, "two words": 1, "": 1, "pull": 10} {
		own := Own{Params: []Param{NewParam(name, &value, 0, 9)}, NewEvaluator: func(*sim.Map) func(*sim.Game) int { return nil }}
		var out strings.Builder
		if code := own.Main(nil, strings.NewReader(`R\\L`), &out, &out); code != exitRefused || !strings.Contains(out.String(), "the parameter") {
			t.Errorf("%q: exit %d with %q", name, code, out.String())
		}
	}
}
