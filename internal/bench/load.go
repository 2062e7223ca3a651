package bench

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
)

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
// the best scores known from both. It holds each run in memory once.
func loadWithBest(cmd *cobra.Command, store results.Store, namesOrFiles []string) ([]*results.Run, results.Best, error) {
	known := storedRuns(cmd, store)
	var runs []*results.Run
	for _, arg := range namesOrFiles {
		at := slices.IndexFunc(known, func(run *results.Run) bool { return store.Path(run.Name) == arg || run.Name == arg })
		if at < 0 {
			run, err := store.Load(arg)
			if err != nil {
				return nil, nil, err
			}
			at, known = len(known), append(known, run)
		}
		runs = append(runs, known[at])
	}
	if len(known) == 0 {
		return nil, nil, errNoRuns(store)
	}
	if len(runs) == 0 {
		runs = known
	}
	return runs, stats.BestKnown(known), nil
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
