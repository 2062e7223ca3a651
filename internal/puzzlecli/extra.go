package puzzlecli

import "github.com/spf13/cobra"

// extraCommands returns further subcommands of puzzle.
func extraCommands() []*cobra.Command {
	return []*cobra.Command{}
}
