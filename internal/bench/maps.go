package bench

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/results"
)

func mapsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "maps", Short: "List, show, fetch and generate maps"}
	cmd.AddCommand(listCommand(), showCommand(), fetchCommand(), genCommand())
	return cmd
}

// listedMap is also the form of "bench maps list --json".
type listedMap struct {
	Name      string `json:"name"`
	Set       string `json:"set"`
	Available bool   `json:"available"`
	mapset.Features
	Record int    `json:"record,omitempty"`
	Hash   string `json:"hash"`

	content *mapset.Map // nil until fetched
}

func listCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list [SET|DIR|FILE|PATTERN ...]",
		Short:   "List maps with their size, features and record (default: every set)",
		Example: "  bench maps list official --feature water\n  bench maps list 'maze*' --size large",
		RunE: func(cmd *cobra.Command, args []string) error {
			all, err := listChosen(cmd, args)
			if err != nil {
				return err
			}
			if asJSON {
				return show.JSON(cmd.OutOrStdout(), all)
			}
			writeMapList(cmd.OutOrStdout(), all)
			return nil
		},
	}
	addMapFlags(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func listChosen(cmd *cobra.Command, args []string) ([]listedMap, error) {
	filter, err := mapFilter(cmd)
	if err != nil {
		return nil, err
	}
	if len(args) == 0 {
		args = slices.DeleteFunc(mapset.Sets(), func(set string) bool { return set == mapset.Official })
	}
	var chosen []listedMap
	given, unknown := 0, 0
	for _, arg := range projectOf(cmd).Maps("", args) {
		listed, err := listMaps(arg, cmdline.Warner(cmd))
		if err != nil {
			return nil, err
		}
		given += len(listed)
		for _, m := range listed {
			switch {
			case !filter.KeepsName(m.Name):
			case !m.Available && filter.NeedsContent():
				unknown++
			case !m.Available || filter.Keeps(m.content):
				chosen = append(chosen, m)
			}
		}
	}
	if unknown > 0 {
		cmdline.Warn(cmd, "left out %s whose features are unknown until 'bench maps fetch'", show.Count(unknown, "map"))
	}
	if len(chosen) == 0 {
		return nil, noMapFits(given)
	}
	return chosen, nil
}

// listMaps lists a set of the catalogue whether it is fetched or not.
func listMaps(arg string, warn mapset.Warn) ([]listedMap, error) {
	records := results.NewKnown().Highest()
	describe := func(m *mapset.Map, set string) listedMap {
		if score, ok := maps.KnownScore(m.Name, m.Hash); ok {
			records[m.Hash] = score
		}
		return listedMap{m.Name, set, true, m.Features(), records[m.Hash], m.Hash, m}
	}
	var listed []listedMap
	for _, official := range mapset.CataloguedIn(arg) {
		entry := listedMap{Name: official.Name, Set: official.Set, Record: official.Record, Hash: official.Content}
		if m, err := mapset.ReadOfficial(official); err == nil {
			entry = describe(m, official.Set)
		}
		listed = append(listed, entry)
	}
	if len(listed) > 0 {
		return listed, nil
	}
	found, err := mapset.Resolve([]string{arg}, warn)
	for _, m := range found {
		listed = append(listed, describe(m, cmp.Or(m.Set, arg)))
	}
	return listed, err
}

func writeMapList(w io.Writer, all []listedMap) {
	t := cli.NewTable("map", "set", ">size", ">lambdas", ">record", "class", "features")
	for _, m := range all {
		record := "-"
		if m.Record != 0 {
			record = show.Number(m.Record)
		}
		if m.Available {
			t.Add(m.Name, m.Set, fmt.Sprintf("%dx%d", m.Width, m.Height), show.Number(m.Lambdas), record, string(m.Size), strings.Join(m.Names(), ", "))
		} else {
			t.Add(m.Name, m.Set, "not fetched", "-", record)
		}
	}
	t.WriteText(w)
}

func showCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "show MAP",
		Short:   "Print a map of any set, as a bot receives it",
		Example: "  bench maps show first | bot --time 1s",
		Args:    cmdline.Args(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			m, err := readMap(cmd, args[0])
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), m.Text)
			return err
		},
	}
}

func fetchCommand() *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:   "fetch [SET ...]",
		Short: "Download the 46 official maps, or the crowd or wild mines, into your cache",
		Long: `Download maps from pinned commits on GitHub into your cache, and verify their
checksums. Their sets then work by name. The sets are ` + strings.Join(mapset.FetchedSets(), ", ") + `;
the default is official, which is sample and judged together.
LIFTER_CACHE, if set, names the cache folder.`,
		Example: "  bench maps fetch\n  bench maps fetch crowd",
		RunE: func(cmd *cobra.Command, sets []string) error {
			catalogue, err := mapsToFetch(sets)
			if err != nil {
				return err
			}
			dir, err := mapset.CacheDir()
			if err != nil {
				return err
			}
			var added int
			var failures []error
			if cmd.Flags().Changed("from") {
				added, failures = mapset.Import(from, catalogue)
			} else {
				ctx, stop := arena.Interruptible(cmd.Context())
				defer stop()
				bar := progress.Count(cmd.ErrOrStderr(), cmdline.Warner(cmd), "fetching", len(catalogue))
				added, failures = mapset.Download(ctx, catalogue, bar.Step, bar.Warn)
				bar.Clear()
				if ctx.Err() != nil {
					return cli.Exit(cli.ExitInterrupted, errors.New("interrupted; run it again to fetch the rest"))
				}
			}
			missing := slices.DeleteFunc(slices.Clone(catalogue), mapset.Cached)
			fmt.Fprintf(cmd.OutOrStdout(), "Added %s; %d of %d are in %s\n", show.Count(added, "map"), len(catalogue)-len(missing), len(catalogue), dir)
			return reportFetchFailures(cmd, failures, from == "")
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "import the maps from this `folder`, at any depth, with no download")
	return cmd
}

func mapsToFetch(sets []string) ([]maps.Official, error) {
	if len(sets) == 0 {
		sets = []string{mapset.Official}
	}
	var wanted []maps.Official
	for _, set := range sets {
		some := mapset.CataloguedIn(strings.ToLower(set))
		if len(some) == 0 {
			return nil, fmt.Errorf("%q is not a set to fetch; those are %s", set, strings.Join(mapset.FetchedSets(), ", "))
		}
		wanted = append(wanted, slices.DeleteFunc(some, func(o maps.Official) bool { return slices.Contains(wanted, o) })...)
	}
	return wanted, nil
}

func reportFetchFailures(cmd *cobra.Command, failures []error, downloading bool) error {
	const shown = 5 // with no network, all fail alike
	if len(failures) == 0 {
		return nil
	}
	for _, err := range failures[:min(len(failures), shown)] {
		cmdline.Report(cmd, err)
	}
	if downloading {
		return fmt.Errorf("%s failed; try again, or import them with --from DIR", show.Count(len(failures), "download"))
	}
	if len(failures) > shown {
		return fmt.Errorf("and %d more", len(failures)-shown)
	}
	return cli.Exit(cli.ExitError, nil)
}
