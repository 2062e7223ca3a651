package hunt

import (
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/lambdalifter/lifter/internal/cli"
)

// A larger mine or a longer route is left to its file, and to JSON.
const (
	mostShownSide  = 60
	mostShownMoves = 200
)

// WriteText prints each finding, and then the counts.
func (r Report) WriteText(w io.Writer) {
	for _, f := range r.Findings {
		f.writeText(w)
	}
	fmt.Fprintf(w, "Played %s new %s in %.0f s, with %s games in all, from --seed %d.\n",
		humanize.Comma(int64(r.Mines)), english.PluralWord(r.Mines, "mine", ""), r.Seconds, humanize.Comma(int64(r.Games)), r.Seed)
	var failed []string
	for _, kind := range Kinds {
		if r.Failed[kind] > 0 {
			failed = append(failed, fmt.Sprint(r.Failed[kind], " ", kind))
		}
	}
	if failed != nil {
		fmt.Fprintf(w, "At first sight: %s.\n", strings.Join(failed, ", "))
	}
	if r.Unconfirmed > 0 {
		fmt.Fprintf(w, "Of those, %d did not happen again.\n", r.Unconfirmed)
	}
	if r.Compared > 0 {
		fmt.Fprintf(w, "The rival played %d of the mines, and gave no route on %d.\n", r.Compared, r.RivalFailed)
	}
	fmt.Fprintf(w, "%s.\n", english.Plural(len(r.Findings), "finding", ""))
}

func (f Finding) writeText(w io.Writer) {
	fmt.Fprintf(w, "%s (%s), %d × %d: %s\n\n", f.Kind, strings.Join(f.Rules, ", "), f.Width, f.Height, cli.Printable(f.File))
	if max(f.Width, f.Height) <= mostShownSide {
		for line := range strings.Lines(f.Map + "\n") {
			fmt.Fprintln(w, strings.TrimRight("    "+line, " \n"))
		}
	}
	if f.Route != "" {
		fmt.Fprintf(w, "  route:  %s\n", shortened(f.Route))
	}
	if f.BetterRoute != "" {
		fmt.Fprintf(w, "  better: %s\n", shortened(f.BetterRoute))
	}
	fmt.Fprintf(w, "  %s\n", cli.Printable(f.Sentence))
	if f.Seed != usualSeed && f.Kind != Unsteady {
		fmt.Fprintf(w, "  with seed %d\n", f.Seed)
	}
	switch {
	case f.Plays == 1:
		fmt.Fprintln(w, "  the hunt ended before it was played again")
	case f.Fails < f.Plays:
		fmt.Fprintf(w, "  only sometimes: in %d of %d plays\n", f.Fails, f.Plays)
	}
	if !f.Shrunk {
		fmt.Fprintln(w, "  not fully shrunk, so it may not need all of these rules")
	}
	fmt.Fprintln(w)
}

func shortened(route string) string {
	if len(route) <= mostShownMoves {
		return route
	}
	return fmt.Sprintf("%s… (%d letters)", route[:mostShownMoves], len(route))
}
