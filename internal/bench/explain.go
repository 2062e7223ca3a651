package bench

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/explain"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

const (
	// rowsListed is how many lambdas or cases are listed without --all.
	rowsListed = 40
	// longestPrefixShown is the most moves that are printed as part of a command.
	longestPrefixShown = 1000
)

// explainer is the explain command's flags.
type explainer struct {
	routeSource
	asJSON, all, quick bool
}

func explainCommand() *cobra.Command {
	var e explainer
	cmd := &cobra.Command{
		Use:   "explain [MAP [ROUTE]]",
		Short: "Say where a route, or a whole run, lost its points",
		Long: `Say where a route lost its points: each lambda that it missed and why, the move
that threw away the win, and where its steps went. Each finding is marked as
proved or as an estimate.

MAP is a file or a map's name. ROUTE is the moves themselves, a file of them, or
- for standard input; --run takes the route of a stored case instead. With --run
and no MAP, the points that the whole run lost are summed by cause.`,
		Example: `  bench explain trap-lift DDRRRUURRRRA
  bot < mine.map | bench explain mine.map - --json
  bench explain --run before contest8 --seed 3
  bench explain --run before`,
		Args: cmdline.Args(0, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case e.run == "" && len(args) < 2:
				return errors.New("give a map and a route, or --run NAME with or without a map")
			case len(args) == 0:
				return e.explainRun(cmd)
			}
			return e.explainRoute(cmd, args)
		},
	}
	e.register(cmd)
	cmd.Flags().BoolVar(&e.asJSON, "json", false, "print everything as JSON")
	cmd.Flags().BoolVar(&e.all, "all", false, fmt.Sprintf("list every lambda or case, not just the first %d", rowsListed))
	cmd.Flags().BoolVar(&e.quick, "quick", false, "do about a tenth of the work, and prove less")
	return cmd
}

func (e *explainer) explainRoute(cmd *cobra.Command, args []string) error {
	m, route, err := e.load(cmd, args)
	if err != nil {
		return err
	}
	best := bestResults(storedRuns(cmd, e.store))
	r, err := explain.Route(cmd.Context(), m.Mine, route, explain.Options{Best: best(m.Hash), Quick: e.quick})
	if err != nil {
		return err
	}
	w := cmd.OutOrStdout()
	if e.asJSON {
		return show.JSON(w, struct {
			Map string `json:"map"`
			*explain.Report
			Events []explain.Event `json:"events"`
		}{m.Name, r, r.Events()})
	}
	fmt.Fprintf(w, "%s: %s with score %s, %s of %s in %s\n\n", cli.Printable(m.Name), r.Outcome,
		show.Number(r.Score), show.Number(r.Collected), show.Count(r.Lambdas, "lambda"), show.Count(r.Steps.Total, "step"))
	writeAccounts(w, r.Best, r.Bound)
	if r.Death != nil {
		fmt.Fprintf(w, "\n%s\n", r.Death.Sentence())
	}
	writeWin(w, r.Win)
	e.writeMissed(w, r.Missed)
	writeSteps(w, r)
	return nil
}

// bestResults returns a look-up, by a map's hash, of its best known result or nil.
func bestResults(runs []*results.Run) func(hash string) *explain.Best {
	records, published := results.Records(runs), results.NewKnown().Highest()
	return func(hash string) *explain.Best {
		score, known := published[hash]
		if record, stored := records[hash]; stored && (!known || record.Score >= score) {
			route, _ := sim.ParseRoute(record.Route)
			return &explain.Best{Score: record.Score, Route: route, Optimal: record.Optimal}
		}
		if known {
			return &explain.Best{Score: score}
		}
		return nil
	}
}

// writeAccounts gives each account a column, and each cause that matters a row.
func writeAccounts(w io.Writer, best *explain.Account, bound explain.Account) {
	headings, accounts := []string{"points lost"}, []explain.Account{bound}
	if best != nil {
		headings, accounts = append(headings, fmt.Sprintf(">to best known (%s)", show.Number(best.Score))), []explain.Account{*best, bound}
	}
	table := cli.NewTable(append(headings, fmt.Sprintf(">to bound (%s)", show.Number(bound.Score)))...)
	for _, cause := range explain.Causes {
		row, matters := []string{string(cause)}, false
		for _, a := range accounts {
			row, matters = append(row, show.Number(a.Points[cause])), matters || a.Points[cause] != 0
		}
		if matters {
			table.Add(row...)
		}
	}
	total := []string{"total"}
	for _, a := range accounts {
		total = append(total, show.Number(a.Gap))
	}
	table.Add(total...)
	table.WriteText(w)
}

func writeWin(w io.Writer, win explain.Win) {
	fmt.Fprintf(w, "\n%s\n", win.Sentence())
	if reason := win.Reason(); reason != "" {
		fmt.Fprintln(w, reason)
	}
	from := "just before that move"
	if win.State == explain.Possible {
		from = "there"
	}
	if len(win.Prefix) > longestPrefixShown {
		fmt.Fprintf(w, "To search on from %s, give bot --prefix a file of the first %s.\n", from, show.Count(len(win.Prefix), "move"))
	} else if win.Prefix != "" {
		fmt.Fprintf(w, "To search on from %s: bot --prefix %s\n", from, win.Prefix)
	}
}

func (e *explainer) writeMissed(w io.Writer, missed []explain.Loss) {
	if len(missed) == 0 {
		return
	}
	table := cli.NewTable("missed lambda", "cause", ">at step", ">rock loosened at", "certainty")
	// What was never in reach is no fault of the route's, and comes last.
	always, _ := slices.BinarySearchFunc(missed, 1, func(l explain.Loss, step int) int { return l.Step - step })
	missed = slices.Concat(missed[always:], missed[:always])
	listed := e.listed(len(missed))
	for _, l := range missed[:listed] {
		loosened := "-"
		if l.Loosened > 0 {
			loosened = show.Number(l.Loosened)
		}
		table.Add(l.Coordinates(), string(l.Cause), show.Number(l.Step), loosened, l.Certainty())
	}
	fmt.Fprintln(w)
	table.WriteText(w)
	writeUnlisted(w, len(missed)-listed)
}

// listed returns how many of so many rows to print.
func (e *explainer) listed(rows int) int {
	if e.all {
		return rows
	}
	return min(rows, rowsListed)
}

func writeUnlisted(w io.Writer, rows int) {
	if rows > 0 {
		fmt.Fprintf(w, "and %s more, which --all lists\n", show.Number(rows))
	}
}

func writeSteps(w io.Writer, r *explain.Report) {
	fmt.Fprintf(w, "\nSteps spent: %s, of which %s waited or were blocked.\n", show.Number(r.Steps.Total), show.Number(r.Steps.Idle))
	var stretches []string
	for _, s := range r.Steps.NoGain {
		stretches = append(stretches, fmt.Sprintf("%s steps (%s to %s)", show.Number(s.Length()), show.Number(s.First), show.Number(s.Last)))
	}
	if len(stretches) > 0 {
		fmt.Fprintf(w, "Longest with no gain: %s.\n", strings.Join(stretches, ", "))
	}
	if stop := r.StopSentence(); stop != "" {
		fmt.Fprintln(w, stop)
	} else if r.Win.State != explain.Won {
		fmt.Fprintln(w, "No earlier stop would have scored more.")
	}
}
