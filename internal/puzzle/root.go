// Package puzzle is the puzzle command: one subcommand for each puzzle
// module under search. The modules parse and solve; this package owns flags,
// files, exit codes and the way that answers are shown.
package puzzle

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/puzzle/bridgescmd"
)

// Main runs the puzzle command and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:   "puzzle",
		Short: "Solve small puzzles by search",
		Long: `Solve small puzzles by search.

The exit code is 0 for an answer, 1 when there is no solution and 2 for bad input.`,
	}
	root.AddCommand(waffleCommand(), bingoCommand(), rpsCommand(), bridgescmd.Command())
	return cmdline.Run(context.Background(), root, args, stdin, stdout, stderr)
}
