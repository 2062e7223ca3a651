package bench

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/routetext"
	"github.com/lambdalifter/lifter/sim"
)

// readRoute returns the moves that arg spells, or those in the file that it
// names, with that file's name. An argument of nothing but moves is never a file.
func readRoute(cmd *cobra.Command, arg string) (route sim.Route, file string, err error) {
	route, skipped := sim.ParseRoute(arg)
	_, statErr := os.Stat(arg)
	switch {
	case skipped == 0:
		if statErr == nil {
			cli.Warn(cmd, "%q is taken as moves; write ./%[1]s for the file", arg)
		}
		return route, "", nil
	case statErr == nil || arg == cli.Stdin:
		in, err := cli.Open(arg, cmd.InOrStdin())
		if err != nil {
			return nil, "", err
		}
		defer func() { _ = in.Close() }()
		route, err = routetext.Read(cli.InputName(arg), in, warner(cmd))
		return route, cli.InputName(arg), err
	case routetext.LooksLikeName(arg):
		return nil, "", fmt.Errorf("%.200s: %w, and it is not a route: %s", arg, errors.Unwrap(statErr), routetext.Moves)
	}
	return routetext.Parse("the route", arg, warner(cmd)), "", nil
}
