// Package astar is the best-first search that proves routes optimal.
//
// States wait in buckets by heuristic.Bound, and the highest bucket is expanded
// first, newest states first. Whatever cannot beat the job's best route is
// dropped, so once no bucket is left that route is optimal, and until then the
// highest bucket bounds the score. A state reached again no sooner than before
// is dropped too; states are told apart by a 64-bit hash.
//
// A node is only its parent and a move. A worker gets from one node to the next
// by undoing and stepping its own game, which is cheap because neighbours in a
// bucket are close relatives. Work goes in batches of two parallel phases: each
// worker strikes out the duplicates in its own shard of the table, and then they
// share out the expansions. No locks are needed, and the result does not depend
// on timing.
//
// The search gives up when its memory is full, which on all but small or
// rock-free mines happens long before the end.
package astar

import (
	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

const (
	batchPerWorker = 4096
	minParallel    = 256 // a smaller batch is not worth waking the other workers for
)

// node is a state, as the move that leads to it. Node 0 is the start.
type node struct {
	parent uint32
	step   uint32 // the number of steps since the prefix × 8 + the index of the last move
}

func (n node) steps() int     { return int(n.step >> 3) }
func (n node) move() sim.Move { return job.Moves[n.step&7] }

// entry is a state that waits to be expanded.
type entry struct {
	hash uint64
	node
}

// Search is the A* search of one job. It can be run in several slices.
type Search struct {
	job     *job.Job
	memory  int64
	ceiling int           // the bound of the start
	open    []pile[entry] // by how far below the ceiling their bound is
	top     int           // no bucket before this one holds anything
	waiting int
	nodes   pile[node]
	shards  []table
	workers []*expander

	batch []entry
	fresh [][]bool // by shard, then by entry of the batch: it is no duplicate
	parts []part
}

// New prepares to search in about this many bytes.
func New(j *job.Job, memory int64) job.Strategy {
	bound, start := heuristic.NewBound(j.Map), j.Start()
	s := &Search{
		job: j, memory: memory, ceiling: bound.Of(start),
		shards: make([]table, j.Workers), fresh: make([][]bool, j.Workers),
	}
	for range j.Workers {
		s.workers = append(s.workers, &expander{shared: bound})
	}
	s.push(0, entry{hash: start.Hash()})
	j.Prove(s.ceiling)
	return s
}

// Full reports whether the search has run out of memory.
func (s *Search) Full() bool {
	bytes := 8*int64(s.nodes.len) + 16*int64(s.waiting)
	for i := range s.shards {
		bytes += 3 * s.shards[i].bytes() // while it doubles
	}
	return bytes > s.memory
}

// Run searches for about quota nodes, and tells the job what it has proved.
func (s *Search) Run(quota int64) error {
	for until := s.job.Nodes() + quota; s.job.Nodes() < until && !s.job.Done() && !s.Full(); {
		s.take()
		if err := s.sift(); err != nil {
			return err
		}
		if err := s.expandBatch(); err != nil {
			return err
		}
		for s.top < len(s.open) && s.open[s.top].len == 0 {
			s.open[s.top] = pile[entry]{}
			s.top++
		}
		if s.top == len(s.open) {
			s.job.Prove(s.job.Best().Score)
		} else {
			s.job.Prove(max(s.job.Best().Score, s.ceiling-s.top))
		}
	}
	if s.Full() {
		return job.ErrExhausted
	}
	return nil
}

func (s *Search) push(bucket int, e entry) {
	for len(s.open) <= bucket {
		s.open = append(s.open, pile[entry]{})
	}
	s.open[bucket].push(e)
	s.waiting++
}

// take moves the newest entries of the highest bucket to the batch.
func (s *Search) take() {
	s.batch = s.open[s.top].cut(batchPerWorker*len(s.workers), s.batch[:0])
	s.waiting -= len(s.batch)
}

// sift turns the entries of the batch that are new into nodes, and drops the rest.
func (s *Search) sift() error {
	err := s.share(len(s.shards), func(_ *job.Worker, shard int) {
		fresh := s.fresh[shard][:0]
		for _, e := range s.batch {
			fresh = append(fresh, s.shardOf(e.hash) == shard && s.shards[shard].admit(e.hash, e.steps()))
		}
		s.fresh[shard] = fresh
	})
	if err != nil {
		return err
	}
	kept := s.batch[:0]
	for i, e := range s.batch {
		if s.fresh[s.shardOf(e.hash)][i] {
			kept = append(kept, e)
			s.nodes.push(e.node)
		}
	}
	s.batch = kept
	return nil
}

func (s *Search) shardOf(hash uint64) int { return int(hash & 0xFFFF * uint64(len(s.shards)) >> 16) }

// expandBatch expands the batch, whose entries are the newest nodes, and files their children.
func (s *Search) expandBatch() error {
	count := (len(s.batch) + partSize - 1) / partSize
	for len(s.parts) < count {
		s.parts = append(s.parts, part{})
	}
	first, incumbent := s.nodes.len-len(s.batch), s.job.Best().Score
	err := s.share(count, func(w *job.Worker, i int) {
		from := first + i*partSize
		s.workers[w.ID].expand(s, w, &s.parts[i], from, min(from+partSize, s.nodes.len), incumbent)
	})
	if err != nil {
		return err
	}
	for _, p := range s.parts[:count] {
		for _, c := range p.children {
			s.push(c.bucket, c.entry)
		}
	}
	return nil
}

// share does tasks 0 to count−1, and finishes them even when time is up, since
// a lost state would spoil the proof. Each worker takes a fixed stretch.
func (s *Search) share(count int, task func(w *job.Worker, i int)) error {
	run, workers := s.job.Run, len(s.workers)
	if len(s.batch) < minParallel {
		run, workers = s.job.RunAlone, 1
	}
	return run(job.Unlimited, func(w *job.Worker) {
		for i := count * w.ID / workers; i < count*(w.ID+1)/workers; i++ {
			task(w, i)
		}
	})
}
