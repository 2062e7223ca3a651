// Package bridgescmd is "puzzle bridges". Package search/bridges does the
// thinking; this one owns flags, files, exit codes and drawings.
package bridgescmd

import "github.com/spf13/cobra"

// Command returns the bridges command with its subcommands.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bridges",
		Short: "Solve, explain, check, generate and play Bridges (Hashiwokakero)",
		Long: `Solve, explain, check, generate and play Bridges (Hashiwokakero).

A PUZZLE is a file, "-" or nothing for standard input, or the puzzle itself.
Its form is recognised by itself:

  text grid   1-8 is an island; . 0 _ or a space is water;
              - = | H " are bridges already drawn
  table       cells separated by spaces, commas or tabs; - 0 . or _ is water
  game ID     of Simon Tatham's collection, such as 3x3m2:2a3e1
  link        to such a game, to puzz.link or to Kanpen; decoded, never fetched
  saved game  of that collection, of pzpr or of Pencilbox

A grid or a table may start with its size, or with "rows cols islands" as a .has
file does. A comment starts with #.

Places are written (row,column), counted from 0 at the top left.`,
	}
	cmd.AddCommand(solveCommand(), hintCommand(), checkCommand(), genCommand(), convertCommand(), playCommand())
	return cmd
}
