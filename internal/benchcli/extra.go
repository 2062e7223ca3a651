package benchcli

import (
	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/replaycli"
	"github.com/lambdalifter/lifter/internal/reportcli"
	"github.com/lambdalifter/lifter/internal/tunecli"
)

// extraCommands returns the subcommands of bench that have packages of their own.
func extraCommands() []*cobra.Command {
	return []*cobra.Command{replaycli.Command(), reportcli.Command(), tunecli.Command()}
}
