package bench

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/results"
)

func mergeCommand() *cobra.Command {
	var store results.Store
	var name string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "merge SHARD ...",
		Short: "Join the shards of a run",
		Long: `Join the shards that 'bench run --shard' made into one run. Each is a name or a
file. A missing, doubled, unfinished or mismatched shard is an error.`,
		Example: "  bench merge nightly\n  bench merge artifacts/*/nightly-*of8.jsonl",
		Args:    cmdline.Args(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			run, shards, err := runs.Merge(store, args, name)
			if err != nil {
				return err
			}
			// A merged run is not to be compared with its own parts.
			others := slices.DeleteFunc(storedRuns(cmd, store), func(other *results.Run) bool {
				return slices.ContainsFunc(shards, func(shard *results.Run) bool { return shard.Name == other.Name })
			})
			board := show.NewScoreboard(run, others, store.Path(run.Name))
			if asJSON {
				return show.JSON(cmd.OutOrStdout(), board)
			}
			board.Write(cmd.OutOrStdout())
			return nil
		},
	}
	addStoreFlag(cmd, &store)
	cmd.Flags().StringVar(&name, "name", "", "the merged run's name (default: the shards' own)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON in place of the table")
	return cmd
}
