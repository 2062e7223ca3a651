package explain

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

func explained(t *testing.T, m *sim.Map, route string, o Options) *Report {
	t.Helper()
	r, err := Route(t.Context(), m, sim.Route(route), o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEachCauseIsNamedWithItsStep(t *testing.T) {
	for name, c := range map[string]struct {
		mine, route string
		want        Loss
	}{
		"a rock plugs a pit": {"##*##|R . L|## ##|##\\##", "RRRW",
			Loss{Place: Place{3, 1}, Cause: Buried, Step: 4, Proved: true, Loosened: 3}},
		"a rock lies where it cannot break": {"R @ #|L####", "R",
			Loss{Place: Place{3, 2}, Cause: Buried, Proved: true}},
		"two rocks merge": {"@ *R|* *L", "W",
			Loss{Place: Place{2, 1}, Cause: Destroyed, Step: 1, Proved: true, Loosened: 1}},
		"a beard closes a corridor": {"###W#|R   \\|L####||Growth 2", "WW",
			Loss{Place: Place{5, 2}, Cause: Overgrown, Step: 2, Proved: true}},
		"the water rises": {"RL|.#|.#|.#|\\#||Flooding 4|Waterproof 0", "WWWWWWWW",
			Loss{Place: Place{1, 1}, Cause: Flooded, Step: 1, Proved: true}},
		"a trampoline leads one way": {"\\RA#1 L||Trampoline A targets 1", "RR",
			Loss{Place: Place{1, 1}, Cause: ShutOff, Step: 1, Proved: true}},
		"a rock falls behind the robot": {"##############*#|\\.............R |L###############", "R",
			Loss{Place: Place{1, 2}, Cause: ShutOff, Step: 1, Proved: true, Loosened: 1}},
		"walls":          {"RL#\\", "", Loss{Place: Place{4, 1}, Cause: ShutOff, Proved: true}},
		"stopping early": {"R\\.\\L", "R", Loss{Place: Place{4, 1}, Cause: Left, Step: 1, Proved: true}},
	} {
		m := minetest.Parse(t, strings.Split(c.mine, "|")...)
		if r := explained(t, m, c.route, Options{}); len(r.Missed) != 1 || r.Missed[0] != c.want {
			t.Errorf("%s: got %#v, want %#v", name, r.Missed, c.want)
		}
	}
}

func TestADeathIsTheFatalMoveAndHasABetterStop(t *testing.T) {
	r := explained(t, minetest.Parse(t, `#*#`, `R\L`, `# #`), "RD", Options{})
	var kinds []string
	for _, e := range r.Events() {
		kinds = append(kinds, e.Kind)
	}
	if w := r.Win; w.Step != 2 || w.Move != "D" || !w.Proved || r.Bound.Points[Death] != 25 || !slices.Equal(kinds, []string{"best stop", "win lost", "death"}) {
		t.Errorf("got %+v with the events %v", r, kinds)
	}
}

// corridor returns a mine too large to search, and a route that buries the lambda
// in each of its pits. It also returns the step of each burial.
func corridor(t *testing.T, pits int) (m *sim.Map, route string, burials []int) {
	rows := []string{"##", "R ", "##", "##"}
	for i := range pits {
		for y, pit := range []string{"*####", ".    ", " ####", `\####`} {
			rows[y] += pit
		}
		burials = append(burials, 5*i+4)
	}
	rows[1] += "L"
	return minetest.Parse(t, rows...), strings.Repeat("R", 5*pits+1), burials
}

func TestLossesAreDatedWhenTheSurveysRunOut(t *testing.T) {
	m, route, burials := corridor(t, 800)
	r := explained(t, m, route, Options{Quick: true})
	unproved := 0
	for i, l := range r.Missed {
		if l.Cause != Buried || l.Step != burials[i] || l.Loosened != l.Step-1 || l.Proved == (l.ProvedBy > 0) {
			t.Fatalf("loss %d is %#v", i, l)
		}
		unproved += min(l.ProvedBy, 1)
	}
	if len(r.Missed) != len(burials) || unproved == 0 {
		t.Errorf("%d lambdas were missed, and %d dated without a survey", len(r.Missed), unproved)
	}
	if w := r.Win; w.Step != 3 || w.Proved || w.ProvedBy != 4 || w.Prefix != "RR" {
		t.Errorf("got %+v", w)
	}
	counted := 0
	events := r.Events()
	for _, e := range events {
		counted += e.Count
	}
	if counted != len(burials) || len(events) > 2*maxLossEvents {
		t.Errorf("%d events count %d lambdas", len(events), counted)
	}
}

func TestAKnownWinShowsThatNothingWasLostBeforeTheRoutesPart(t *testing.T) {
	m, route, _ := corridor(t, 800)
	if w := explained(t, m, route, Options{Quick: true, Best: &Best{Score: 50_000, Route: sim.Route("RRRL")}}).Win; w.Step != 4 || !w.Proved {
		t.Errorf("got %+v", w)
	}
}

func TestItStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	m, route, _ := corridor(t, 3)
	if _, err := Route(ctx, m, sim.Route(route), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
