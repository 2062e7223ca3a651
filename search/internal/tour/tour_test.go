package tour

import (
	"math/rand/v2"
	"testing"

	"github.com/lambdalifter/lifter/search/internal/grid"
)

// scatteredTour returns a tour of random points in the order drawn, with every site a neighbour of every other.
func scatteredTour(rng *rand.Rand, sites int) *tour {
	points := make([][2]int, sites)
	for i := range points {
		points[i] = [2]int{rng.IntN(100), rng.IntN(100)}
	}
	t := &tour{queued: make([]bool, sites), near: make([][]link, sites), going: func() bool { return true }}
	t.measure = func(a, b int32, _ int) int { return abs(points[a][0]-points[b][0]) + abs(points[a][1]-points[b][1]) }
	for site := range int32(sites) {
		t.order, t.place = append(t.order, site), append(t.place, site)
		if site > 0 {
			t.edges = append(t.edges, int32(t.measure(site-1, site, grid.Far)))
			t.length += t.measure(site-1, site, grid.Far)
		}
		for length := range 200 {
			for other := range int32(sites) {
				if other != site && t.measure(site, other, grid.Far) == length {
					t.near[site] = append(t.near[site], link{other, int32(length)})
				}
			}
		}
		t.wake(site)
	}
	return t
}

// checkTour compares everything that the tour keeps up to date with its order.
func checkTour(t *testing.T, got *tour, longest int) {
	t.Helper()
	length := 0
	for at, site := range got.order {
		if int(got.place[site]) != at {
			t.Fatalf("site %d is at %d, not %d", site, at, got.place[site])
		}
		if at > 0 {
			edge := got.measure(got.order[at-1], site, grid.Far)
			if length += edge; edge != int(got.edges[at-1]) {
				t.Fatalf("edge %d is %d long, not %d", at-1, edge, got.edges[at-1])
			}
		}
	}
	if length != got.length || length > longest {
		t.Fatalf("the length is %d, kept as %d, and should be at most %d", length, got.length, longest)
	}
	if got.order[0] != 0 || int(got.order[len(got.order)-1]) != len(got.place)-1 {
		t.Fatalf("an end has moved: %v", got.order)
	}
}

func TestTourStaysConsistentAndNeverGrows(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for sites := 5; sites < 40; sites++ {
		got := scatteredTour(rng, sites)
		length := got.length
		got.descend()
		if sites > 20 {
			length /= 2
		}
		checkTour(t, got, length)
		for range 20 {
			length = got.length
			j := 1 + rng.IntN(sites-3)
			got.kick(rng.IntN(j), j, j+1+rng.IntN(sites-2-j), grid.Far)
			checkTour(t, got, length)
		}
		length = got.length
		got.prune(15, 3, 0)
		checkTour(t, got, length-15*(sites-len(got.order)))
		got.descend()
		checkTour(t, got, length)
	}
}

func abs(n int) int { return max(n, -n) }
