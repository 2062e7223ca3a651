package region

import (
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/sim"
)

func groundOf(t *testing.T, lines ...string) *grid.Ground {
	m := minetest.Parse(t, lines...)
	g := sim.NewGame(m)
	return grid.NewGround(grid.NewTerrain(g, func() bool { return false }), g, jobtest.Meter(t, m))
}

func TestJumpsWaitForTheIslandToBeClearedAndNoneIsSkipped(t *testing.T) {
	gr := groundOf(t,
		`################`,
		`#R\AC#1\\B#2\\L#`,
		`#....#....#3...#`,
		`################`,
		``, `Trampoline A targets 1`, `Trampoline B targets 2`, `Trampoline C targets 3`)
	s := NewJumps(gr.Terrain, gr.Game).Stage(gr)
	next, skip := gr.At(gr.Pos(4, 3)), gr.At(gr.Pos(5, 3))
	if !s.Shut.Has(next) || !s.Shut.Has(skip) || !s.Onward[0].Trampolines.Has(next) {
		t.Errorf("the stage is %+v", s)
	}
	if !s.Holds(gr.Pos(3, 3)) || s.Holds(gr.Pos(8, 3)) {
		t.Error("the stage does not hold just the first island")
	}
}

func TestAJumpToNothingIsNoWayOn(t *testing.T) {
	gr := groundOf(t, `#R\\A#1..#`, ``, `Trampoline A targets 1`)
	if s := NewJumps(gr.Terrain, gr.Game).Stage(gr); len(s.Onward) > 0 {
		t.Errorf("it would go on by %+v", s.Onward)
	}
}

func TestTheOnlyRazorGoesToTheRicherVault(t *testing.T) {
	for razors, wantLeftOut := range map[string]bool{"Razors 1": true, "Razors 2": false} {
		gr := groundOf(t, `#\\W..R......W\\\\\#`, ``, `Growth 0`, razors)
		leftOut := AllotRazors(gr)
		if leftOut.Has(gr.Pos(4, 1)) != wantLeftOut || leftOut.Has(gr.Pos(2, 1)) != wantLeftOut || leftOut.Has(gr.Pos(14, 1)) {
			t.Errorf("%s: the poor vault left out is %v, the rich one %v", razors, leftOut.Has(gr.Pos(4, 1)), leftOut.Has(gr.Pos(14, 1)))
		}
	}
}

func TestAllottingRazorsStopsWithTheWork(t *testing.T) {
	vault := slices.Repeat([]string{`##` + strings.Repeat(`\`, 100)}, 100)
	m := minetest.Parse(t, slices.Concat([]string{`RW\`}, vault, []string{``, `Growth 0`, `Razors 1`})...)
	spent := func(budget int64) int64 {
		j := jobtest.New(t, job.Config{Map: m, Budget: budget})
		if err := j.RunAlone(job.Unlimited, func(w *job.Worker) {
			g, meter := j.Start(), &job.Meter{Worker: w}
			AllotRazors(grid.NewGround(grid.NewTerrain(g, j.Done), g, meter))
			meter.Going()
		}); err != nil {
			t.Fatal(err)
		}
		return j.Nodes()
	}
	whole := spent(job.Unlimited)
	if got := spent(whole / 2); got > whole*3/4 {
		t.Errorf("it spent %d nodes of a budget of %d", got, whole/2)
	}
}

func TestARoomIsCutOutAsASmallMine(t *testing.T) {
	gr := groundOf(t,
		`###########`,
		`#..#.*.#..#`,
		`#R...\....#`,
		`#..#...#..L`,
		`#..#####..#`,
		`#.........#`,
		`#.........#`,
		`###########`)
	rooms := FindRooms(gr)
	if len(rooms) != 1 || len(rooms[0].Doors) != 2 || rooms[0].Lambdas != 1 {
		t.Fatalf("found %+v", rooms)
	}
	text := rooms[0].Crossings(0)[0].CutOut(gr)
	if !strings.Contains(text, `R.\..L`) || sim.Play(minetest.Parse(t, text), sim.Route("RRRRR")).Outcome() != sim.Win {
		t.Errorf("cut out\n%s", text)
	}
}

func TestTheWalkOfAMazeWithoutLoopsIsTheOptimum(t *testing.T) {
	for seed := range uint64(8) {
		mine, err := maps.Recipe{Family: maps.Sparse, Width: 61, Height: 41, Seed: seed}.Draw()
		if err != nil {
			t.Fatal(err)
		}
		gr := groundOf(t, mine.Text)
		finish := sim.NoPos
		for _, offset := range gr.Offsets {
			if p := gr.Lift() + offset; gr.Cells[p].IsOpen() || p == gr.Game.Robot() {
				finish = p
			}
		}
		w := walk{ground: gr, lambda: func(p sim.Pos) bool { return gr.Cells[p] == sim.Lambda }}
		// A win takes one more step, into the lift.
		if score := w.score(BestWalk(gr, w.lambda, finish), finish); score != mine.Score && score != mine.Score+1 {
			t.Errorf("seed %d: the walk scores %d, and the optimum %d", seed, score, mine.Score)
		}
	}
}
