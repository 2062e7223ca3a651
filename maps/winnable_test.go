package maps

import (
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/sim"
)

func TestWinnableMapsAreWonAndRocky(t *testing.T) {
	for _, c := range []struct{ width, height, leastRocksPercent int }{
		{5, 5, 0}, {5, 200, 0}, {200, 5, 0}, {13, 31, 5}, {60, 40, 15}, {75, 110, 15},
	} {
		for seed := range uint64(2) {
			drawing := newCanvas(c.width, c.height, seed, 0)
			route, err := drawing.drawWinnable()
			if err != nil {
				t.Fatalf("%+v, seed %d: %v", c, seed, err)
			}
			m, err := drawing.parse()
			if err != nil {
				t.Fatal(err)
			}
			if outcome := sim.Play(m, route).Outcome(); outcome != sim.Win {
				t.Errorf("%+v, seed %d: the route ends in %v", c, seed, outcome)
			}
			if percent := 100 * strings.Count(m.String(), "*") / (c.width * c.height); percent < c.leastRocksPercent {
				t.Errorf("%+v, seed %d: only %d%% of the cells are rocks", c, seed, percent)
			}
		}
	}
}
