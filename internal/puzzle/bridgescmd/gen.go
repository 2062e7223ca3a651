package bridgescmd

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/search/bridges"
)

func genCommand() *cobra.Command {
	var (
		size string
		seed uint64
		as   form
	)
	cmd := &cobra.Command{
		Use:     "gen",
		Short:   "Make a puzzle with exactly one solution",
		Example: "  puzzle bridges gen --size 15x10 --seed 7\n  puzzle bridges gen --format pzpr",
		Args:    cmdline.Args(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			rows, cols, err := parseSize(size)
			if err != nil {
				return err
			}
			chosen := !cmd.Flags().Changed("seed")
			if chosen {
				seed = uint64(rand.Uint32())
			}
			p, err := bridges.Generate(cmd.Context(), rows, cols, seed)
			if err != nil {
				return err
			}
			if chosen {
				fmt.Fprintln(cmd.ErrOrStderr(), "seed", seed)
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), as.write(p))
			return err
		},
	}
	cmd.Flags().StringVar(&size, "size", "10", "`N` for a square, or WIDTHxHEIGHT; each from 3 to 200")
	cmd.Flags().Uint64Var(&seed, "seed", 0, "the same seed gives the same puzzle (default random, shown on stderr)")
	as.register(cmd)
	return cmd
}

func parseSize(size string) (rows, cols int, err error) {
	width, height, oblong := strings.Cut(strings.ToLower(size), "x")
	if !oblong {
		height = width
	}
	cols, widthErr := strconv.Atoi(width)
	rows, heightErr := strconv.Atoi(height)
	if widthErr != nil || heightErr != nil {
		return 0, 0, fmt.Errorf("--size %q: expected a number or WIDTHxHEIGHT, such as 10 or 15x10", size)
	}
	return rows, cols, nil
}
