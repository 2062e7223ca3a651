package tree_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/search/internal/tree"
	"github.com/lambdalifter/lifter/sim"
)

func TestWalkerAgreesWithPlayingEachRouteAfresh(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		m := minetest.Random(t, rng, 9, 9)
		var moves tree.Tree
		var walker tree.Walker
		g := sim.NewGame(m)
		moves.Reset()
		walker.Begin(&moves, g)
		nodes, routes := []tree.Node{tree.Root}, []sim.Route{nil}
		for n := range 300 {
			i, move := rng.IntN(len(nodes)), minetest.Moves[rng.IntN(len(minetest.Moves))]
			nodes, routes = append(nodes, moves.Add(nodes[i], move)), append(routes, append(slices.Clip(routes[i]), move))
			if n%50 == 49 {
				nodes, routes = nodes[len(nodes)-5:], routes[len(routes)-5:]
				walker.GoTo(tree.Root)
				before := moves.Len()
				moves.Keep([]*tree.Node{&nodes[0], &nodes[1], &nodes[2], &nodes[3], &nodes[4]})
				if moves.Len() >= before {
					t.Fatalf("Keep left all %d nodes", before)
				}
			}

			i = rng.IntN(len(nodes))
			walker.GoTo(nodes[i])
			want := sim.NewGame(m)
			for _, move := range routes[i] {
				want.Step(move)
			}
			if got := moves.AppendRoute(nil, nodes[i]); !slices.Equal(got, routes[i]) || g.Hash() != want.Hash() {
				t.Fatalf("route %v, want %v; board\n%swant\n%s", got, routes[i], g.Board(), want.Board())
			}
		}
	}
}
