package bench

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/replay"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/cli"
)

// load records the stored cases and then the routes among the arguments.
func (o *options) load(cmd *cobra.Command, args []string) (replay.Show, error) {
	var show replay.Show
	mapArg, routes := "", args
	if len(args) > 0 {
		mapArg, routes = args[0], args[1:]
	}
	stored := max(len(o.runs), len(o.seeds))
	switch {
	case len(o.runs) == 0 && len(o.seeds) > 0:
		return show, errors.New("--seed needs --run")
	case stored+len(routes) == 0:
		return show, errors.New("give a map and a route, or a map and --run NAME")
	case stored+len(routes) > 2:
		return show, errors.New("at most two routes play side by side")
	case slices.Contains(args[slices.Index(args, cli.Stdin)+1:], cli.Stdin):
		return show, errors.New("standard input can be read only once")
	}
	var m *mapset.Map
	var err error
	if stored == 0 {
		m, err = readMap(cmd, mapArg)
	} else {
		m, show.Tapes, err = o.loadStored(cmd, mapArg, stored)
	}
	if err != nil {
		return show, err
	}
	show.Title = m.Name
	for i, arg := range routes {
		route, label, err := readRoute(cmd, arg)
		if err != nil {
			return show, err
		}
		if label == "" {
			label = "Route"
			if len(routes) > 1 {
				label = fmt.Sprint("Route ", i+1)
			}
		}
		tape, err := replay.Record(m.Mine, route, label)
		if err != nil {
			return show, err
		}
		show.Tapes = append(show.Tapes, tape)
	}
	return show, nil
}

// loadStored records count cases. One run serves two seeds, and one seed two runs.
func (o *options) loadStored(cmd *cobra.Command, mapArg string, count int) (m *mapset.Map, tapes []*replay.Tape, err error) {
	seeds := o.seeds
	for i := range count {
		run, err := runs.Find(o.store, o.runs[min(i, len(o.runs)-1)])
		if err != nil {
			return nil, nil, err
		}
		if m == nil {
			if m, err = findMap(cmd, o.store, run, mapArg); err != nil {
				return nil, nil, err
			}
		}
		seed := runs.LowestSeed
		if len(seeds) > 0 {
			seed = seeds[min(i, len(seeds)-1)]
		}
		c, err := runs.FindCase(run, m, seed)
		if err != nil {
			return nil, nil, err
		}
		if len(seeds) == 0 {
			seeds = []int{c.Seed}
		}
		tape, err := replay.RecordCase(m.Mine, run, c)
		if err != nil {
			return nil, nil, err
		}
		tapes = append(tapes, tape)
	}
	return m, tapes, nil
}
