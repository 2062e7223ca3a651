package bridgescmd

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/search/bridges"
)

// A format is the value of a --format flag.
type format struct{ bridges.Form }

func formatNames() string {
	var names []string
	for _, form := range bridges.Forms() {
		names = append(names, string(form))
	}
	return strings.Join(names, ", ")
}

func (f *format) register(cmd *cobra.Command) {
	f.Form = bridges.Grid
	cmd.Flags().Var(f, "format", "the `FORM` in which to write the puzzle: "+formatNames())
}

func (f *format) String() string { return string(f.Form) }

func (f *format) Type() string { return "form" }

func (f *format) Set(text string) error {
	form := bridges.Form(strings.ToLower(strings.TrimSpace(text)))
	if !slices.Contains(bridges.Forms(), form) {
		return fmt.Errorf("the forms are %s", formatNames())
	}
	f.Form = form
	return nil
}

func convertCommand() *cobra.Command {
	var as format
	cmd := &cobra.Command{
		Use:     "convert [PUZZLE]",
		Short:   "Write a puzzle in another form, such as a link",
		Example: "  puzzle bridges convert mine.txt --format pzpr",
		Args:    cli.Args(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			args, err := orStdin(cmd, args)
			if err != nil {
				return err
			}
			inputs, err := readPuzzles(cmd, args[0])
			if err != nil {
				return err
			}
			var text strings.Builder
			for _, in := range inputs {
				written := in.puzzle.Text(as.Form)
				if len(inputs) > 1 && !bridges.IsCode(written) {
					return fmt.Errorf("a file in the form %s holds one puzzle, but was given %d; use id, tatham or pzpr", as.Form, len(inputs))
				}
				if len(in.puzzle.Drawn()) > 0 {
					cli.Warn(cmd, "%s: the bridges already drawn are left out", in.name)
				}
				text.WriteString(written)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text.String())
			return err
		},
	}
	as.register(cmd)
	return cmd
}
