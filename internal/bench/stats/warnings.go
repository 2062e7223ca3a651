package stats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/lambdalifter/lifter/results"
)

// mostNamed is how many runs a warning names. It counts the rest.
const mostNamed = 4

// setupWarnings says what makes figures over the common cases less than fair, in
// one warning for each kind of unfairness, however many runs have it.
func setupWarnings(runs []*results.Run, common int) []string {
	warnings := []string{}
	var unfinished, damaged, larger []string
	for _, run := range runs {
		if missing := len(run.Missing()); missing > 0 {
			unfinished = append(unfinished, fmt.Sprintf("%s is unfinished: it lacks %d of its cases", run.Name, missing))
		}
		damaged = append(damaged, slices.DeleteFunc(run.Flaws(), func(flaw string) bool { return slices.Contains(unfinished, flaw) })...)
		if extra := len(run.Cases) - common; extra > 0 {
			larger = append(larger, fmt.Sprintf("%d of the cases of %s", extra, run.Name))
		}
	}
	for _, flaws := range [][]string{unfinished, damaged} {
		if len(flaws) > 0 {
			warnings = append(warnings, strings.Join(firstFew(flaws), "; "))
		}
	}
	if len(larger) > 0 {
		warnings = append(warnings, fmt.Sprintf("another run lacks %s, which are left out of every figure", list(firstFew(larger))))
	}
	if budgets := describeBudgets(runs); len(budgets) > 1 {
		warnings = append(warnings, "the runs differ in budget: "+strings.Join(budgets, "; "))
	}
	return warnings
}

// describeBudgets says of each budget which runs had it.
func describeBudgets(runs []*results.Run) (phrases []string) {
	var budgets []results.Budget
	names := make(map[results.Budget][]string)
	for _, run := range runs {
		if names[run.Budget] == nil {
			budgets = append(budgets, run.Budget)
		}
		names[run.Budget] = append(names[run.Budget], run.Name)
	}
	for _, budget := range budgets {
		phrases = append(phrases, fmt.Sprintf("%s had %s", list(firstFew(names[budget])), budget))
	}
	return phrases
}

// firstFew cuts a list with an entry for each run.
func firstFew(entries []string) []string {
	if len(entries) <= mostNamed {
		return entries
	}
	return append(entries[:mostNamed-1:mostNamed-1], plural(len(entries)-mostNamed+1, "more run"))
}

func plural(n int, noun string) string { return english.Plural(n, noun, "") }
