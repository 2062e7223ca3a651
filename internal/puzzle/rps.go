package puzzle

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/search/rps"
)

const maxRulesFile = 1 << 20

// rpsOptions are the flags that every rps command has.
type rpsOptions struct {
	rules string
	json  bool
}

func rpsCommand() *cobra.Command {
	var options rpsOptions
	cmd := &cobra.Command{
		Use:   "rps",
		Short: "Judge, solve and play Rock-Paper-Scissors and its variants",
		Long: `Judge, solve and play Rock-Paper-Scissors and its variants.

A rules file has lines such as "rock beats scissors, lizard". A number after a
beaten move is the payoff, by default 1.`,
	}
	cmd.PersistentFlags().StringVar(&options.rules, "rules", "classic", "the rules: classic, rpsls or a `FILE`")
	cmd.PersistentFlags().BoolVar(&options.json, "json", false, "print JSON")
	cmd.AddCommand(
		&cobra.Command{
			Use:     "judge MOVE1 MOVE2",
			Short:   "Say who wins one throw",
			Example: "  puzzle rps judge scissors paper",
			Args:    cmdline.Args(2, 2),
			RunE:    options.judge,
		},
		&cobra.Command{
			Use:   "solve",
			Short: "Give the mixed strategy that cannot be exploited",
			Args:  cmdline.Args(0, 0),
			RunE:  options.solve,
		},
		matchCommand(&options),
	)
	return cmd
}

func (o *rpsOptions) load(cmd *cobra.Command) (*rps.Rules, error) {
	if rules, ok := rps.BuiltIn(o.rules); ok {
		return rules, nil
	}
	text, err := cli.ReadText(o.rules, cmd.InOrStdin(), maxRulesFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; the built-in rules are classic and rpsls", err)
	}
	if err != nil {
		return nil, err
	}
	rules, warnings, err := rps.ParseRules(cli.InputName(o.rules), text)
	for _, warning := range warnings {
		cmdline.Warn(cmd, "%s", warning)
	}
	return rules, err
}

func (o *rpsOptions) judge(cmd *cobra.Command, args []string) error {
	rules, err := o.load(cmd)
	if err != nil {
		return err
	}
	var moves [2]rps.Move
	for i, name := range args {
		if moves[i], err = rules.Move(name); err != nil {
			return err
		}
	}
	verdict := struct {
		Result string  `json:"result"`
		Winner int     `json:"winner"`
		Payoff float64 `json:"payoff"`
	}{"Draw!", 0, rules.Payoff(moves[0], moves[1])}
	if verdict.Payoff > 0 {
		verdict.Result, verdict.Winner = "Player 1 won!", 1
	} else if verdict.Payoff < 0 {
		verdict.Result, verdict.Winner = "Player 2 won!", 2
	}
	out := newOutput(cmd)
	if o.json {
		out.json(verdict)
	} else {
		out.printf("%s\n", verdict.Result)
	}
	return out.Flush()
}

func (o *rpsOptions) solve(cmd *cobra.Command, _ []string) error {
	rules, err := o.load(cmd)
	if err != nil {
		return err
	}
	mix, err := rules.Equilibrium()
	if err != nil {
		return err
	}
	out := newOutput(cmd)
	if o.json {
		strategy := map[string]float64{}
		for move, name := range rules.Moves() {
			strategy[name] = mix[move]
		}
		out.json(map[string]any{"strategy": strategy})
		return out.Flush()
	}
	table := cli.NewTable("", "")
	for move, name := range rules.Moves() {
		if mix[move] == 0 {
			table.Add(name, "  never")
		} else {
			table.Add(name, fmt.Sprintf("%6.2f%%", 100*mix[move]))
		}
	}
	table.WriteText(out)
	return out.Flush()
}
