package report

import (
	"maps"
	"slices"

	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/results"
)

// ranking is the newest run among the others that played much the same cases.
type ranking struct {
	*stats.Ranking
	LeftOut int // runs
}

// newRanking returns nil if the newest run has no rival. A ranking counts only
// the cases that all its runs have, so one small trial would leave it nearly
// none: an earlier run is taken in only if over half of the newest's remain.
func newRanking(columns []*column, best results.Best) *ranking {
	if len(columns) == 0 {
		return nil
	}
	runs, common := []*results.Run{columns[0].Run}, casesOf(columns[0].Run)
	own := len(common)
	for _, c := range columns[1:] {
		kept := casesOf(c.Run)
		maps.DeleteFunc(kept, func(key results.Key, _ bool) bool { return !common[key] })
		if 2*len(kept) > own {
			runs, common = append(runs, c.Run), kept
		}
	}
	if len(runs) == 1 {
		return nil
	}
	slices.Reverse(runs)
	ranked, _ := stats.Rank(runs, best) // It fails only if no case is common.
	return &ranking{ranked, len(columns) - len(runs)}
}

// casesOf returns a run's cases, without the names of their maps.
func casesOf(run *results.Run) map[results.Key]bool {
	cases := make(map[results.Key]bool, len(run.Cases))
	for _, c := range run.Cases {
		cases[results.Key{Hash: c.Hash, Seed: c.Seed}] = true
	}
	return cases
}
