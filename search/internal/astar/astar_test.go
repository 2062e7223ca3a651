package astar

import (
	"errors"
	"os"
	"runtime"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/search/internal/job"
)

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc + stats.StackInuse)
}

// Nearly every state of this mine has a set of lambdas of its own, for the bound's caches to keep.
func TestASearchAmongManyLambdasStaysInItsMemory(t *testing.T) {
	testenv.SkipIfShort(t)
	const memory, nodes = 16_000_000, 3_000_000 // half of the least that the bot accepts
	text, err := os.ReadFile(testenv.Shared(t, "faults", "many-lambdas.map"))
	if err != nil {
		t.Fatal(err)
	}
	j := job.New(t.Context(), job.Config{Map: minetest.Parse(t, string(text)), Workers: 1, Budget: nodes})
	j.ProveFromStart()
	before, s := liveBytes(), New(j, memory)
	if err := s.Run(nodes); err != nil && !errors.Is(err, job.ErrExhausted) {
		t.Fatal(err)
	}
	held := liveBytes() - before
	runtime.KeepAlive(s)
	if t.Logf("%d bytes after %d nodes", held, j.Nodes()); held > memory || j.Nodes() < nodes/2 {
		t.Errorf("want at most %d bytes after at least %d nodes", memory, nodes/2)
	}
}
