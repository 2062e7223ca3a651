package puzzlecli

import (
	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bridgescli"
)

// extraCommands returns the subcommands of puzzle that have packages of their own.
func extraCommands() []*cobra.Command {
	return []*cobra.Command{bridgescli.Command()}
}
