package beam

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func TestOnlyGetawaysThatCanWinAreOpenings(t *testing.T) {
	for text, want := range map[string]bool{
		`####*#####|W  R.....\|#####....L`: true,
		`####*#####|W  R....#\|#####...L#`: false, // a lambda is walled in
		`####*#####|WL R.....\|#####.....`: false,
		`####*#####|W. R.....\|#####....L`: false, // the beard is shut in already
	} {
		j := jobtest.New(t, job.Config{Map: mine(t, text)})
		if got := findOpenings(j, jobtest.Meter(t, j.Map)); len(got) > 0 != want {
			t.Errorf("%s has the openings %v", text, got)
		}
	}
}

func TestAnEpisodeKeepsItsOpening(t *testing.T) {
	j := jobtest.New(t, job.Config{Map: mine(t, `####*#####|W  R.....\|#####....L`)})
	opening := sim.Route{sim.Right, sim.Right, sim.Right}
	longer := solution{route: append(slices.Clone(opening), sim.Right, sim.Right), score: 1}
	c := scheduler{m: j.Map, memory: 1 << 24, dice: dice{rand.New(rand.NewPCG(1, 2)), &j.Weights}}
	c.episode = episode{opening: opening, best: longer, winnable: longer}
	for range 200 {
		if s := c.next(job.Solution{}); s.inEpisode && (s.start < len(opening) || !slices.Equal(s.opening()[:len(opening)], opening)) {
			t.Fatalf("a pass begins with %s", s.opening())
		}
	}
}
