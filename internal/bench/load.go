package bench

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
)

// heapGrowth is the percentage by which the heap may grow between collections while
// runs are read. They are mostly text, which is cheap to collect.
const heapGrowth = 40

func errNoRuns(store results.Store) error {
	return fmt.Errorf("there are no runs in %s; 'bench run' makes one", store.Dir)
}

func loadRuns(store results.Store, namesOrFiles []string) ([]*results.Run, error) {
	runs := make([]*results.Run, len(namesOrFiles))
	for i, arg := range namesOrFiles {
		var err error
		if runs[i], err = store.Load(arg); err != nil {
			return nil, err
		}
	}
	return runs, nil
}

// loadWithBest returns the named runs, or all the stored ones for no names, and
// the best scores known from both. Runs may be large, so it reads them one at a
// time and drops their standard error, and their routes unless keepRoutes is set.
func loadWithBest(cmd *cobra.Command, store results.Store, namesOrFiles []string, keepRoutes bool) ([]*results.Run, results.Best, error) {
	debug.SetGCPercent(heapGrowth)
	known := stats.NewKnown()
	var runs []*results.Run
	keep := func(run *results.Run) {
		for i := range run.Cases {
			if run.Cases[i].Stderr = ""; !keepRoutes {
				run.Cases[i].Route = ""
			}
		}
		runs = append(runs, run)
	}
	for _, arg := range namesOrFiles {
		run, err := store.Load(arg)
		if err != nil {
			return nil, nil, err
		}
		known.Add(run)
		keep(run)
	}
	for run, err := range store.Except(runs...) {
		if err != nil {
			cli.Warn(cmd, "skipping %v", err)
		} else if known.Add(run); len(namesOrFiles) == 0 {
			keep(run)
		}
	}
	if len(runs) == 0 {
		return nil, nil, errNoRuns(store)
	}
	return runs, known.Best(), nil
}

// featureFinder reads each map of the runs once, and warns of the first that is
// not at hand.
func featureFinder(cmd *cobra.Command, store results.Store) stats.FeatureFinder {
	found := make(map[results.Map]*mapset.Features)
	warned := false
	return func(ref results.Map) (mapset.Features, bool) {
		if _, tried := found[ref]; !tried {
			found[ref] = nil
			if features, err := mapset.FeaturesOf(store, ref); err == nil {
				found[ref] = &features
			} else if !warned {
				warned = true
				cli.Warn(cmd, "the size and features of some maps are unknown; first, %v", err)
			}
		}
		if found[ref] == nil {
			return mapset.Features{}, false
		}
		return *found[ref], true
	}
}

func warnOfEach(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		cli.Warn(cmd, "%s", warning)
	}
}
