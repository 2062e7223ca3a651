package explain

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/maps"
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

func TestTheKillerIsNamed(t *testing.T) {
	for _, c := range []struct{ mine, route, want string }{
		{`#*#|R\L|# #`, "RD", "crushed at step 2 by the rock from 2,3"},
		{"  @|   |   |   |R L|###", "WWW", ""},
		{"L @|   |   |   |R  ", "RRW", "crushed at step 3 by the higher-order rock from 3,5"},
		{"L@ |#* |## |## |R  ", "RRWWWW", "crushed at step 3 by the higher-order rock from 2,5"},
		{"RL|  ||Water 1|Waterproof 2", "DWWW", "drowned at step 3 at 1,1, after 3 steps under water"},
	} {
		r := explained(t, minetest.Parse(t, strings.Split(c.mine, "|")...), c.route, Options{Quick: true})
		told := slices.ContainsFunc(r.Events(), func(e Event) bool { return e.Text == "The robot was "+c.want+"." })
		if (r.Death != nil) != (c.want != "") || told != (c.want != "") {
			t.Errorf("%s: got %v, want %q", c.mine, r.Death, c.want)
		}
	}
}

func TestTheKillerIsARockOfTheMap(t *testing.T) {
	rng, crushed := rand.New(rand.NewPCG(5, 6)), 0
	for range 3000 {
		m := minetest.Random(t, rng, 7, 7)
		route := wander(m, rng, 20)
		f, end := FatalityOf(m, route), sim.Play(m, route)
		if end.Outcome() != sim.Crushed {
			continue
		}
		crushed++
		rock, overhead := m.At(m.Pos(f.From.X, f.From.Y)), end.At(end.Robot()+m.Stride())
		if !rock.IsRock() || (rock == sim.Rock) != (overhead == sim.Rock) || f.From.Y <= f.Y+1 {
			t.Fatalf("%v on\n%v\n%v", f, m, route)
		}
	}
	if crushed < 100 {
		t.Errorf("only %d robots were crushed", crushed)
	}
}

func TestDryLambdasAreNotFlooded(t *testing.T) {
	shaft := `\R\L|#.##|#.##|#.##|#.##|#.##||Water 5|Waterproof 4`
	for _, c := range []struct {
		mine, route string
		want        Loss
	}{
		{shaft, "DDDD", Loss{Cause: OutOfAir, Step: 3}},
		{shaft, "DDDDD", Loss{Cause: OutOfAir, Step: 3}},
		{`LR#\\|#.#.#|#...#||Water 2|Waterproof 2`, "W", Loss{Cause: ShutOff}},
	} {
		r := explained(t, minetest.Parse(t, strings.Split(c.mine, "|")...), c.route, Options{})
		if len(r.Missed) != 2 || slices.ContainsFunc(r.Missed, func(l Loss) bool { return l.Cause != c.want.Cause || l.Step != c.want.Step }) {
			t.Errorf("%s: got %+v, want %+v", c.route, r.Missed, c.want)
		}
	}
}

// The estimate gives up some lambdas of these rooms at once, though the known route takes them all.
func TestAWinIsNeverEstimatedToBeImpossibleFromTheStart(t *testing.T) {
	mine, err := maps.Recipe{Family: maps.Rooms, Width: 200, Height: 150, Seed: 1}.Draw()
	if err != nil {
		t.Fatal(err)
	}
	m := minetest.Parse(t, mine.Text)
	r := explained(t, m, "RRRR", Options{Quick: true})
	if w := r.Win; w.State != Unknown || !strings.Contains(w.Sentence(), "not known") || r.Missed[0].Certainty() != "not known" {
		t.Errorf("%s The first loss is %+v", w.Sentence(), r.Missed[0])
	}
	r = explained(t, m, "RRRR", Options{Quick: true, Best: &Best{Score: mine.Score}})
	if r.Win.State != Possible || r.Missed[0].Cause != Left {
		t.Errorf("with a known win: %s The first loss is %+v", r.Win.Sentence(), r.Missed[0])
	}
}
