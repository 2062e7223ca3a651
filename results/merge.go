package results

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Mismatch names the first thing that keeps cases measured under other from
// belonging in the same run as those under h, or returns "". Shards aside, it
// covers all that decides a score except the machine.
func (h Header) Mismatch(other Header) string {
	switch a, b := h.Bot, other.Bot; {
	case !slices.Equal(h.Maps, other.Maps):
		return "maps"
	case h.Seeds != other.Seeds || max(h.FirstSeed, 1) != max(other.FirstSeed, 1):
		return "seeds"
	case h.Budget != other.Budget:
		return "budget"
	case a.Command != b.Command:
		return "bot command"
	case a.Strategy != b.Strategy:
		return "strategy"
	case a.Workers != b.Workers:
		return "workers"
	case !maps.Equal(a.Weights, b.Weights):
		return "weights"
	case a.Hash != b.Hash:
		return "bot binary"
	}
	return ""
}

// Merge joins all the shards of a run, given in any order. It refuses a shard
// that is missing, doubled, unfinished or from a different run.
func Merge(shards []*Run) (*Run, error) {
	if len(shards) == 0 {
		return nil, errors.New("no shards to merge")
	}
	first := shards[0]
	merged := &Run{Header: first.Header}
	merged.Shard = Shard{}
	seen := make(map[int]*Run)
	for _, shard := range shards {
		switch index := shard.Shard.Index; {
		case shard.Shard.Count == 0:
			return nil, fmt.Errorf("%s is not a shard", shard.Name)
		case shard.Shard.Count != first.Shard.Count:
			return nil, fmt.Errorf("mismatched shards: %s is one of %d, and %s one of %d", first.Name, first.Shard.Count, shard.Name, shard.Shard.Count)
		case first.Mismatch(shard.Header) != "":
			return nil, fmt.Errorf("mismatched shards: %s and %s differ in %s", first.Name, shard.Name, first.Mismatch(shard.Header))
		case seen[index] != nil:
			return nil, fmt.Errorf("shard %d/%d is doubled: %s and %s", index, shard.Shard.Count, seen[index].Name, shard.Name)
		case len(shard.Missing()) > 0:
			return nil, fmt.Errorf("%s is unfinished: it lacks %d of its cases; finish it with --resume", shard.Name, len(shard.Missing()))
		}
		seen[shard.Shard.Index] = shard
		merged.Note = cmp.Or(merged.Note, shard.Note)
		for _, c := range shard.Cases {
			if host := shard.HostOf(c); host != merged.HostOf(c) {
				c.Host = host
			}
			merged.Cases = append(merged.Cases, c)
		}
		if shard.Started.Before(merged.Started) {
			merged.Started = shard.Started
		}
	}
	for index := 1; index <= first.Shard.Count; index++ {
		if seen[index] == nil {
			return nil, fmt.Errorf("shard %d/%d is missing (%d of %d given)", index, first.Shard.Count, len(seen), first.Shard.Count)
		}
	}
	merged.sort()
	return merged, nil
}
