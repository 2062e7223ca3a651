package search_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/sim"
)

func randomMoves(rng *rand.Rand, n int) (route sim.Route) {
	for range n {
		route = append(route, sim.Move("LRUDWS"[rng.IntN(6)]))
	}
	return route
}

func TestAPrefixIsKeptAndProofsHoldForIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(21, 22))
	for i := range trials(400) {
		m, prefix := minetest.Random(t, rng, 4, 4), randomMoves(rng, 1+i%5)
		g := sim.NewGame(m)
		for _, move := range prefix {
			g.Step(move)
		}
		best, s := minetest.Optimum(g), strategies[i%len(strategies)]
		r, err := search.Solve(t.Context(), m, search.Options{Strategy: s, Prefix: prefix, Nodes: 20_000})
		if err != nil || !strings.HasPrefix(r.Route.String(), prefix.String()) || sim.Play(m, r.Route).Score() != r.Score ||
			r.Bound < best || s == search.Auto && r.Score != best {
			t.Fatalf("%s after %v: %+v, %v; the optimum is %d on\n%v", s, prefix, r, err, best, m)
		}
	}
}

func TestARouteIsNeverLongerThanTheStepLimit(t *testing.T) {
	m := minetest.Parse(t, `R.\#`)
	if r, err := search.Solve(t.Context(), m, search.Options{Prefix: sim.Route("WW"), Nodes: 1000}); err != nil || r.Route.String() != "WWRR" {
		t.Errorf("got %s, %v", r.Route, err)
	}
}

func TestImproveNeverScoresLess(t *testing.T) {
	m := quarry(t)
	good := solve(t.Context(), t, m, search.Options{Nodes: 100_000})
	for _, s := range strategies {
		wasteful := slices.Concat(good.Route, sim.Route("WWW"))
		if r := solve(t.Context(), t, m, search.Options{Strategy: s, Improve: wasteful, Nodes: 2000}); r.Score < good.Score {
			t.Errorf("%s made %d of %d", s, r.Score, good.Score)
		}
	}
	if _, err := search.Solve(t.Context(), m, search.Options{Prefix: sim.Route("W"), Improve: good.Route}); err == nil {
		t.Error("a route that does not begin with the prefix was accepted")
	}
}
