package explain

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

// future is everything that any way of going on from a state achieves.
type future struct {
	win       bool
	entered   map[sim.Pos]bool // cells where a lambda is collected alive
	collected int              // the most lambdas
}

// explore tries every move in every state. It trusts neither the hash nor the judges.
func explore(start *sim.Game) future {
	f := future{entered: map[sim.Pos]bool{}, collected: start.Collected()}
	seen := map[string]bool{}
	m := start.Map()
	timed := m.Growing() || m.Settings().Flooding > 0
	for queue := []*sim.Game{start.Clone()}; len(queue) > 0; queue = queue[1:] {
		g := queue[0]
		for _, move := range minetest.Moves {
			before := g.Collected()
			g.Step(move)
			if g.Collected() > before && !g.Outcome().Dead() {
				f.entered[g.Robot()], f.collected = true, max(f.collected, g.Collected())
			}
			f.win = f.win || g.Outcome() == sim.Win
			key := []byte(g.Board())
			if key = append(key, byte(g.Razors()), byte(g.Air()), byte(g.Collected())); timed {
				key = append(key, byte(g.Steps()))
			}
			if g.Outcome() == sim.Playing && !seen[string(key)] {
				seen[string(key)] = true
				queue = append(queue, g.Clone())
			}
			g.Undo()
		}
	}
	return f
}

func after(m *sim.Map, route sim.Route, step int) *sim.Game {
	g := sim.NewGame(m)
	for _, move := range route[:step] {
		g.Step(move)
	}
	return g
}

// wander returns a route of moves that mostly do something.
func wander(m *sim.Map, rng *rand.Rand, length int) (route sim.Route) {
	for g := sim.NewGame(m); len(route) < length; {
		if move := minetest.Moves[rng.IntN(len(minetest.Moves))]; g.Useful(move) || rng.IntN(6) == 0 {
			g.Step(move)
			route = append(route, move)
		}
	}
	return route
}

func TestEveryProvedClaimSurvivesExhaustiveSearch(t *testing.T) {
	if testing.Short() {
		t.Skip("searches 1,500 mines to the end")
	}
	rng := rand.New(rand.NewPCG(17, 1))
	checked := map[string]int{}
	for i := range 1500 {
		m := minetest.Random(t, rng, 4, 4)
		route := wander(m, rng, rng.IntN(10))
		r, err := Route(t.Context(), m, route, Options{Quick: i%4 > 0})
		if err != nil {
			t.Fatal(err)
		}
		check := func(claim string, holds bool) {
			t.Helper()
			if checked[claim]++; !holds {
				t.Fatalf("false claim %q of %v:\n%+v\n%v", claim, route, r, m)
			}
		}
		checkWin(m, route, r, check)
		checkLosses(m, route, r, check)
	}
	for _, claim := range []string{"fatal move", "never a win", "still a win", "buried", "flooded", "overgrown", "shut off", "left", "in a rock"} {
		if checked[claim] < 5 {
			t.Errorf("only %d claims of %q were checked", checked[claim], claim)
		}
	}
}

func checkWin(m *sim.Map, route sim.Route, r *Report, check func(string, bool)) {
	w := r.Win
	winnable := func(step int) bool { return explore(after(m, route, step)).win }
	if w.ProvedBy > 0 {
		check("no win after", !winnable(w.ProvedBy))
	}
	if w.Route != "" {
		shared := w.Step - 1
		if w.State == Possible {
			shared = r.Steps.Total
		}
		check("a win", sim.Play(m, sim.Route(w.Route)).Outcome() == sim.Win && sharedMoves(route, sim.Route(w.Route)) >= shared)
	}
	switch {
	case !w.Proved:
	case w.State == Lost:
		check("fatal move", winnable(w.Step-1) && !winnable(w.Step) && w.Move == string(route[w.Step-1]))
	case w.State == Impossible:
		check("never a win", !winnable(0))
	case w.State == Possible:
		check("still a win", winnable(r.Steps.Total))
	}
}

func checkLosses(m *sim.Map, route sim.Route, r *Report, check func(string, bool)) {
	check("every lambda", r.Collected+len(r.Missed) == m.Lambdas())
	for _, l := range r.Missed {
		if !l.Proved && l.ProvedBy == 0 {
			continue
		}
		step := max(l.Step, l.ProvedBy)
		g, p := after(m, route, step), m.Pos(l.X, l.Y)
		if l.Cause == Left {
			check("left", explore(after(m, route, record(m, route).last)).collected == m.Lambdas())
			continue
		}
		f := explore(g)
		gone := slices.DeleteFunc(slices.Clone(r.Missed), func(o Loss) bool { return !o.Proved || o.Cause == Left || o.Step > step })
		check("so many lost", f.collected <= m.Lambdas()-len(gone))
		switch {
		case l.Cause == Destroyed, l.ProvedBy > 0 && m.At(p) != sim.Lambda: // it may have moved since
		case g.At(p) == sim.HigherOrderRock:
			check("in a rock", f.collected < m.Lambdas())
		default:
			check(string(l.Cause), g.At(p) == sim.Lambda && !f.entered[p])
		}
	}
}

func TestEveryLambdaIsFollowedThroughFallsAndMerges(t *testing.T) {
	rng := rand.New(rand.NewPCG(17, 2))
	destroyed := 0
	for range 3000 {
		m := minetest.Random(t, rng, 9, 9)
		route := wander(m, rng, 25)
		h := record(m, route)
		for step := range len(h.moves) + 1 {
			var got, want []sim.Pos
			g := after(m, route, step)
			for p, c := range g.Cells() {
				if holdsLambda(c) {
					want = append(want, sim.Pos(p))
				}
			}
			for _, l := range h.lambdas {
				if !l.collected && (l.destroyed == 0 || l.destroyed > step) {
					got = append(got, l.at(step))
				}
			}
			slices.Sort(got)
			distinct := len(slices.Compact(slices.Clone(got))) == len(got)
			toCollect := h.end.Collected() - g.Collected()
			if !distinct || len(got)+toCollect != len(want) || slices.ContainsFunc(got, func(p sim.Pos) bool { return !slices.Contains(want, p) }) {
				t.Fatalf("after step %d of %v the lambdas are at %v, not %v:\n%v", step, route, want, got, m)
			}
		}
		for _, l := range h.lambdas {
			destroyed += min(l.destroyed, 1)
		}
	}
	if destroyed < 10 {
		t.Errorf("only %d lambdas were destroyed", destroyed)
	}
}

func TestAccountsAddUpAndCountTheSteps(t *testing.T) {
	rng := rand.New(rand.NewPCG(17, 3))
	for range 500 {
		m := minetest.Random(t, rng, 5, 5)
		route, other := wander(m, rng, rng.IntN(12)), wander(m, rng, 12)
		ours, theirs := sim.Play(m, route), sim.Play(m, other)
		r, err := Route(t.Context(), m, route, Options{Quick: true, Best: &Best{Score: theirs.Score(), Route: other}})
		if err != nil {
			t.Fatal(err)
		}
		context := fmt.Sprintf("%v against %v on\n%v", route, other, m)
		for _, a := range []Account{*r.Best, r.Bound} {
			sum := 0
			for _, cause := range Causes {
				sum += a.Points[cause]
			}
			if sum != a.Gap || a.Gap != a.Score-ours.Score() {
				t.Fatalf("%+v does not add up for %s", a, context)
			}
		}
		if r.Best.Gap != 0 && r.Best.Points[ExtraSteps] != ours.Steps()-theirs.Steps() {
			t.Fatalf("%+v miscounts the steps of %s", r.Best, context)
		}
		best := ours.Score()
		for step := range ours.Steps() {
			best = max(best, sim.Play(m, route[:step]).Score())
		}
		if stop := r.Steps.BestStop; (stop != nil) != (best > ours.Score()) || stop != nil && sim.Play(m, route[:stop.Step]).Score() != best {
			t.Fatalf("the best stop scores %d, not %+v, for %s", best, stop, context)
		}
		for _, p := range r.Curve {
			if want := sim.Play(m, route[:p.Step]).Score(); p.Score != want {
				t.Fatalf("the curve has %+v, not %d, for %s", p, want, context)
			}
		}
	}
}
