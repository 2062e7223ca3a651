package tour

import (
	"cmp"
	"slices"

	"github.com/lambdalifter/lifter/search/internal/job"
)

// Short reorders a few places whose distances are all known. The zero value is ready
// for use, and keeps its memory from one call to the next.
type Short struct {
	tour  tour
	links []link
}

// Order returns a short order of the places from 0 to count−1, which begins with the
// first and ends with the last. It is valid until the next call.
func (s *Short) Order(count int, distance func(a, b int32) int, meter *job.Meter) []int32 {
	t := &s.tour
	*t = tour{
		order: t.order[:0], place: t.place[:0], edges: t.edges[:0], near: t.near[:0], queue: t.queue[:0], queued: t.queued[:0], journal: t.journal[:0],
		measure: func(a, b int32, _ int) int { return distance(a, b) },
		going:   func() bool { meter.Tick(t.ticks + 4); t.ticks = 0; return true },
	}
	s.links = slices.Grow(s.links[:0], count*count)
	for a := range int32(count) {
		t.order, t.place, t.queued = append(t.order, a), append(t.place, a), append(t.queued, false)
		if a > 0 {
			t.edges = append(t.edges, int32(distance(a-1, a)))
		}
		first := len(s.links)
		for b := range int32(count) {
			if length := distance(a, b); a != b && length < Unknown {
				s.links = append(s.links, link{b, int32(length)})
			}
		}
		near := s.links[first:]
		slices.SortFunc(near, func(x, y link) int { return cmp.Or(cmp.Compare(x.length, y.length), cmp.Compare(x.to, y.to)) })
		t.near = append(t.near, near[:min(len(near), neighbours)])
		t.wake(a)
	}
	meter.Tick(count*count/4 + len(s.links))
	t.descend()
	return t.order
}

// Unknown is the distance to give Order for two places that are far apart.
const Unknown = 1000
