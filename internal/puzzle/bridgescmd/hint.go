package bridgescmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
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
		Args: cmdline.Args(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			game, err := readGame(cmd, args, bridgesFile)
			if err != nil {
				return err
			}
			line, err := within(cmd.Context(), limit, game.input, game.hint)
			if err != nil {
				return err
			}
			return line.print(cmd, asJSON)
		},
	}
	cmd.Flags().StringVar(&bridgesFile, "bridges", "", bridgesUsage)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the hint as JSON, which --bridges reads to go on")
	cmd.Flags().Var(&limit, "timeout", "give up after this long, such as 10s (default no limit)")
	return cmd
}

// unsolvable is the kind that hint --json gives a puzzle with no solution.
const unsolvable bridges.Kind = "unsolvable"

func (g game) hint(ctx context.Context) (hintLine, error) {
	p, err := g.drawn()
	if err != nil {
		return hintLine{}, err
	}
	step, err := bridges.Hint(ctx, p)
	if errors.Is(err, bridges.ErrNoSolution) {
		step, err = bridges.Step{Kind: unsolvable, Text: "The puzzle has no solution."}, nil
	}
	switch step.Kind {
	case bridges.Common, bridges.Isolation, bridges.Refutation:
		p = p.With(step.Bridge)
	}
	return hintLine{step, p.Drawn()}, err
}

func (h hintLine) print(cmd *cobra.Command, asJSON bool) (err error) {
	if asJSON {
		err = writeJSON(cmd.OutOrStdout(), h)
	} else {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), h.Text)
	}
	if err == nil && (h.Kind == bridges.Mistake || h.Kind == unsolvable) {
		return cli.Exit(cli.ExitNo, nil)
	}
	return err
}
