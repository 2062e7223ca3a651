package runs

import (
	"fmt"
	"math"
	"slices"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/results"
)

// LowestSeed asks FindCase for a map's first case.
const LowestSeed = math.MinInt

// FindCase returns the run's case on m with a seed, which may be LowestSeed.
func FindCase(run *results.Run, m *mapset.Map, seed int) (results.Case, error) {
	// Of two copies of a mine, the one with the same name comes first.
	cases := slices.DeleteFunc(slices.Clone(run.Cases), func(c results.Case) bool { return c.Hash != m.Hash })
	if named := slices.DeleteFunc(slices.Clone(cases), func(c results.Case) bool { return c.Map != m.Name }); len(named) > 0 {
		cases = named
	}
	if len(cases) == 0 {
		return results.Case{}, fmt.Errorf("run %q has no case on a map with the content of %s", run.Name, m.Name)
	}
	at := slices.IndexFunc(cases, func(c results.Case) bool { return c.Seed == seed || seed == LowestSeed })
	if at < 0 {
		_, last := run.SeedRange()
		return results.Case{}, fmt.Errorf("run %q has no case of %s with seed %d; its seeds go up to %d", run.Name, m.Name, seed, last)
	}
	return cases[at], nil
}
