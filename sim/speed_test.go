package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

// settled returns a square mine full of resting rocks, with the robot at the top left.
func settled(t testing.TB, size int) *sim.Game {
	rows := []string{"R" + strings.Repeat(" ", size-2) + "L"}
	for len(rows) < size {
		rows = append(rows, strings.Repeat(`*.\.`, size)[:size], strings.Repeat(".", size))
	}
	return sim.NewGame(minetest.Parse(t, rows[:size]...))
}

func TestStepsDoNotAllocateOnceWarm(t *testing.T) {
	g := sim.NewGame(minetest.Parse(t, `*@* W`, `R.*  `, `     `, `\   L`, "", "Growth 2", "Flooding 3"))
	var start sim.Snapshot
	allocations := testing.AllocsPerRun(10, func() {
		g.Save(&start)
		for _, move := range sim.Route("RWWDWW") {
			g.Step(move)
		}
		g.Undo()
		g.Restore(&start)
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkStep(b *testing.B) {
	for _, size := range []int{15, 1000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			g := settled(b, size)
			for i := 0; b.Loop(); i++ {
				g.Step(sim.Route("RL")[i%2])
				g.Forget()
				g.RewindClock()
			}
		})
	}
}

func BenchmarkStepAndUndo(b *testing.B) {
	g := settled(b, 1000)
	for b.Loop() {
		g.Step(sim.Right)
		g.Undo()
	}
}

func BenchmarkSaveAndRestore(b *testing.B) {
	g := settled(b, 27)
	var s sim.Snapshot
	for b.Loop() {
		g.Save(&s)
		g.Restore(&s)
	}
}
