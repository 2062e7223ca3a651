package astar

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/sim"
)

// twin returns m with some cells redrawn as earth, space, rock or beard, and
// whether it has m's key and agrees with it on the reasons.
func twin(t *testing.T, rng *rand.Rand, m *sim.Map, reasons facts) (*sim.Map, bool) {
	b, lines := newBoard(sim.NewGame(m)), strings.Split(m.String(), "\n")
	kinds := []sim.Cell{sim.Earth, sim.Earth, sim.Empty, sim.Rock, sim.Beard}[:2+b.perCell]
	was, key := slices.Clone(b.truth), b.key(sim.NewGame(m))
	for _, p := range b.owners {
		old, c := b.cells[p], kinds[rng.IntN(len(kinds))]
		if keyed(old) || rng.IntN(3) > 0 {
			continue
		}
		if b.set(p, c); !agree(was, b.truth, reasons) {
			b.set(p, old)
			continue
		}
		x, y := m.XY(p)
		row := &lines[m.Height()-y]
		*row = (*row)[:x-1] + string(c.Symbol()) + (*row)[x:]
	}
	other := minetest.Parse(t, lines...)
	return other, b.key(sim.NewGame(other)) == key
}

func agree(a, b, reasons facts) bool {
	for i, word := range reasons {
		if (a[i]^b[i])&word != 0 {
			return false
		}
	}
	return true
}

// A route is played and taken back with random reasons at its end. Any mine that
// agrees on the reasons at its start must go the same way, or be blocked.
func TestReasonsDecideTheGame(t *testing.T) {
	testenv.SkipIfShort(t)
	rng := rand.New(rand.NewPCG(1, 2))
	compared := 0
	for range 6000 {
		m := minetest.Random(t, rng, 7, 6)
		g := sim.NewGame(m)
		b := newBoard(g)
		var route sim.Route
		var keys []uint64
		for n := 1 + rng.IntN(8); len(route) < n && g.Outcome() == sim.Playing; {
			if move := minetest.Moves[rng.IntN(6)]; move == sim.Wait || g.Useful(move) {
				g.Step(move)
				b.apply(g.Changes())
				route, keys = append(route, move), append(keys, b.key(g))
			}
		}
		reasons := make(facts, len(b.truth))
		for range 3 {
			b.need(reasons, b.owners[rng.IntN(len(b.owners))], fact(rng.IntN(3)))
		}
		asked, answers, outcome := slices.Clone(reasons), slices.Clone(b.truth), g.Outcome()
		for _, move := range slices.Backward(route) {
			b.undo(g, move, reasons)
		}
		for range 6 {
			other, ok := twin(t, rng, m, reasons)
			h, c := sim.NewGame(other), newBoard(g)
			for _, p := range c.owners {
				c.set(p, other.At(p))
			}
			for i := 0; ok && i < len(route); i++ {
				if ok = route[i] == sim.Wait || h.Useful(route[i]); ok {
					h.Step(route[i])
					if c.apply(h.Changes()); h.Outcome() == sim.Playing && c.key(h) != keys[i] {
						t.Fatalf("%v has another key after %d steps on\n%v\nthan on\n%v", route, i+1, other, m)
					}
				}
			}
			if ok && (h.Outcome() != outcome || !agree(answers, c.truth, asked)) {
				t.Fatalf("%v ends otherwise on\n%v\nthan on\n%v", route, other, m)
			} else if ok {
				compared++
			}
		}
	}
	if compared < 5000 {
		t.Errorf("only %d games were compared", compared)
	}
}

func TestReasonsKeepAUselessMoveUseless(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 1500 {
		m := minetest.Random(t, rng, 5, 4)
		g := sim.NewGame(m)
		b := newBoard(g)
		for _, move := range minetest.Moves {
			if move == sim.Wait || g.Useful(move) {
				continue
			}
			reasons := make(facts, len(b.truth))
			b.whyUseless(reasons, g.Robot(), move)
			if other, _ := twin(t, rng, m, reasons); sim.NewGame(other).Useful(move) {
				t.Fatalf("%c is useful on\n%v\nbut not on\n%v", move, other, m)
			}
		}
	}
}
