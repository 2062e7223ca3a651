package heuristic

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

// Every state of every game is held against the outlook of each state before it.
func TestNoGameContradictsAnOutlook(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	var ruledOut, cutShort int
	for range 1500 {
		m := minetest.Random(t, rng, 8, 7)
		for range 8 {
			var outlooks []*Outlook
			var bounds []int
			for g := sim.NewGame(m); g.Outcome() == sim.Playing; {
				if g.Steps()%5 == 0 {
					o := NewOutlook(g.Clone())
					outlooks, bounds = append(outlooks, o), append(bounds, o.Bound())
					ruledOut += min(1, m.Lambdas()-g.Collected()-o.lambdas.count()-o.hidden.count())
					cutShort += min(1, m.StepLimit()-o.LastStep())
				}
				g.Step(minetest.Moves[rng.IntN(4+2*rng.IntN(2))])
				for i, o := range outlooks {
					alive, had := g.Outcome() != sim.Win && !g.Outcome().Dead(), o.g.Collected()+o.lambdas.count()+o.hidden.count()
					if g.Steps() > o.LastStep() || g.Score() > bounds[i] || g.Outcome() == sim.Win && !o.MayWin() ||
						alive && (!o.MayEnter(g.Robot()) || g.Collected() > had) {
						t.Fatalf("step %d leaves\n%safter the outlook of step %d in\n%sof\n%v", g.Steps(), g.Board(), o.g.Steps(), o.g.Board(), m)
					}
				}
			}
		}
	}
	if ruledOut < 1000 || cutShort < 1000 {
		t.Errorf("the mines were too dull: %d outlooks rule out a lambda, %d end early", ruledOut, cutShort)
	}
}

func TestOutlookBound(t *testing.T) {
	for _, c := range []struct {
		name, mine string
		want       int
	}{
		{"a spanning tree", `R \  \ L|########`, 143},
		{"a rock that cannot be pushed", `R\*\L|#####`, 49},
		{"a rock that can", `R\* \L|######`, 145},
		{"a rock that can be undermined", `R\*\L|#..##`, 146},
		{"two rocks side by side", `R\** \L|#######`, 49},
		{"rocks in front of the lift", `R\ **L|######`, 49},
		{"a beard and no razor", `R\W\L|#####`, 49},
		{"a beard and a razor", `R\W\L|#####||Razors 1`, 146},
		{"a higher-order rock on the floor", `L\R@  |######`, 49},
		{"a higher-order rock by a pit", `L\R@  |#### #`, 147},
		{"a lambda too deep", `R\L|.##|.##|.##|\##||Water 4|Waterproof 2`, 49},
		{"a lambda to drown for", `R#L|.##|\##||Water 2|Waterproof 1`, 24},
		{"five steps before the robot drowns", `R\\\\\\\\L|##########||Water 9|Waterproof 4`, 196},
		{"the water rises", `R\\\\\\\\L|##########||Flooding 2|Waterproof 0`, 196},
	} {
		g := sim.NewGame(mine(t, c.mine))
		if got, best := NewOutlook(g).Bound(), minetest.Optimum(g); got != c.want || got < best {
			t.Errorf("%s: got %d, want %d; the optimum is %d", c.name, got, c.want, best)
		}
	}
}

// A mine moved sideways has the same outlook, wherever the words of a bit row end.
func TestOutlookAcrossWords(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 1000 {
		m := minetest.Random(t, rng, 8, 7)
		shift, lines := 55+rng.IntN(10), strings.Split(m.String(), "\n")
		for y := range m.Height() {
			lines[y] = strings.Repeat("#", shift) + lines[y]
		}
		wide := minetest.Parse(t, lines...)
		a, b := newRoom(sim.NewGame(m)), newRoom(sim.NewGame(wide))
		a.grow()
		b.grow()
		dropsA, dropsB := a.drops(), b.drops()
		for p := range m.Pos(0, m.Height()+1) {
			x, y := m.XY(p)
			if i, j := a.bit(p), b.bit(wide.Pos(x+shift, y)); a.entered.has(i) != b.entered.has(j) || dropsA.has(i) != dropsB.has(j) {
				t.Fatalf("moved by %d, cell (%d, %d) differs in\n%v", shift, x, y, m)
			}
		}
	}
}
