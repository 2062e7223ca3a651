// Package stats answers questions about stored runs: which run came before this
// one, how several rank, on which kinds of map a bot gains or loses, and whether
// two bots have played enough games to be told apart. It prints nothing, and
// serves both the commands and the report, so that they show the same figures.
package stats

import (
	"slices"

	"github.com/lambdalifter/lifter/results"
)

// Before returns the run that run is compared with, or nil if there is none. Of
// the earlier runs with the same time or node budget, it is the one that has
// most of run's cases, and the latest of those. So a small trial between two
// full runs does not hide what the second one lost. Nor does a run in which
// every case failed, which is passed over. Runs may include run.
func Before(run *results.Run, runs []*results.Run) *results.Run {
	earlier := slices.DeleteFunc(slices.Clone(runs), func(other *results.Run) bool {
		return results.ByAge(other, run) >= 0 || !sameBudget(other.Budget, run.Budget) || allFailed(other)
	})
	slices.SortFunc(earlier, results.ByAge)
	wanted := byContent(run)
	var before *results.Run
	most := 0
	for _, other := range slices.Backward(earlier) {
		if most == len(wanted) {
			break
		}
		shared := 0
		for key := range byContent(other) {
			if wanted[key] != nil {
				shared++
			}
		}
		if shared > most {
			before, most = other, shared
		}
	}
	return before
}

func allFailed(run *results.Run) bool {
	return !slices.ContainsFunc(run.Cases, func(c results.Case) bool { return !c.Outcome.Failed() })
}

// sameBudget ignores the time under a node budget, where it is only a guard.
func sameBudget(a, b results.Budget) bool {
	return a.Nodes == b.Nodes && (a.Nodes > 0 || a.Seconds == b.Seconds)
}

// content identifies a case across runs, whatever its map is called.
type content struct {
	hash string
	seed int
}

func contentOf(key results.Key) content { return content{key.Hash, key.Seed} }

// byContent indexes a run's cases. Of a mine with several names it keeps the first.
func byContent(run *results.Run) map[content]*results.Case {
	cases := make(map[content]*results.Case, len(run.Cases))
	for i := range slices.Backward(run.Cases) {
		cases[contentOf(run.Cases[i].Key)] = &run.Cases[i]
	}
	return cases
}
