package getaway

import (
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func TestTheFirstGetawayIsAShortOne(t *testing.T) {
	for _, c := range []struct {
		name, want string
		found      bool
		rows       []string
	}{
		{"the beard is shut in already", "", true, []string{`R..W..\`, `.......`, `......L`}},
		{"a rock must come to rest", "W", true, []string{`R..W..*\`, `...... .`, `.......L`}},
		{"it must be shaved", "RS", true, []string{`R W..\`, `......`, `.....L`, "", "Razors 1"}},
		{"a rock must close the way", "RRR", true, []string{`####*#####`, `W  R.....\`, `#####....L`}},
		{"there is none", "", false, []string{`R W..\`, `......`, `.....L`}},
	} {
		m := minetest.Parse(t, c.rows...)
		g := sim.NewGame(m)
		gr, before := grid.NewGround(grid.NewTerrain(g, func() bool { return false }), g, jobtest.Meter(t, m)), g.Hash()
		found := false
		for moves := range All(gr, 1000) {
			if found = true; len(moves) != len(c.want) || g.Steps() != len(moves) {
				t.Errorf("%s: got %s with the game at step %d, want one as long as %q", c.name, moves, g.Steps(), c.want)
			}
			break
		}
		if found != c.found || g.Steps() != 0 || g.Hash() != before {
			t.Errorf("%s: found is %v, and the game is left at step %d", c.name, found, g.Steps())
		}
	}
}
