package bench

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/safefile"
	"github.com/lambdalifter/lifter/maps"
)

// generation is the state of one "bench maps gen".
type generation struct {
	family, size, out string
	makeUp            string
	seed              uint64
	count             int
	force             bool
}

func genCommand() *cobra.Command {
	var g generation
	families := strings.Trim(fmt.Sprint(maps.Families()), "[]")
	cmd := &cobra.Command{
		Use:     "gen [FAMILY]",
		Short:   "Generate maps from a seed",
		Long:    "Generate maps from a seed, the same on every platform.\n\nThe families are: " + families + ".",
		Example: "  bench maps gen caves --size 80x40 --seed 7 > caves.map\n  bench maps gen mixed --count 20 --out mines\n  bench maps gen scatter --make-up rock=20%,lambda=5%,flooding=8",
		Args:    cmdline.Args(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && cmd.Flags().Changed("family") {
				return errors.New("give the family once, as an argument or with --family")
			}
			if len(args) == 1 {
				g.family = args[0]
			}
			return g.run(cmd.OutOrStdout())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&g.family, "family", string(maps.Mixed), "one of: "+families)
	flags.StringVar(&g.size, "size", "30x20", "`WIDTHxHEIGHT`, or one number for a square")
	flags.StringVar(&g.makeUp, "make-up", "", "for scatter: a `list` of shares of the cells and of settings (default: drawn from the seed)")
	flags.Uint64Var(&g.seed, "seed", 1, "the seed of the first map")
	flags.IntVar(&g.count, "count", 1, "how many maps, with consecutive seeds")
	flags.StringVar(&g.out, "out", "", "write FAMILY-SIZE-SEED.map files in this `folder` (default: standard output)")
	flags.BoolVar(&g.force, "force", false, "with --out, replace files that hold something else")
	return cmd
}

func (g generation) run(stdout io.Writer) error {
	width, height, err := parseDimensions(g.size)
	switch {
	case err != nil:
		return err
	case g.count < 1:
		return errors.New("--count must be at least 1")
	case g.count > 1 && g.out == "":
		return errors.New("--count needs --out, a folder for the maps")
	}
	recipe := maps.Recipe{Family: maps.Family(strings.ToLower(g.family)), Width: width, Height: height}
	if g.makeUp != "" {
		if recipe.MakeUp, err = maps.ParseMakeUp(g.makeUp); err != nil {
			return fmt.Errorf("--make-up: %w", err)
		}
	}
	for i := range uint64(g.count) {
		recipe.Seed = g.seed + i
		mine, err := recipe.Draw()
		if err != nil {
			return err
		}
		if g.out == "" {
			_, err = io.WriteString(stdout, mine.Text)
			return err
		}
		path := filepath.Join(g.out, mine.Name+".map")
		if err := os.MkdirAll(g.out, 0o777); err != nil {
			return err
		}
		file := safefile.Output{Path: path, Kind: "the map that this seed gives", Force: g.force}
		if err := file.Write([]byte(mine.Text)); err != nil {
			return err
		}
		fmt.Fprintln(stdout, path)
	}
	return nil
}

func parseDimensions(text string) (width, height int, err error) {
	left, right, both := strings.Cut(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x")
	if !both {
		right = left
	}
	width, err1 := strconv.Atoi(strings.TrimSpace(left))
	height, err2 := strconv.Atoi(strings.TrimSpace(right))
	if err1 != nil || err2 != nil {
		return 0, 0, fmt.Errorf("--size %q: want WIDTHxHEIGHT, such as 80x40", text)
	}
	return width, height, nil
}
