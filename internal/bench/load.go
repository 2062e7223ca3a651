package bench

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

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
	take := func(run *results.Run, wanted bool) {
		for i := range run.Cases {
			run.Cases[i].Stderr = ""
		}
		known.Add(run)
		if !keepRoutes {
			for i := range run.Cases {
				run.Cases[i].Route = ""
			}
		}
		if wanted {
			runs = append(runs, run)
		}
	}
	for _, arg := range namesOrFiles {
		run, err := store.Load(arg)
		if err != nil {
			return nil, nil, err
		}
		take(run, true)
	}
	for run, err := range store.Except(runs...) {
		if err != nil {
			cli.Warn(cmd, "skipping %v", err)
		} else {
			take(run, len(namesOrFiles) == 0)
		}
	}
	if len(runs) == 0 {
		return nil, nil, errNoRuns(store)
	}
	return runs, known.Best(), nil
}

// featureFinder reads the maps of the runs when it is first called.
func featureFinder(cmd *cobra.Command, store results.Store, runs ...*results.Run) stats.FeatureFinder {
	read := sync.OnceValue(func() map[results.Map]*mapset.Features {
		found, err := readFeatures(store, runs)
		if err != nil {
			cli.Warn(cmd, "the size and features of some maps are unknown; for one, %v", err)
		}
		return found
	})
	return func(ref results.Map) (mapset.Features, bool) {
		if features := read()[ref]; features != nil && features.Size != "" {
			return *features, true
		}
		return mapset.Features{}, false
	}
}

// readFeatures reads each map once, on every core. A map that is not at hand gets
// zero features, and does not stop the others.
func readFeatures(store results.Store, runs []*results.Run) (map[results.Map]*mapset.Features, error) {
	found := make(map[results.Map]*mapset.Features)
	for _, run := range runs {
		for _, ref := range run.Maps {
			found[ref] = new(mapset.Features)
		}
	}
	refs := slices.Collect(maps.Keys(found))
	var group errgroup.Group
	for some := range slices.Chunk(refs, len(refs)/runtime.GOMAXPROCS(0)+1) {
		group.Go(func() (first error) {
			for _, ref := range some {
				features, err := mapset.FeaturesOf(store, ref)
				*found[ref], first = features, cmp.Or(first, err)
			}
			return first
		})
	}
	return found, group.Wait()
}

func warnOfEach(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		cli.Warn(cmd, "%s", warning)
	}
}
