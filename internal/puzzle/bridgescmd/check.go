package bridgescmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/search/bridges"
)

func checkCommand() *cobra.Command {
	var bridgesFile string
	cmd := &cobra.Command{
		Use:   "check [PUZZLE]",
		Short: "Name the rule that a proposed solution breaks",
		Long: `Name the rule that a proposed solution breaks (exit 1), or say that it is valid.

The solution is the bridges drawn in a text grid, and those given by --bridges.`,
		Example: "  puzzle bridges check drawing.txt\n  puzzle bridges check puzzle.has --bridges solution.json",
		Args:    cmdline.Args(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			game, err := readGame(cmd, args, bridgesFile)
			if err != nil {
				return err
			}
			p, err := game.drawn()
			if err != nil {
				return err
			}
			if broken := bridges.Check(p); broken != nil {
				if _, err := fmt.Fprintln(cmd.OutOrStdout(), "not a solution:", broken); err != nil {
					return err
				}
				return cli.Exit(cli.ExitNo, nil)
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), "valid solution")
			return err
		},
	}
	cmd.Flags().StringVar(&bridgesFile, "bridges", "", bridgesUsage)
	return cmd
}
