package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/results"
)

// noRoute stands for the outcome of a case in which the bot ended without a move,
// which is stored as an abort.
const noRoute = "no route"

// ending returns a case's outcome, or noRoute.
func ending(c results.Case) string {
	if c.Route == "" && !c.Outcome.Failed() {
		return noRoute
	}
	return string(c.Outcome)
}

// isMishap reports whether the robot died, or the bot failed or gave no route.
func isMishap(c results.Case) bool {
	return ending(c) != string(results.Win) && ending(c) != string(results.Abort)
}

// tally counts the endings of some cases, the commonest first, as in "7 abort, 1 killed".
// An ending that all of a total had needs no count.
func tally(cases []results.Case, total int) string {
	counts := make(map[string]int)
	for _, c := range cases {
		counts[ending(c)]++
	}
	words := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for i, word := range words {
		if counts[word] < total {
			words[i] = whole(counts[word]) + " " + word
		}
	}
	return strings.Join(words, ", ")
}
