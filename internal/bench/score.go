package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/sim"
	"github.com/lambdalifter/lifter/sim/pattern"
)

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
			route, _, err := readRoute(cmd, args[1])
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
	if arg == cli.Stdin && routeArg == cli.Stdin {
		return nil, errors.New("the map and the route cannot both come from standard input")
	}
	return readMap(cmd, arg)
}
