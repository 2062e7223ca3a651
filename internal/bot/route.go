package bot

import (
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lambdalifter/lifter/sim"
)

// maxRouteBytes is the size limit of a route file: the most steps that a game has, with room for line breaks.
const maxRouteBytes = 64 << 20

// parsePrefix reads moves that a person typed, so any other character is a mistake.
func parsePrefix(text string) (sim.Route, error) {
	route, skipped := sim.ParseRoute(text)
	if skipped > 0 {
		return nil, errors.New("the moves are the capitals L, R, U, D, W, S and A")
	}
	return route, nil
}

// readRoute reads what some bot printed, and warns of the characters that the rules skip.
func readRoute(path string, warnings io.Writer) (sim.Route, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("--improve takes a file that holds a route: %w", err)
	}
	defer f.Close() //nolint:errcheck // only read
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop)), maxRouteBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(text) > maxRouteBytes {
		return nil, fmt.Errorf("%s:1: a route file is at most 64 MiB", path)
	}
	route, skipped := sim.ParseRoute(string(text))
	if skipped > 0 {
		fmt.Fprintf(warnings, "bot: warning: %s: skipped %d of its characters; the moves are the capitals L, R, U, D, W, S and A\n", path, skipped)
	}
	return route, nil
}
