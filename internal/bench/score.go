package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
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

// engine plays a whole route.
type engine func(*sim.Map, sim.Route) endedGame

var engines = map[string]engine{
	"fast":    func(m *sim.Map, route sim.Route) endedGame { return sim.Play(m, route) },
	"pattern": func(m *sim.Map, route sim.Route) endedGame { return pattern.Play(m, route) },
}

// scoring is the flags of one "bench score".
type scoring struct {
	routeSource
	engine string
	asJSON bool
}

func scoreCommand() *cobra.Command {
	var s scoring
	cmd := &cobra.Command{
		Use:   "score MAP ROUTE | score [MAP] --run NAME",
		Short: "Play a route on a map, and show the outcome and final board",
		Long: `Play a route on a map, and show the outcome and final board.

MAP is a file or the name of a map in a set. ROUTE is the letters themselves, a
file that holds them, or - for standard input.

With --run, the route is a stored case's. With no MAP, every case of the run is
played again. The exit code is then 1 if a route does not give its stored score.`,
		Example: "  bench score mine.map DLLRRA\n  bot < mine.map | bench score mine.map -\n  bench score dive --run last\n  bench score --run last",
		Args:    cmdline.Args(0, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			play := engines[strings.ToLower(s.engine)]
			switch {
			case play == nil:
				return fmt.Errorf("unknown engine %q; the engines are fast and pattern", s.engine)
			case s.run != "" && len(args) < 2:
				return s.scoreStored(cmd, play, strings.Join(args, ""))
			case len(args) == 1:
				return fmt.Errorf("missing argument; usage: %s", cmd.UseLine())
			}
			m, route, err := s.load(cmd, args)
			if err != nil {
				return err
			}
			return s.show(cmd.OutOrStdout(), m, play(m.Mine, route))
		},
	}
	s.register(cmd)
	cmd.Flags().StringVar(&s.engine, "engine", "fast", "fast, or pattern for the plain engine that checks it")
	cmd.Flags().BoolVar(&s.asJSON, "json", false, "print score, outcome, moves and lambdas as JSON")
	return cmd
}

// gameScore is the form of "bench score --json".
type gameScore struct {
	Score   int    `json:"score"`
	Outcome string `json:"outcome"`
	Moves   int    `json:"moves"`
	Lambdas int    `json:"lambdas"`
}

func scoreOf(game endedGame) gameScore {
	return gameScore{game.Score(), game.Outcome().String(), game.Steps(), game.Collected()}
}

func (s *scoring) show(w io.Writer, m *mapset.Map, game endedGame) error {
	if s.asJSON {
		return json.NewEncoder(w).Encode(scoreOf(game))
	}
	_, err := fmt.Fprintf(w, "%s: score %d, %s, %d of %s\n%s",
		game.Outcome(), game.Score(), show.Count(game.Steps(), "move"), game.Collected(), show.Count(m.Mine.Lambdas(), "lambda"), game.Board())
	return err
}

func scoredMap(cmd *cobra.Command, arg, routeArg string) (*mapset.Map, error) {
	if arg == cli.Stdin && routeArg == cli.Stdin {
		return nil, errors.New("the map and the route cannot both come from standard input")
	}
	return readMap(cmd, arg)
}
