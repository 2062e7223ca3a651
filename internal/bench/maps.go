package bench

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/maps"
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
	Width     int    `json:"width,omitempty"`
	Height    int    `json:"height,omitempty"`
	Lambdas   int    `json:"lambdas"`
	Record    int    `json:"record,omitempty"`
	Hash      string `json:"hash"`
}

func listCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list [SET|DIR|FILE ...]",
		Short: "List maps with their size and published record (default: every set)",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = slices.DeleteFunc(mapset.Sets(), func(set string) bool { return set == "official" })
			}
			var all []listedMap
			for _, arg := range args {
				listed, err := listMaps(arg, warner(cmd))
				if err != nil {
					return err
				}
				all = append(all, listed...)
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), all)
			}
			writeMapList(cmd.OutOrStdout(), all)
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// listMaps lists official maps from the catalogue, fetched or not.
func listMaps(arg string, warn mapset.Warn) ([]listedMap, error) {
	var listed []listedMap
	records := make(map[string]int)
	describe := func(m *mapset.Map, set string) listedMap {
		return listedMap{m.Name, set, true, m.Mine.Width(), m.Mine.Height(), m.Mine.Lambdas(), records[m.Hash], m.Hash}
	}
	for _, official := range maps.Catalogue() {
		records[official.Content] = official.Record
		if arg != "official" && arg != official.Set {
			continue
		}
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
		listed = append(listed, describe(m, arg))
	}
	return listed, err
}

func writeMapList(w io.Writer, all []listedMap) {
	t := cli.NewTable("map", "set", ">size", ">lambdas", ">record")
	for _, m := range all {
		size, lambdas, record := "not fetched", "-", "-"
		if m.Available {
			size, lambdas = fmt.Sprintf("%dx%d", m.Width, m.Height), number(m.Lambdas)
		}
		if m.Record != 0 {
			record = number(m.Record)
		}
		t.Add(m.Name, m.Set, size, lambdas, record)
	}
	t.WriteText(w)
}

func showCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "show MAP",
		Short:   "Print a map of any set, as a bot receives it",
		Example: "  bench maps show first | bot --time 1s",
		Args:    cli.Args(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			m, err := mapset.One(args[0], warner(cmd))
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
		Use:   "fetch",
		Short: "Download the 46 official maps into your cache",
		Long: `Download the 46 official maps from pinned commits on GitHub into your cache, and
verify their checksums. The sets sample, judged and official then work by name.
LIFTER_CACHE, if set, names the cache folder.`,
		Args: cli.Args(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := mapset.CacheDir()
			if err != nil {
				return err
			}
			catalogue := maps.Catalogue()
			var added int
			var failures []error
			if cmd.Flags().Changed("from") {
				added, failures = mapset.Import(from, catalogue)
			} else {
				ctx, stop := arena.Interruptible(cmd.Context())
				defer stop()
				bar := progress.Count(cmd, "fetching", len(catalogue))
				added, failures = mapset.Download(ctx, catalogue, bar.Step)
				bar.Clear()
				if ctx.Err() != nil {
					return cli.Exit(arena.ExitInterrupted, errors.New("interrupted; run it again to fetch the rest"))
				}
			}
			missing := slices.DeleteFunc(maps.Catalogue(), mapset.Cached)
			fmt.Fprintf(cmd.OutOrStdout(), "Added %s; %d of %d are in %s\n", count(added, "map"), len(catalogue)-len(missing), len(catalogue), dir)
			return reportFetchFailures(cmd, failures, from == "")
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "import the maps from this `folder`, at any depth, with no download")
	return cmd
}

func reportFetchFailures(cmd *cobra.Command, failures []error, downloading bool) error {
	const shown = 5 // with no network, all fail alike
	if len(failures) == 0 {
		return nil
	}
	for _, err := range failures[:min(len(failures), shown)] {
		cli.Report(cmd, err)
	}
	if downloading {
		return fmt.Errorf("%s failed; try again, or import them with --from DIR", count(len(failures), "download"))
	}
	if len(failures) > shown {
		return fmt.Errorf("and %d more", len(failures)-shown)
	}
	return cli.Exit(cli.ExitError, nil)
}
