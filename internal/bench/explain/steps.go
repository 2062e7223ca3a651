package explain

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

const (
	stretchesListed = 3
	// shortestStretch keeps the walk between two neighbouring lambdas from being news.
	shortestStretch = 4
	// curveGains is how many gains a curve shows at most, with two points each.
	curveGains = 500
)

// Steps says where a route's steps went.
type Steps struct {
	Total int `json:"total"`
	// Idle counts the waits, and the moves that could not be obeyed.
	Idle int `json:"idle"`
	// NoGain lists the longest stretches with no gain, longest first.
	NoGain []Stretch `json:"no_gain"`
	// BestStop, if set, is the first place where stopping would have scored most,
	// which is more than the route did.
	BestStop *Point `json:"best_stop,omitempty"`
}

// Stretch is the steps from First to Last, both included.
type Stretch struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// Length returns the number of steps.
func (s Stretch) Length() int { return s.Last - s.First + 1 }

func (h *history) steps() Steps {
	s := Steps{Total: len(h.moves), Idle: h.idle, NoGain: []Stretch{}}
	afterEnd := s.Total + 1
	if h.end.Outcome() == sim.Win {
		afterEnd-- // entering the lift is a gain
	}
	previous := 0
	for _, gain := range append(slices.Clip(h.gains), afterEnd) {
		if stretch := (Stretch{previous + 1, gain - 1}); stretch.Length() >= shortestStretch {
			s.NoGain = append(s.NoGain, stretch)
		}
		previous = gain
	}
	slices.SortStableFunc(s.NoGain, func(a, b Stretch) int { return b.Length() - a.Length() })
	s.NoGain = s.NoGain[:min(len(s.NoGain), stretchesListed)]

	var best Point
	for i, step := range h.gains {
		if stop := stopping(step, i+1); step <= h.last && stop.Score > best.Score {
			best = stop
		}
	}
	if best.Score > h.end.Score() {
		s.BestStop = &best
	}
	return s
}

// stopping returns what an abort scores after a step.
func stopping(step, collected int) Point { return Point{step, sim.AbortPoints*collected - step} }

// curve returns the corners of the score's graph, or an even sample of them.
func (h *history) curve() []Point {
	points := []Point{{}}
	add := func(p Point) {
		if p.Step > points[len(points)-1].Step {
			points = append(points, p)
		}
	}
	for i := 0; i < len(h.gains) && h.gains[i] <= h.last; i += 1 + len(h.gains)/curveGains {
		add(stopping(h.gains[i]-1, i))
		add(stopping(h.gains[i], i+1))
	}
	collected, _ := slices.BinarySearch(h.gains, h.last+1)
	add(stopping(h.last, collected))
	add(Point{len(h.moves), h.end.Score()})
	return points
}
