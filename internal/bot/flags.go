package bot

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/lambdalifter/lifter/internal/bot/cores"
	"github.com/lambdalifter/lifter/internal/cli/routetext"
	"github.com/lambdalifter/lifter/internal/cli/units"
	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/sim"
)

const contestTime = 150 * time.Second

const usage = `Usage: bot [flags] [MAP]

Reads a Lambda Lifting map from MAP or standard input and prints a route. It
answers when the route is proved optimal, when time is up, or on SIGINT or SIGTERM.

  --time 5s        time limit (default 150s; none under --nodes)
  --nodes N        work budget in place of the clock; the route is then repeatable
  --workers N      default: every core that it may use, or 1 under --nodes
  --seed N         default 1
  --memory 1GB     stay under this much memory (default 1GB)
  --strategy LIST  any of greedy,astar,harvest,planner,beam,novelty (default auto: all)
  --weights FILE   heuristic weights, as JSON
  --prefix MOVES   begin with these moves, or a file of them, and print the whole route
  --improve FILE   start from the route in FILE, and never score less
  -v               report improvements and speed on standard error
  --version        print the version
`

// config is what the command line asks for.
type config struct {
	options          search.Options
	limit            time.Duration // 0 is none
	mapFile          string
	weightsFile      string
	prefixFile       string
	routeFile        string
	verbose, version bool
	ranges           bool // only of an Own bot
}

// parseFlags reads the arguments of Lifter's bot, or of own if set. Asked for help, it returns flag.ErrHelp.
func parseFlags(own *Own, args []string) (c config, err error) {
	o := &c.options
	flags := flag.NewFlagSet("bot", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("time", "", func(s string) (err error) { c.limit, err = parseTime(s); return err })
	o.Seed = 1
	flags.Func("nodes", "", func(s string) (err error) { o.Nodes, err = strconv.ParseInt(s, 10, 64); return wholeNumber(err) })
	flags.Func("workers", "", func(s string) (err error) { o.Workers, err = strconv.Atoi(s); return wholeNumber(err) })
	flags.Func("seed", "", func(s string) (err error) { o.Seed, err = strconv.ParseUint(s, 10, 64); return wholeNumber(err) })
	prefix := flags.String("prefix", "", "")
	flags.StringVar(&c.routeFile, "improve", "", "")
	memory := flags.String("memory", "1GB", "")
	strategy := flags.String("strategy", string(search.Auto), "")
	flags.StringVar(&c.weightsFile, "weights", "", "")
	flags.BoolVar(&c.verbose, "v", false, "")
	flags.BoolVar(&c.version, "version", false, "")
	if own != nil {
		if err := own.addFlags(flags, &c); err != nil {
			return c, err
		}
	}

	// The flag package stops at the first file name; flags may also follow it.
	var files []string
	for {
		if err := flags.Parse(args); err != nil {
			return c, fmt.Errorf("%w (see --help)", err)
		}
		if flags.NArg() == 0 {
			break
		}
		files, args = append(files, flags.Arg(0)), flags.Args()[1:]
	}
	if err := refuseUnheeded(flags); own != nil && err != nil {
		return c, err
	}
	if len(files) > 1 {
		return c, fmt.Errorf("give one map, not %d", len(files))
	}
	c.mapFile = cmp.Or(strings.Join(files, ""), stdinName)
	if c.limit == 0 && o.Nodes == 0 {
		c.limit = contestTime
	}
	if o.Workers == 0 && o.Nodes == 0 {
		o.Workers = cores.Granted()
	}
	o.Strategy = search.Strategy(strings.ToLower(*strategy))
	if o.Memory, err = units.ParseSize(*memory); err != nil {
		return c, fmt.Errorf("--memory: %w", err)
	}
	if c.routeFile == stdinName && c.mapFile == stdinName {
		return c, errors.New("the map and the route cannot both come from standard input")
	}
	if o.Weights, err = builtInWeights(); err != nil {
		return c, err
	}
	return c, c.setPrefix(*prefix)
}

// setPrefix takes moves, or the name of a file of them, since a long prefix does not
// fit on a command line. In moves that a person typed, any other character is a mistake.
func (c *config) setPrefix(text string) error {
	moves, skipped := sim.ParseRoute(text)
	if skipped == 0 {
		c.options.Prefix = moves
		return nil
	}
	if _, err := os.Stat(text); err != nil {
		return fmt.Errorf("--prefix %.40q is neither moves nor a file; %s", text, routetext.Moves)
	}
	c.prefixFile = text
	return nil
}

func wholeNumber(err error) error {
	if err != nil {
		return errors.New("give a whole number in decimal digits")
	}
	return nil
}

// parseTime reads a positive duration. A bare number is seconds.
func parseTime(s string) (time.Duration, error) {
	d, err := units.ParseDuration(s)
	if err != nil || d == 0 {
		return 0, errors.New("give a positive time, such as 5s or 500ms")
	}
	return d, nil
}
