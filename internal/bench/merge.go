package bench

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/cli"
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
		Args:    cli.Args(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			shards, err := loadShards(store, args)
			if err != nil {
				return err
			}
			run, err := results.Merge(shards)
			if err != nil {
				return err
			}
			if run.Name = name; name == "" {
				run.Name = commonName(shards)
			}
			if err := errors.Join(gatherMaps(store, run.Maps, args), gatherStderr(store, run.Cases, args)); err != nil {
				return err
			}
			writer, err := create(store, run.Header, "choose another --name", run.Cases...)
			if err != nil {
				return err
			}
			run = writer.Run()
			if err := writer.Close(); err != nil {
				return err
			}
			board := newScoreboard(run, withoutShards(storedRuns(cmd, store), shards), store.Path(run.Name))
			return board.print(cmd.OutOrStdout(), asJSON)
		},
	}
	arena.StoreFlag(cmd, &store)
	cmd.Flags().StringVar(&name, "name", "", "the merged run's name (default: the shards' own)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON in place of the table")
	return cmd
}

// loadShards also takes the --name that was given to "bench run --shard", which
// stands for every stored shard of that name.
func loadShards(store results.Store, args []string) ([]*results.Run, error) {
	stored, _ := store.Runs() // the table warns of unreadable ones
	var shards []*results.Run
	for _, arg := range args {
		before := len(shards)
		for _, run := range stored {
			if run.Shard.Count > 0 && run.Name == arg+shardSuffix(run.Shard) {
				shards = append(shards, run)
			}
		}
		if len(shards) == before {
			run, err := store.Load(arg)
			if err != nil {
				return nil, err
			}
			shards = append(shards, run)
		}
	}
	return shards, nil
}

// commonName returns the name that all shards were given, or "".
func commonName(shards []*results.Run) string {
	name := strings.TrimSuffix(shards[0].Name, shardSuffix(shards[0].Shard))
	for _, shard := range shards {
		if shard.Name != name+shardSuffix(shard.Shard) {
			return ""
		}
	}
	return name
}

// withoutShards keeps a merged run from being compared with its own parts.
func withoutShards(runs, shards []*results.Run) []*results.Run {
	return slices.DeleteFunc(runs, func(run *results.Run) bool {
		return slices.ContainsFunc(shards, func(shard *results.Run) bool { return shard.Name == run.Name })
	})
}

// gatherMaps copies the maps that are kept beside shards from other folders.
func gatherMaps(store results.Store, maps []results.Map, shardFiles []string) error {
	for _, m := range maps {
		for _, file := range shardFiles {
			text, err := results.Store{Dir: filepath.Dir(file)}.MapText(m.Hash)
			if absent(err) {
				continue
			}
			if err == nil {
				err = store.PutMap(text)
			}
			if err != nil {
				return err
			}
			break
		}
	}
	return nil
}

// gatherStderr copies what --keep-stderr saved beside shards from other folders.
func gatherStderr(store results.Store, cases []results.Case, shardFiles []string) error {
	for i, c := range cases {
		if !strings.HasPrefix(filepath.Clean(c.StderrFile), stderrDir+"/") {
			continue
		}
		for _, file := range shardFiles {
			text, err := os.ReadFile(filepath.Join(filepath.Dir(file), c.StderrFile))
			if absent(err) {
				continue
			}
			if err == nil {
				cases[i].StderrFile, err = copyStderr(store, c.StderrFile, text)
			}
			if err != nil {
				return err
			}
			break
		}
	}
	return nil
}

func absent(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) }
