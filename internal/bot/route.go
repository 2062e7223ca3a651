package bot

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/lambdalifter/lifter/internal/cli/routetext"
	"github.com/lambdalifter/lifter/sim"
)

// parsePrefix reads moves that a person typed, so any other character is a mistake.
func parsePrefix(text string) (sim.Route, error) {
	route, skipped := sim.ParseRoute(text)
	if skipped > 0 {
		return nil, errors.New(routetext.Moves)
	}
	return route, nil
}

// readImproved reads the file of --improve.
func readImproved(path string, warnings io.Writer) (sim.Route, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("--improve takes a file that holds a route: %w", err)
	}
	defer f.Close() //nolint:errcheck // only read
	return routetext.Read(path, f, func(message string) { fmt.Fprintln(warnings, "bot: warning:", message) })
}
