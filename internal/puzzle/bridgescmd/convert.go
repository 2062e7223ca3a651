package bridgescmd

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli/cmdline"
)

func convertCommand() *cobra.Command {
	var as form
	cmd := &cobra.Command{
		Use:     "convert [PUZZLE]",
		Short:   "Write a puzzle in another form, such as a link",
		Example: "  puzzle bridges convert mine.txt --format pzpr",
		Args:    cmdline.Args(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			args, err := orStdin(cmd, args)
			if err != nil {
				return err
			}
			inputs, err := readPuzzles(cmd, args[0])
			if err != nil {
				return err
			}
			if len(inputs) > 1 && !as.oneLine {
				return fmt.Errorf("a file in the form %s holds one puzzle, but was given %d; use id, tatham or pzpr", as.name, len(inputs))
			}
			var text strings.Builder
			for _, in := range inputs {
				if len(in.puzzle.Drawn()) > 0 {
					cmdline.Warn(cmd, "%s: the bridges already drawn are left out", in.name)
				}
				if why := tathamRefusal(in.puzzle); as.tatham && why != "" {
					cmdline.Warn(cmd, "%s: Simon Tatham's program will refuse this puzzle, because %s; --format pzpr has no such limit", in.name, why)
				}
				text.WriteString(as.write(in.puzzle))
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text.String())
			return err
		},
	}
	as.register(cmd)
	return cmd
}
