package puzzle

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/search/rps"
)

// human is the opponent who is a person at the terminal.
const human = "human"

type matchOptions struct {
	*rpsOptions
	throws, matches int
	seed            uint64
}

func matchCommand(shared *rpsOptions) *cobra.Command {
	options := matchOptions{rpsOptions: shared}
	cmd := &cobra.Command{
		Use:   "match [OPPONENT...]",
		Short: "Play repeated games against simple opponents or a person",
		Long: `Play repeated games against simple opponents or a person.

The opponents, by default all of them:
  ` + strings.Join(rps.Opponents(), ", ") + `
To play it yourself, give "human".`,
		Example:   "  puzzle rps match beat-last --matches 100\n  puzzle rps match human",
		ValidArgs: append(rps.Opponents(), human),
		Args:      cobra.ArbitraryArgs,
		RunE:      options.run,
	}
	cmd.Flags().IntVar(&options.throws, "throws", 1000, "throws in a match")
	cmd.Flags().IntVar(&options.matches, "matches", 10, "matches against each simple opponent")
	cmd.Flags().Uint64Var(&options.seed, "seed", 1, "random seed; against a person, a fresh one unless given")
	return cmd
}

func (o *matchOptions) run(cmd *cobra.Command, names []string) error {
	person := slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, human) })
	switch {
	case o.throws < 1 || o.matches < 1:
		return errors.New("--throws and --matches must be at least 1")
	case person && (len(names) > 1 || cmd.Flags().Changed("matches")):
		return errors.New("a person plays one match, with no other opponent")
	case person && o.rules == cli.Stdin:
		return errors.New("standard input cannot give both the rules and your moves")
	}
	rules, err := o.load(cmd)
	if err != nil {
		return err
	}
	if person {
		if !cmd.Flags().Changed("seed") {
			o.seed = rand.Uint64()
		}
		return o.playPerson(cmd, rules)
	}
	if len(names) == 0 {
		names = rps.Opponents()
	}
	return o.playOpponents(cmd, rules, names)
}

// A matchReport has the predictor's means over the matches against one opponent.
type matchReport struct {
	Opponent string  `json:"opponent"`
	Matches  int     `json:"matches"`
	Throws   int     `json:"throws"`
	Wins     float64 `json:"wins"`
	Losses   float64 `json:"losses"`
	Draws    float64 `json:"draws"`
	Net      float64 `json:"net"`
	Payoff   float64 `json:"payoff"`
}

func newMatchReport(opponent string, matches int, total rps.Tally) matchReport {
	mean := func(sum int) float64 { return float64(sum) / float64(matches) }
	return matchReport{
		Opponent: strings.ToLower(opponent),
		Matches:  matches,
		Throws:   (total.Wins + total.Losses + total.Draws) / matches,
		Wins:     mean(total.Wins),
		Losses:   mean(total.Losses),
		Draws:    mean(total.Draws),
		Net:      mean(total.Wins - total.Losses),
		Payoff:   total.Payoff / float64(matches),
	}
}

func (o *matchOptions) playOpponents(cmd *cobra.Command, rules *rps.Rules, names []string) error {
	for _, name := range names {
		if _, err := rps.NewOpponent(name, rules, 0); err != nil {
			return fmt.Errorf("%w, %s", err, human)
		}
	}
	bar := progressbar.NewOptions(len(names)*o.matches,
		progressbar.OptionSetWriter(cmd.ErrOrStderr()),
		progressbar.OptionSetVisibility(cli.IsTerminal(cmd.ErrOrStderr())),
		progressbar.OptionClearOnFinish())
	var reports []matchReport
	for _, name := range names {
		var total rps.Tally
		for match := range uint64(o.matches) {
			if err := o.playMatch(rules, name, o.seed+match, &total); err != nil {
				return err
			}
			_ = bar.Add(1) // a bar that cannot be drawn spoils no result
		}
		reports = append(reports, newMatchReport(name, o.matches, total))
	}

	out := newOutput(cmd)
	if o.json {
		for _, report := range reports {
			out.json(report)
		}
		return out.Flush()
	}
	out.printf("The predictor's mean over %s of %s:\n", count(o.matches, "match"), count(o.throws, "throw"))
	table := cli.NewTable("opponent", "wins", "losses", "draws", "net", "payoff")
	mean := func(x float64) string { return fmt.Sprintf("%.1f", x) }
	for _, r := range reports {
		table.Add(r.Opponent, mean(r.Wins), mean(r.Losses), mean(r.Draws), mean(r.Net), mean(r.Payoff))
	}
	table.WriteText(out)
	return out.Flush()
}

// playMatch adds one match between fresh players to total.
func (o *matchOptions) playMatch(rules *rps.Rules, name string, seed uint64, total *rps.Tally) error {
	predictor, err := rps.NewPredictor(rules, seed)
	if err != nil {
		return err
	}
	opponent, err := rps.NewOpponent(name, rules, seed)
	if err != nil {
		return err
	}
	tally := rules.Match(predictor, opponent, o.throws)
	total.Wins += tally.Wins
	total.Losses += tally.Losses
	total.Draws += tally.Draws
	total.Payoff += tally.Payoff
	return nil
}
