package runs

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/jsonl"
	"github.com/lambdalifter/lifter/internal/safefile"
	"github.com/lambdalifter/lifter/internal/textio"
	"github.com/lambdalifter/lifter/results"
)

const (
	orderVersion = 1
	ordersDir    = ".commands"
	maxOrderSize = 64 << 20
)

// Order is how some work was asked for, so that its name is enough to resume it.
// It has this machine's paths, and so lies beside the work, where git ignores it.
type Order struct {
	Version int `json:"version"`
	// Name is the work's. A shard's order is kept under the name of its own run.
	Name string `json:"name"`
	// Dir leads from the results folder to the one that the command was given in.
	Dir string `json:"dir"`
	// Flags has the values of each flag, from the command line or the settings.
	Flags map[string][]string `json:"flags"`
	// Bots are as they were built, so that a revision stays the same when its name moves.
	Bots []arena.Bot   `json:"bots"`
	Maps []results.Map `json:"maps"`
}

func orderPath(store results.Store, kind Kind, name string) string {
	return filepath.Join(store.Dir, ordersDir, kind.Prefix+"."+name+".json")
}

// Keep stores the order under the work's name.
func (o Order) Keep(store results.Store, kind Kind, name string) error {
	o.Version = orderVersion
	text, err := json.Marshal(o)
	if err == nil {
		err = jsonl.MakeIgnored(filepath.Join(store.Dir, ordersDir))
	}
	if err != nil {
		return err
	}
	return safefile.Write(orderPath(store, kind, name), text)
}

// Recall returns the order of the named work, where results.Last
// stands for the latest. If there is none, the error matches fs.ErrNotExist.
func Recall(store results.Store, kind Kind, name string) (*Order, error) {
	if jsonl.CheckName(kind.Noun, name) != nil {
		return nil, fs.ErrNotExist
	}
	if _, err := os.Stat(orderPath(store, kind, name)); err != nil && name == results.Last {
		if names := orderNames(store, kind); len(names) > 0 {
			name = names[0]
		}
	}
	file, err := os.Open(orderPath(store, kind, name))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	order, err := readOrder(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name(), err)
	}
	return order, nil
}

func readOrder(r io.Reader) (order *Order, err error) {
	text, err := textio.ReadAll(r, maxOrderSize)
	if order = new(Order); err == nil {
		err = json.Unmarshal(text, order)
	}
	if err == nil && (order.Version != orderVersion || jsonl.CheckName("run", order.Name) != nil || len(order.Bots) == 0 || len(order.Maps) == 0) {
		err = fmt.Errorf("it is not a command of version %d; give the whole command with --resume --name", orderVersion)
	}
	return order, err
}

// Nearest returns the work that a name with no order may mean: one of another kind, a
// shard of it, or the group that has a run of this name. The name is empty if there is none.
func Nearest(store results.Store, name string) (Kind, string) {
	var nearest string
	var itsKind Kind
	for _, kind := range []Kind{KindRun, KindMatch, KindStudy} {
		for _, stored := range orderNames(store, kind) {
			shard := shardSuffix.FindString(stored)
			stem := strings.TrimSuffix(stored, shard)
			if (name == stem || strings.HasPrefix(name, stem+"-") && strings.HasSuffix(name, shard)) && len(stored) > len(nearest) {
				itsKind, nearest = kind, stored
			}
		}
	}
	return itsKind, nearest
}

var shardSuffix = regexp.MustCompile(`-\d+of\d+$`)

// orderNames lists the orders of a kind, from the latest.
func orderNames(store results.Store, kind Kind) []string {
	entries, _ := os.ReadDir(filepath.Join(store.Dir, ordersDir))
	written := make(map[string]time.Time)
	for _, entry := range entries {
		name, ofKind := strings.CutPrefix(strings.TrimSuffix(entry.Name(), ".json"), kind.Prefix+".")
		if info, err := entry.Info(); ofKind && err == nil {
			written[name] = info.ModTime()
		}
	}
	return slices.SortedFunc(maps.Keys(written), func(a, b string) int { return cmp.Or(written[b].Compare(written[a]), cmp.Compare(b, a)) })
}
