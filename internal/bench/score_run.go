package bench

import (
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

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
