// Package bridgescmd is "puzzle bridges". Package search/bridges does the
// thinking; this one owns flags, files, exit codes and drawings.
package bridgescmd

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli/units"
)

// Command returns the bridges command with its subcommands.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bridges",
		Short: "Solve, explain, check, generate and play Bridges (Hashiwokakero)",
		Long: `Solve, explain, check, generate and play Bridges (Hashiwokakero).

A PUZZLE is a file, "-" or nothing for standard input, or the puzzle itself.
Its format is recognised by itself:

  text grid   1-8 is an island; '.', '0' or a space is water;
              - = | H " are bridges already drawn
  .has        a line "rows cols islands", then rows of numbers, 0 for water
  game ID     of Simon Tatham's collection, such as 3x3m2:2a3e1

Places are written (row,column), counted from 0 at the top left.`,
	}
	cmd.AddCommand(solveCommand(), hintCommand(), checkCommand(), genCommand(), playCommand())
	return cmd
}

// A timeout is the value of a --timeout flag. Zero means no limit.
type timeout struct{ units.Duration }

// start returns a context that ends when the time is up.
func (t *timeout) start(ctx context.Context) (context.Context, context.CancelFunc) {
	if t.Duration == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Duration(t.Duration))
}

// explain words the error of a context from start, and leaves others alone.
func (t *timeout) explain(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("no answer within %v; raise --timeout", t)
	}
	return err
}
