package show

import (
	"cmp"
	"fmt"
	"io"

	"github.com/lambdalifter/lifter/internal/bench/checkout"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
)

// shownMoves is how much of a route the table has, unless all are asked for.
const shownMoves = 1000

// History writes the runs, unless only the records are wanted, and then the records.
func History(w io.Writer, h *runs.History, recordsOnly bool) {
	if !recordsOnly {
		runTable(h.Runs).WriteText(w)
		fmt.Fprintln(w)
	}
	t := cli.NewTable("map", "content", ">best", "outcome", "run", "route")
	for _, record := range h.Records {
		outcome, route := string(record.Outcome), record.Route
		if record.Optimal {
			outcome += ", proved"
		}
		if len(route) > shownMoves && !recordsOnly {
			route = fmt.Sprintf("%.40s... (%s; name the map to see all)", route, Count(record.Moves, "move"))
		}
		t.Add(record.Map, record.Hash[:8], Number(record.Score), outcome, record.Run, route)
	}
	t.WriteText(w)
}

func runTable(loaded []runs.PastRun) *cli.Table {
	t := cli.NewTable("run", "started", "commit", "budget", ">maps", ">cases", ">total", ">share", "bot", "against the run before", "note")
	for _, run := range loaded {
		cases, share := Number(run.Cases), "-"
		if run.Cases < run.Planned {
			cases += " of " + Number(run.Planned)
		}
		if run.MeanShare != nil {
			share = Percent(*run.MeanShare)
			if run.ShareCases < run.Cases {
				share += " on " + Number(run.ShareCases)
			}
		}
		verdict := "-"
		if run.Before != "" {
			verdict = fmt.Sprintf("%s (%s)", run.Verdict, run.Before)
		}
		budget := fmt.Sprintf("%gs", run.Budget.Seconds)
		if run.Budget.Nodes > 0 {
			budget = Number(run.Budget.Nodes) + " nodes"
		}
		commit := checkout.Short(cmp.Or(run.Commit, "-"))
		t.Add(run.Name, run.Started.Local().Format("2006-01-02 15:04"), commit, budget, Number(run.Maps), cases,
			Number(run.Total), share, botOf(run.Bot), verdict, run.Note)
	}
	return t
}

func botOf(bot results.Bot) string {
	if bot.Command == "" {
		return "built-in " + bot.Strategy
	}
	return stats.BotName(bot)
}
