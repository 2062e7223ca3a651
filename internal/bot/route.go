package bot

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/lambdalifter/lifter/internal/cli/routetext"
	"github.com/lambdalifter/lifter/sim"
)

// stdinName is the file name that stands for standard input.
const stdinName = "-"

// readRoutes fills in the routes that --prefix and --improve name.
func (c *config) readRoutes(stdin io.Reader, warnings io.Writer) (err error) {
	read := func(path string) (sim.Route, error) {
		return readRoute(path, stdin, func(message string) { fmt.Fprintln(warnings, "bot: warning:", message) })
	}
	if c.routeFile == stdinName && (c.mapFile == "" || c.mapFile == stdinName) {
		return errors.New("the map and the route cannot both come from standard input")
	}
	if c.routeFile != "" {
		if c.options.Improve, err = read(c.routeFile); err != nil {
			return fmt.Errorf("--improve takes a file that holds a route: %w", err)
		}
	}

	// A long prefix does not fit on a command line, so it may be a file. In moves
	// that a person typed, any other character is a mistake.
	var skipped int
	if c.options.Prefix, skipped = sim.ParseRoute(c.prefix); skipped == 0 {
		return nil
	}
	if _, err := os.Stat(c.prefix); err != nil {
		return fmt.Errorf("--prefix %.40q is neither moves nor a file; %s", c.prefix, routetext.Moves)
	}
	c.options.Prefix, err = read(c.prefix)
	return err
}

func readRoute(path string, stdin io.Reader, warn func(message string)) (sim.Route, error) {
	name, r := "stdin", stdin
	if path != stdinName {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer f.Close() //nolint:errcheck // only read
		name, r = path, f
	}
	route, err := routetext.Read(name, r, warn)
	if err == nil && len(route) == 0 {
		warn(name + ": there are no moves in it")
	}
	return route, err
}
