package runs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/lambdalifter/lifter/results"
)

// Merge joins shards, given by name or file, and stores them as one run. An empty
// name stands for the shards' own.
func Merge(store results.Store, args []string, name string) (merged *results.Run, shards []*results.Run, err error) {
	if shards, err = loadShards(store, args); err != nil {
		return nil, nil, err
	}
	if merged, err = results.Merge(shards); err != nil {
		return nil, nil, err
	}
	if err := errors.Join(gatherMaps(store, merged.Maps, args), gatherStderr(store, merged.Cases, args)); err != nil {
		return nil, nil, err
	}
	save := func(name string) error {
		merged.Name = name
		writer, err := store.Create(merged.Header, merged.Cases...)
		if err != nil {
			return err
		}
		merged = writer.Run()
		return writer.Close()
	}
	if name = cmp.Or(name, commonName(shards)); name == "" {
		_, err = createUnnamed(KindRun, save)
	} else if err = save(name); errors.Is(err, fs.ErrExist) {
		err = fmt.Errorf("%s already exists; choose another --name", store.Path(name))
	}
	return merged, shards, err
}

// loadShards also takes the --name that was given to "bench run --shard", which
// stands for every stored shard of that name.
func loadShards(store results.Store, args []string) ([]*results.Run, error) {
	stored, _ := store.Runs() // the table warns of unreadable ones
	var shards []*results.Run
	for _, arg := range args {
		before := len(shards)
		for _, run := range stored {
			if run.Shard.Count > 0 && run.Name == arg+ShardSuffix(run.Shard) {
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
	name := strings.TrimSuffix(shards[0].Name, ShardSuffix(shards[0].Shard))
	for _, shard := range shards {
		if shard.Name != name+ShardSuffix(shard.Shard) {
			return ""
		}
	}
	return name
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
