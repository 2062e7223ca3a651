package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/results"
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

// replayedCase is also an element of "bench score --run NAME --json".
type replayedCase struct {
	results.Key
	gameScore
	Stored int `json:"stored"`
	// Agrees is also true where the bot failed, and 0 was rightly stored.
	Agrees bool `json:"agrees"`
}

func replayCase(play engine, m *mapset.Map, c results.Case) (replayedCase, endedGame) {
	route, _ := sim.ParseRoute(c.Route)
	game := play(m.Mine, route)
	due := game.Score()
	if c.Outcome.Failed() {
		due = 0
	}
	return replayedCase{c.Key, scoreOf(game), c.Score, c.Score == due}, game
}

// scoreStored shows the one case that the arguments name, or else checks them all.
func (s *scoring) scoreStored(cmd *cobra.Command, play engine, mapArg string) error {
	run, err := runs.Find(s.store, s.run)
	if err != nil {
		return err
	}
	if mapArg == "" && !cmd.Flags().Changed("seed") && (len(run.Cases) != 1 || len(run.Maps) != 1) {
		return s.checkRun(cmd, play, run)
	}
	m, c, err := s.caseIn(cmd, run, mapArg)
	if err != nil {
		return err
	}
	replayed, game := replayCase(play, m, c)
	if err := s.show(cmd.OutOrStdout(), m, game); err != nil || replayed.Agrees {
		return err
	}
	return cli.Exit(cli.ExitNo, fmt.Errorf("the stored score is %d, so run %q is damaged", c.Score, run.Name))
}

func (s *scoring) checkRun(cmd *cobra.Command, play engine, run *results.Run) (err error) {
	bar := progress.Count(cmd.ErrOrStderr(), cmdline.Warner(cmd), "replaying", len(run.Cases))
	all, wrong := []replayedCase{}, 0
	var m *mapset.Map
	for _, c := range run.Cases { // those of one map are together
		if m == nil || m.Hash != c.Hash {
			if m, err = mapset.Find(s.store, results.Map{Name: c.Map, Hash: c.Hash}); err != nil {
				break
			}
		}
		replayed, _ := replayCase(play, m, c)
		if all = append(all, replayed); !replayed.Agrees {
			wrong++
		}
		bar.Step()
	}
	bar.Clear()
	switch {
	case err != nil:
	case s.asJSON:
		err = show.JSON(cmd.OutOrStdout(), all)
	default:
		writeReplayed(cmd.OutOrStdout(), all, wrong)
	}
	if err == nil && wrong > 0 {
		return cli.Exit(cli.ExitNo, nil)
	}
	return err
}

func writeReplayed(w io.Writer, all []replayedCase, wrong int) {
	t := cli.NewTable("map", ">seed", ">stored", ">replayed", "outcome")
	for _, c := range all {
		t.Add(c.Map, strconv.Itoa(c.Seed), show.Number(c.Stored), show.Number(c.Score), c.Outcome)
	}
	t.WriteText(w)
	verdict := "every score is as stored"
	if wrong > 0 {
		verdict = show.Count(wrong, "stored score") + " cannot be right"
	}
	fmt.Fprintf(w, "\n%s played again: %s.\n", show.Count(len(all), "case"), verdict)
}
