package bench

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
)

// gateFlag is --fail-on. Each word changes the default gate.
type gateFlag struct {
	results.Gate
	words []string
}

func (g *gateFlag) register(cmd *cobra.Command) {
	g.Gate = results.DefaultGate()
	cmd.Flags().Var(g, "fail-on", "also exit 1 on any new `death`, failure or lost-win, or on drop=2%; no-worse, no-missing, no-budget and none loosen the gate")
}

func (g *gateFlag) Type() string { return "findings" }

func (g *gateFlag) String() string { return strings.Join(g.words, ",") }

func (g *gateFlag) Set(list string) error {
	switches := map[string]*bool{"worse": &g.Worse, "missing": &g.Missing, "budget": &g.Budget, "failure": &g.Failure, "death": &g.Death, "lost-win": &g.LostWin}
	for word := range strings.SplitSeq(strings.ToLower(list), ",") {
		word = strings.TrimSpace(word)
		name, off := strings.CutPrefix(strings.TrimSuffix(word, "s"), "no-")
		switch amount, isDrop := strings.CutPrefix(word, "drop="); {
		case switches[name] != nil:
			*switches[name] = !off
		case word == "none":
			g.Gate = results.Gate{}
		case isDrop:
			share, err := parseShare(amount)
			if valid := err == nil && share >= 0 && share <= 1; !valid {
				return errors.New("want a drop from 0% to 100%, written as drop=2% or drop=0.02")
			}
			g.Drop = &share
		default:
			return fmt.Errorf("%q is unknown; the words are worse, missing, budget, failure, death and lost-win, each also with no-, and drop=N%% and none", word)
		}
		g.words = append(g.words, word)
	}
	return nil
}

func gateExit(objections []string) error {
	if len(objections) > 0 {
		return cli.Exit(cli.ExitNo, nil)
	}
	return nil
}
