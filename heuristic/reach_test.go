package heuristic

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

func prizes(g *sim.Game) (goals []sim.Pos) {
	for p, c := range g.Cells() {
		if c == sim.Lambda || c == sim.HigherOrderRock {
			goals = append(goals, sim.Pos(p))
		}
	}
	return goals
}

func TestSurvey(t *testing.T) {
	for _, c := range []struct {
		name, mine string
		lost, exit int // exit −1 is a lost lift
	}{
		{"open ground", `R.\.L`, 0, 0},
		{"walls", `R#\L`, 1, -1},
		{"a rock to undermine", `R*\L|..##`, 0, 1},
		{"a rock that would follow the robot down", `#*\L|#R##|#.##`, 1, -1},
		{"a rock pushed into a dead end", `R* L`, 0, -1},
		{"a rock pushed down a hole", `R* \L|## ##`, 0, 1},
		{"two rocks in a row", `R** \L`, 1, -1},
		{"a beard and no razor", `RW\L`, 1, -1},
		{"a razor to fetch", `!RW\L`, 0, 1},
		{"more beard than razors", `RW\WL||Razors 1`, 0, -1},
		{"a trampoline", `RA#1\L||Trampoline A targets 1`, 0, 0},
		{"the way behind a trampoline", `RA\#|1#L#||Trampoline A targets 1`, 0, 0},
		{"a rock that cannot fall", `LR@ `, 1, 0},
		{"a rock that can", `R@ |.# |L##`, 0, 0},
		{"a shallow dive", `RL|.#|\#||Water 2|Waterproof 3`, 0, 0},
		{"too deep a dive", `RL|.#|\#||Water 2|Waterproof 2`, 1, 0},
		{"rows of several words", "L" + strings.Repeat(".", 100) + "R" + strings.Repeat(" ", 100) + `\`, 0, 0},
	} {
		m := mine(t, c.mine)
		g := sim.NewGame(m)
		s := NewReach(m).Survey(g, prizes(g))
		if s.LiftLost {
			s.Exit = -1
		}
		if len(s.Lost) != c.lost || s.Exit != c.exit {
			t.Errorf("%s: %d lost and exit %d, want %d and %d", c.name, len(s.Lost), s.Exit, c.lost, c.exit)
		}
	}
}

// walk is the slow and obvious search that the fill and the distances are checked against.
func walk(m *sim.Map, from sim.Pos) map[sim.Pos]int32 {
	steps := map[sim.Pos]int32{from: 0}
	for queue := []sim.Pos{from}; len(queue) > 0; queue = queue[1:] {
		for _, d := range []sim.Pos{-1, 1, -m.Stride(), m.Stride()} {
			next := []sim.Pos{queue[0] + d}
			if c := m.At(next[0]); c.IsTrampoline() {
				next = append(next, m.Target(c))
			}
			for _, p := range next {
				if _, seen := steps[p]; !seen && isInside(m.At(p)) {
					steps[p], queue = steps[queue[0]]+1, append(queue, p)
				}
			}
		}
	}
	return steps
}

func TestFillAndPlanesAgreeWithPlainLoops(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		m := minetest.Random(t, rng, 200, 7)
		g := sim.NewGame(m)
		f, steps := newFlood(m), walk(m, g.Robot())
		f.open = f.pick(isInside)
		for p := range steps {
			if p == g.Robot() || m.At(p).IsTarget() {
				f.seed(f.bit(p))
			}
		}
		f.spread()
		rocks := f.kinds(g.Cells(), sim.Rock, sim.HigherOrderRock)
		r := NewReach(m)
		r.begin(g, nil)
		for p := range sim.Pos(m.Size()) {
			_, reached := steps[p]
			b, c := f.bit(p), m.At(p)
			if f.reached.has(b) != reached || rocks.has(b) != c.IsRock() || r.rocks.has(b) != c.IsRock() || r.empty.has(b) != (c == sim.Empty) ||
				r.open.has(b) != (c.IsOpen() || c == sim.Robot) {
				t.Fatalf("position %d is wrong in\n%v", p, m)
			}
		}
	}
}

func TestDistancesAgreeWithAPlainSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 300 {
		m := minetest.Random(t, rng, 12, 12)
		if strings.Contains(m.String(), "2") && !strings.Contains(m.String(), "targets 2") ||
			strings.Contains(m.String(), "1") && !strings.Contains(m.String(), "targets 1") {
			continue // a target that nothing leads to is a wall, which walk does not know
		}
		g, d := sim.NewGame(m), NewDistances(m)
		steps := walk(m, g.Robot())
		for _, p := range prizes(g) {
			want, ok := steps[p]
			if !ok {
				want = Far
			}
			if got := d.From(g.Robot(), d.To(p, 0)); got != want {
				t.Fatalf("distance to %d is %d, want %d, in\n%v", p, got, want, m)
			}
		}
	}
}

func BenchmarkSurvey(b *testing.B) {
	m := minetest.Shared(b, "sample/contest10")
	g, r := sim.NewGame(m), NewReach(m)
	goals := prizes(g)
	for b.Loop() {
		r.Survey(g, goals)
	}
}
