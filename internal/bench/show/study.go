package show

import (
	"fmt"
	"io"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/internal/cli"
)

// StudyStatus says, beside the progress bar, what the study is doing.
func StudyStatus(s *tune.Study) string {
	switch {
	case s.Finalists != nil:
		return "finalists on the held-out maps"
	case len(s.Trials) == 0:
		return "starting weights"
	}
	return fmt.Sprintf("generation %d, %s → %s", s.Generations()+1, tune.Percent(s.Trials[0].Objective), tune.Percent(s.Leader().Objective))
}

// Study writes what a study did and found.
func Study(w io.Writer, s *tune.Study) {
	printWork(w, s)
	if s.Result != nil {
		printResult(w, s)
	}
	fmt.Fprintln(w, s.Verdict())
}

func printWork(out io.Writer, s *tune.Study) {
	fmt.Fprintf(out, "Study %s: %s, %s in %s", s.Name, english.Plural(s.Generations(), "generation", ""),
		english.Plural(len(s.Games), "game", ""), s.Elapsed().Round(time.Second))
	if failed := len(s.FailedGames()); failed > 0 {
		fmt.Fprintf(out, ", of which the bot failed in %d", failed)
	}
	fmt.Fprintln(out, ".")
	if stops := s.Stops(); stops != "" {
		fmt.Fprintln(out, stops)
	}
}

func printResult(out io.Writer, s *tune.Study) {
	fmt.Fprintf(out, "Mean share of best known on %s: start %s, best candidate %s.\n\n", english.Plural(len(s.Split.Training), "training map", ""),
		tune.Percent(s.Trials[0].Objective), tune.Percent(s.Leader().Objective))
	gains := cli.NewTable(fmt.Sprintf("on %d held-out maps", len(s.Split.HeldOut)), "share", "gain", "95% interval")
	gains.Add("start", tune.Percent(s.Result.Start))
	for i, gain := range s.Result.Gains {
		gains.Add(s.Finalists[i].Label, tune.Percent(s.Result.Share(i)), tune.Points(gain.Mean), tune.Range(gain))
	}
	gains.WriteText(out)
	fmt.Fprintln(out)
	if s.Improved() {
		values := cli.NewTable("parameter", "start", "chosen")
		for i, p := range s.Space {
			values.Add(p.Name, p.Text(p.Start), p.Text(s.Chosen()[i]))
		}
		values.WriteText(out)
		fmt.Fprintln(out)
	}
}
