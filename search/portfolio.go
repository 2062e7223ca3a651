package search

import (
	"errors"
	"slices"

	"github.com/lambdalifter/lifter/search/internal/job"
)

// The portfolio goes in rounds. Their slices of nodes double up to a limit.
const (
	firstSlice   = 16_000
	lastSlice    = 512_000
	sliceWorkers = 2 // share a slice; more get more
)

// member is a strategy with its claims on the portfolio's time and memory.
type member struct {
	start func(j *job.Job, memory int64) job.Strategy

	// shares is its part of the memory, relative to the other members'.
	shares int64
	// quota returns the nodes of its turn in a round with this slice; 0 sits the round out.
	quota func(slice int64) int64
	// longestRest is the most rounds that it sits out after turns that found nothing better.
	longestRest int

	strategy   job.Strategy // made at its first turn
	memory     int64
	rest, idle int // rounds to sit out after a turn, and those still left
	exhausted  bool
}

// runPortfolio divides the job's memory, and gives the members turns until the
// job is done or all are exhausted.
func runPortfolio(j *job.Job, members []*member) error {
	members = slices.DeleteFunc(members, func(m *member) bool { return m == nil })
	var shares int64
	for _, m := range members {
		shares += m.shares
	}
	for _, m := range members {
		m.memory = j.Memory * m.shares / max(shares, 1)
	}
	for slice := int64(firstSlice); !j.Done() && len(members) > 0; slice = min(2*slice, lastSlice) {
		for _, m := range members {
			if err := m.takeTurn(j, slice*int64(max(j.Workers/sliceWorkers, 1))); err != nil {
				return err
			}
		}
		members = slices.DeleteFunc(members, func(m *member) bool { return m.exhausted })
	}
	return nil
}

func (m *member) takeTurn(j *job.Job, slice int64) error {
	if m.idle > 0 || j.Done() {
		m.idle--
		return nil
	}
	quota := m.quota(slice)
	if quota == 0 {
		return nil
	}
	if m.strategy == nil {
		m.strategy = m.start(j, m.memory)
	}
	before := j.Best().Score
	err := m.strategy.Run(quota)
	m.rest = min(3*m.rest+2, m.longestRest)
	if j.Best().Score > before {
		m.rest = 0
	}
	m.idle = m.rest
	if m.exhausted = errors.Is(err, job.ErrExhausted); m.exhausted {
		m.strategy = nil
		return nil
	}
	return err
}
