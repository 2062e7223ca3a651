package benchcli

import "github.com/spf13/cobra"

// extraCommands returns the subcommands of bench that have packages of their own.
func extraCommands() []*cobra.Command {
	return []*cobra.Command{}
}
