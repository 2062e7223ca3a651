package play

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

func TestALineIsAlwaysWhereItsMovesLead(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	m := minetest.Parse(t, strings.Repeat(strings.Repeat(`.\ `, 20)+"\n", 59)+"RL")
	var route sim.Route
	for range 3 * undoDepth {
		route = append(route, minetest.Moves[rng.IntN(4)])
	}
	l := newLine(m, route)
	for range 200 {
		if rng.IntN(20) == 0 && l.step() > 2*undoDepth {
			l.move(minetest.Moves[rng.IntN(4)])
		} else {
			l.seek(l.step() + int(rng.NormFloat64()*undoDepth))
		}
		if want := sim.Play(m, l.played()); l.game.Board() != want.Board() || l.game.Score() != want.Score() {
			t.Fatalf("the game at step %d is not that of its moves", l.step())
		}
	}
}

func shown(screen tcell.SimulationScreen) string {
	cells, columns, _ := screen.GetContents()
	var text strings.Builder
	for i, cell := range cells {
		if text.Write(cell.Bytes); (i+1)%columns == 0 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

func TestKeys(t *testing.T) {
	screen := tcell.NewSimulationScreen("UTF-8")
	if err := screen.Init(); err != nil {
		t.Fatal(err)
	}
	defer screen.Fini()
	asked := 0
	s := newSession(screen, Setup{
		Mine: minetest.Parse(t, `#*###`, `R\W\L`, `# ###`, ``, `Razors 1`), Route: sim.Route("RDUUA"), From: 1,
		Save: func(sim.Route) (string, error) { return "", errors.New("the disk is full") },
		Bot: func(ctx context.Context, prefix, _ sim.Route) (sim.Route, error) {
			if asked++; asked == 1 {
				panic("boom")
			}
			<-ctx.Done()
			return append(prefix, sim.Route("RRR")...), nil
		},
	})
	key := func(key tcell.Key) func() { return func() { s.press(t.Context(), tcell.NewEventKey(key, 0, 0)) } }
	letter := func(r rune) func() { return func() { s.press(t.Context(), tcell.NewEventKey(tcell.KeyRune, r, 0)) } }
	answer := func() { s.take(<-s.answers) }
	for i, step := range []struct {
		act  func()
		want string
	}{
		{func() {}, "step 1/2  next D  score 49  at 2,2"},
		{letter('r'), "Crushed"},
		{key(tcell.KeyLeft), "step 2/2  score 23"},
		{letter('b'), "The game is over"},
		{key(tcell.KeyHome), "R λ W λ L"},
		{key(tcell.KeyRight), "step 1/2  next D"},
		{key(tcell.KeyRight), "cost a step"},
		{letter('U'), "step 1/2  next R"},
		{letter(' '), "step 2/2  score 48"},
		{letter('s'), "razors 0"},
		{letter('f'), "Not saved: the disk is full"},
		{letter('b'), "The bot is searching"},
		{answer, "The bot failed: boom"},
		{letter('b'), "The bot is searching"},
		{letter('u'), "step 3/3"},
		{answer, "The bot went on from step 3, and won with 144."},
		{key(tcell.KeyPgUp), "step 0/6"},
		{key(tcell.KeyEnd), "Won."},
	} {
		step.act()
		if s.draw(); !strings.Contains(shown(screen), step.want) {
			t.Fatalf("after action %d the screen lacks %q:\n%s", i, step.want, shown(screen))
		}
	}
	screen.SetSize(1, 1)
	s.draw()
}
