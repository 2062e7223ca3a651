package runs

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/results"
)

// Features reads the maps of the runs when it is first called.
func Features(store results.Store, warn func(string), runs ...*results.Run) stats.FeatureFinder {
	read := sync.OnceValue(func() map[results.Map]*mapset.Features {
		found, err := readFeatures(store, runs)
		if err != nil {
			warn("the size and features of some maps are unknown; for one, " + err.Error())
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
