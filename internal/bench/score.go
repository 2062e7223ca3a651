package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/sim"
	"github.com/lambdalifter/lifter/sim/pattern"
)

// maxRouteText holds the longest route on the largest map, a letter a line.
const maxRouteText = 64 << 20

var routePath = regexp.MustCompile(`^\.{0,2}/\S|^\S+\.(txt|route|out)$`)

// endedGame is what both engines tell about a played route.
type endedGame interface {
	Score() int
	Outcome() sim.Outcome
	Steps() int
	Collected() int
	Board() string
}

var engines = map[string]func(*sim.Map, sim.Route) endedGame{
	"fast":    func(m *sim.Map, route sim.Route) endedGame { return sim.Play(m, route) },
	"pattern": func(m *sim.Map, route sim.Route) endedGame { return pattern.Play(m, route) },
}

func scoreCommand() *cobra.Command {
	var engine string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "score MAP ROUTE",
		Short: "Play a route on a map, and show the outcome and final board",
		Long: `Play a route on a map, and show the outcome and final board.

MAP is a file or the name of a map in a set. ROUTE is the letters themselves, a
file that holds them, or - for standard input.`,
		Example: "  bench score mine.map DLLRRA\n  bot < mine.map | bench score mine.map -",
		Args:    cli.Args(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			play := engines[strings.ToLower(engine)]
			if play == nil {
				return fmt.Errorf("unknown engine %q; the engines are fast and pattern", engine)
			}
			m, err := scoredMap(cmd, args[0], args[1])
			if err != nil {
				return err
			}
			route, err := readRoute(cmd, args[1])
			if err != nil {
				return err
			}
			game := play(m.Mine, route)
			if asJSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(struct {
					Score   int    `json:"score"`
					Outcome string `json:"outcome"`
					Moves   int    `json:"moves"`
					Lambdas int    `json:"lambdas"`
				}{game.Score(), game.Outcome().String(), game.Steps(), game.Collected()})
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: score %d, %s, %d of %s\n%s",
				game.Outcome(), game.Score(), count(game.Steps(), "move"), game.Collected(), count(m.Mine.Lambdas(), "lambda"), game.Board())
			return err
		},
	}
	cmd.Flags().StringVar(&engine, "engine", "fast", "fast, or pattern for the plain engine that checks it")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print score, outcome, moves and lambdas as JSON")
	return cmd
}

func scoredMap(cmd *cobra.Command, arg, routeArg string) (*mapset.Map, error) {
	switch {
	case arg != cli.Stdin:
		return mapset.One(arg, warner(cmd))
	case routeArg == cli.Stdin:
		return nil, errors.New("the map and the route cannot both come from standard input")
	}
	return mapset.Read("stdin", "stdin", cmd.InOrStdin(), warner(cmd))
}

// readRoute takes arg as a file if it is not just commands and one exists, or if
// it looks like a path: a mistyped file name would otherwise score as a route.
func readRoute(cmd *cobra.Command, arg string) (sim.Route, error) {
	route, skipped := sim.ParseRoute(arg)
	info, err := os.Stat(arg)
	if arg == cli.Stdin || skipped > 0 && (err == nil && !info.IsDir() || routePath.MatchString(arg)) {
		text, err := cli.ReadText(arg, cmd.InOrStdin(), maxRouteText)
		if err != nil {
			return nil, err
		}
		route, skipped = sim.ParseRoute(text)
	}
	if skipped > 0 {
		cli.Warn(cmd, "skipped %s of the route; the commands are L, R, U, D, W, S and A, in capitals", count(skipped, "character"))
	}
	return route, nil
}
