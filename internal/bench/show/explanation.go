package show

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/lambdalifter/lifter/internal/bench/explain"
	"github.com/lambdalifter/lifter/internal/cli"
)

const (
	// RowsListed is how many lambdas or cases are listed without --all.
	RowsListed = 40
	// longestPrefixShown is the most moves that are printed as part of a command.
	longestPrefixShown = 1000
)

// Explanation writes where a route on the named map lost its points.
func Explanation(w io.Writer, name string, r *explain.Report, all bool) {
	fmt.Fprintf(w, "%s: %s with score %s, %s of %s in %s\n\n", cli.Printable(name), r.Outcome,
		Number(r.Score), Number(r.Collected), Count(r.Lambdas, "lambda"), Count(r.Steps.Total, "step"))
	writeAccounts(w, r.Best, r.Bound)
	if r.Death != nil {
		fmt.Fprintf(w, "\n%s\n", r.Death.Sentence())
	}
	writeWin(w, r.Win)
	writeMissed(w, r.Missed, all)
	writeSteps(w, r)
}

// writeAccounts gives each account a column, and each cause that matters a row.
func writeAccounts(w io.Writer, best *explain.Account, bound explain.Account) {
	headings, accounts := []string{"points lost"}, []explain.Account{bound}
	if best != nil {
		headings, accounts = append(headings, fmt.Sprintf(">to best known (%s)", Number(best.Score))), []explain.Account{*best, bound}
	}
	table := cli.NewTable(append(headings, fmt.Sprintf(">to bound (%s)", Number(bound.Score)))...)
	for _, cause := range explain.Causes {
		row, matters := []string{string(cause)}, false
		for _, a := range accounts {
			row, matters = append(row, Number(a.Points[cause])), matters || a.Points[cause] != 0
		}
		if matters {
			table.Add(row...)
		}
	}
	total := []string{"total"}
	for _, a := range accounts {
		total = append(total, Number(a.Gap))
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
		fmt.Fprintf(w, "To search on from %s, give bot --prefix a file of the first %s.\n", from, Count(len(win.Prefix), "move"))
	} else if win.Prefix != "" {
		fmt.Fprintf(w, "To search on from %s: bot --prefix %s\n", from, win.Prefix)
	}
}

func writeMissed(w io.Writer, missed []explain.Loss, all bool) {
	if len(missed) == 0 {
		return
	}
	table := cli.NewTable("missed lambda", "cause", ">at step", ">rock loosened at", "certainty")
	// What was never in reach is no fault of the route's, and comes last.
	always, _ := slices.BinarySearchFunc(missed, 1, func(l explain.Loss, step int) int { return l.Step - step })
	missed = slices.Concat(missed[always:], missed[:always])
	listed := listed(len(missed), all)
	for _, l := range missed[:listed] {
		loosened := "-"
		if l.Loosened > 0 {
			loosened = Number(l.Loosened)
		}
		table.Add(l.Coordinates(), string(l.Cause), Number(l.Step), loosened, l.Certainty())
	}
	fmt.Fprintln(w)
	table.WriteText(w)
	writeUnlisted(w, len(missed)-listed)
}

func writeUnlisted(w io.Writer, rows int) {
	if rows > 0 {
		fmt.Fprintf(w, "and %s more, which --all lists\n", Number(rows))
	}
}

func writeSteps(w io.Writer, r *explain.Report) {
	fmt.Fprintf(w, "\nSteps spent: %s, of which %s waited or were blocked.\n", Number(r.Steps.Total), Number(r.Steps.Idle))
	var stretches []string
	for _, s := range r.Steps.NoGain {
		stretches = append(stretches, fmt.Sprintf("%s steps (%s to %s)", Number(s.Length()), Number(s.First), Number(s.Last)))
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

// RunLosses writes where a whole run lost its points.
func RunLosses(w io.Writer, losses explain.RunLosses, all bool) {
	fmt.Fprintf(w, "%s: score %s in %s\n\n", cli.Printable(losses.Run), Number(losses.Score), Count(len(losses.Cases), "case"))
	if losses.Best.Gap > 0 {
		writeAccounts(w, &losses.Best, losses.Bound)
	} else {
		writeAccounts(w, nil, losses.Bound)
		fmt.Fprintln(w, "No better score is known for any case.")
	}

	short := slices.DeleteFunc(losses.Cases, func(c explain.CaseLosses) bool { return c.Best.Gap <= 0 && c.Bound.Gap <= 0 })
	if len(short) == 0 {
		return
	}
	table := cli.NewTable("map", ">seed", ">score", ">to best", ">to bound", "mostly", "win")
	listed := listed(len(short), all)
	for _, c := range short[:listed] {
		costliest := c.Bound.Costliest()
		if c.Best.Gap > 0 {
			costliest = c.Best.Costliest()
		}
		win := string(c.Outcome)
		if c.Win != nil {
			win = c.Win.Brief()
		}
		table.Add(c.Map, strconv.Itoa(c.Seed), Number(c.Score), Number(c.Best.Gap), Number(c.Bound.Gap), string(costliest), win)
	}
	fmt.Fprintln(w)
	table.WriteText(w)
	writeUnlisted(w, len(short)-listed)
	fmt.Fprintln(w, "\nThe totals are exact; the causes are estimates. Name a map to see what is proved.")
}

// listed returns how many of so many rows to print.
func listed(rows int, all bool) int {
	if all {
		return rows
	}
	return min(rows, RowsListed)
}
