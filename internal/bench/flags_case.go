package bench

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/routetext"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

// namesListed is how many of a run's maps an error names.
const namesListed = 12

// routeSource is the flags of a command that takes MAP and ROUTE, or a stored case.
type routeSource struct {
	store results.Store
	run   string
	seed  int
}

func (s *routeSource) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.run, "run", "", "take the route from the stored run of this `name`, or file")
	cmd.Flags().IntVar(&s.seed, "seed", 0, "the stored case's `seed` (default: the lowest)")
	addStoreFlag(cmd, &s.store)
}

// load returns the map and the route that args name. The route is empty if they name none.
func (s *routeSource) load(cmd *cobra.Command, args []string) (m *mapset.Map, route sim.Route, err error) {
	switch {
	case s.run != "" && len(args) > 1:
		return nil, nil, errors.New("give a route or --run, not both")
	case s.run != "":
		return s.loadCase(cmd, strings.Join(args, ""))
	case cmd.Flags().Changed("seed"):
		return nil, nil, errors.New("--seed needs --run")
	case len(args) == 0:
		return nil, nil, fmt.Errorf("missing argument; usage: %s", cmd.UseLine())
	case len(args) == 1:
		m, err = readMap(cmd, args[0])
		return m, nil, err
	}
	if m, err = scoredMap(cmd, args[0], args[1]); err == nil {
		route, _, err = readRoute(cmd, args[1])
	}
	return m, route, err
}

func (s *routeSource) loadCase(cmd *cobra.Command, mapArg string) (*mapset.Map, sim.Route, error) {
	run, err := runs.Find(s.store, s.run)
	if err != nil {
		return nil, nil, err
	}
	m, c, err := s.caseIn(cmd, run, mapArg)
	route, _ := sim.ParseRoute(c.Route)
	return m, route, err
}

// caseIn returns the case of the run that mapArg and --seed name, and its map.
func (s *routeSource) caseIn(cmd *cobra.Command, run *results.Run, mapArg string) (*mapset.Map, results.Case, error) {
	m, err := findMap(cmd, s.store, run, mapArg)
	if err != nil {
		return nil, results.Case{}, err
	}
	seed := runs.LowestSeed
	if cmd.Flags().Changed("seed") {
		seed = s.seed
	}
	c, err := runs.FindCase(run, m, seed)
	if c.Outcome.Failed() {
		cmdline.Warn(cmd, "the case scored 0 whatever its route: its outcome is %q", c.Outcome)
	}
	return m, c, err
}

// findMap takes arg as a name in the run, or else as any other map. A run of
// one map needs no name.
func findMap(cmd *cobra.Command, store results.Store, run *results.Run, arg string) (*mapset.Map, error) {
	var names []string
	for _, ref := range run.Maps {
		if ref.Name == arg || arg == "" && len(run.Maps) == 1 {
			return mapset.Find(store, ref)
		}
		names = append(names, ref.Name)
	}
	if _, err := os.Stat(arg); err == nil || arg == cli.Stdin {
		return readMap(cmd, arg)
	}
	if fits := slices.DeleteFunc(slices.Clone(run.Maps), func(ref results.Map) bool { return !mapset.Match(arg, ref.Name) }); len(fits) == 1 {
		return mapset.Find(store, fits[0])
	}
	// The file may have moved since the run.
	if at := slices.Index(names, strings.TrimSuffix(filepath.Base(arg), filepath.Ext(arg))); at >= 0 {
		return mapset.Find(store, run.Maps[at])
	}
	if len(names) > namesListed {
		names = append(names[:namesListed], fmt.Sprintf("and %d more", len(names)-namesListed))
	}
	if arg == "" {
		return nil, fmt.Errorf("name one of the maps of run %q: %s", run.Name, strings.Join(names, ", "))
	}
	return nil, fmt.Errorf("run %q has no map %q; it has %s", run.Name, arg, strings.Join(names, ", "))
}

// readRoute returns the moves that arg spells, or those in the file that it
// names, with that file's name. An argument of nothing but moves is never a file.
func readRoute(cmd *cobra.Command, arg string) (route sim.Route, file string, err error) {
	route, skipped := sim.ParseRoute(arg)
	_, statErr := os.Stat(arg)
	switch {
	case skipped == 0:
		if statErr == nil {
			cmdline.Warn(cmd, "%q is taken as moves; write ./%[1]s for the file", arg)
		}
		return route, "", nil
	case statErr == nil || arg == cli.Stdin:
		in, err := cli.Open(arg, cmd.InOrStdin())
		if err != nil {
			return nil, "", err
		}
		defer func() { _ = in.Close() }()
		route, err = routetext.Read(cli.InputName(arg), in, cmdline.Warner(cmd))
		return route, cli.InputName(arg), err
	case routetext.LooksLikeName(arg):
		return nil, "", fmt.Errorf("%.200s: %w, and it is not a route: %s", arg, errors.Unwrap(statErr), routetext.Moves)
	}
	return routetext.Parse("the route", arg, cmdline.Warner(cmd)), "", nil
}
