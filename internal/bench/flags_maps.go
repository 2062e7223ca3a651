package bench

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
)

// addMapFlags adds the flags that choose among the maps of a command's arguments.
func addMapFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSlice("match", nil, "only maps whose name fits one of these `patterns`, such as 'flood*'")
	flags.StringSlice("feature", nil, "only maps with all these `features`: plain, water, beards, trampolines, horocks; no-water excludes")
	flags.StringSlice("size", nil, "only maps of one of these `sizes`: tiny, small, medium, large, or cells as in 400-1600")
}

// mapFilter returns what the flags of addMapFlags ask for.
func mapFilter(cmd *cobra.Command) (mapset.Filter, error) {
	list := func(flag string) []string {
		values, _ := cmd.Flags().GetStringSlice(flag) // fails only without addMapFlags
		return values
	}
	return mapset.NewFilter(list("match"), list("feature"), list("size"))
}

// chooseMaps returns the maps that args or the settings name, and the flags of addMapFlags keep.
func chooseMaps(cmd *cobra.Command, args []string) ([]*mapset.Map, error) {
	filter, err := mapFilter(cmd)
	if err != nil {
		return nil, err
	}
	all, err := mapset.Resolve(projectOf(cmd).Maps(tableOf(cmd), args), cmdline.Warner(cmd))
	if err != nil {
		return nil, err
	}
	given := len(all)
	if all = slices.DeleteFunc(all, func(m *mapset.Map) bool { return !filter.Keeps(m) }); len(all) == 0 {
		return nil, noMapFits(given)
	}
	return all, nil
}

func noMapFits(given int) error {
	return fmt.Errorf("--match, --feature and --size leave none of the %s; 'bench maps list' shows what each map has", show.Count(given, "map"))
}

// readMap returns the one map that arg names, or the one on standard input.
func readMap(cmd *cobra.Command, arg string) (*mapset.Map, error) {
	if arg == cli.Stdin {
		return mapset.Read("stdin", "stdin", cmd.InOrStdin(), cmdline.Warner(cmd))
	}
	m, err := mapset.One(arg, cmdline.Warner(cmd))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file or map; 'bench maps list' names the maps", arg)
	}
	return m, err
}
