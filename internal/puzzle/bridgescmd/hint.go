package bridgescmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/units"
	"github.com/lambdalifter/lifter/search/bridges"
)

const bridgesUsage = "bridges already drawn, in a `FILE` of the form that solve --json prints"

// A hintLine is what hint --json prints. It can be given back as --bridges.
type hintLine struct {
	bridges.Step
	Bridges []bridges.Bridge `json:"bridges"` // after the move, if it is forced
}

func hintCommand() *cobra.Command {
	var (
		bridgesFile string
		asJSON      bool
		limit       units.Duration
	)
	cmd := &cobra.Command{
		Use:   "hint [PUZZLE]",
		Short: "Give one move that every solution needs, with its reason",
		Long: `Give one move that every solution needs, with its reason, the easiest kind first.

If no move is forced, it says that a free choice remains. It exits with 1 if it
points out a wrong bridge, or if the puzzle has no solution. Places are written
(row,column), counted from 0.`,
		Args: cli.Args(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			game, err := readGame(cmd, args, bridgesFile)
			if err != nil {
				return err
			}
			step, err := within(cmd.Context(), limit, game, func(ctx context.Context) (bridges.Step, error) {
				return bridges.Hint(ctx, game.puzzle)
			})
			if errors.Is(err, bridges.ErrNoSolution) {
				step = bridges.Step{Kind: unsolvable, Text: "The puzzle has no solution."}
			} else if err != nil {
				return fmt.Errorf("%s: %w", game.name, err)
			}
			return printHint(cmd, game.puzzle, step, asJSON)
		},
	}
	cmd.Flags().StringVar(&bridgesFile, "bridges", "", bridgesUsage)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the hint as JSON, which --bridges reads to go on")
	cmd.Flags().Var(&limit, "timeout", "give up after this long, such as 10s (default no limit)")
	return cmd
}

// unsolvable is the kind that hint --json gives a puzzle with no solution.
const unsolvable bridges.Kind = "unsolvable"

func printHint(cmd *cobra.Command, p *bridges.Puzzle, step bridges.Step, asJSON bool) (err error) {
	switch step.Kind {
	case bridges.Common, bridges.Isolation, bridges.Refutation:
		p = p.With(step.Bridge)
	}
	if asJSON {
		err = writeJSON(cmd.OutOrStdout(), hintLine{step, p.Drawn()})
	} else {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), step.Text)
	}
	if err == nil && (step.Kind == bridges.Mistake || step.Kind == unsolvable) {
		return cli.Exit(cli.ExitNo, nil)
	}
	return err
}
