package replay

import (
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
)

func newScreen(t *testing.T, columns, rows int) tcell.SimulationScreen {
	screen := tcell.NewSimulationScreen("UTF-8")
	if err := screen.Init(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(screen.Fini)
	screen.SetSize(columns, rows)
	return screen
}

func shown(p *player) string {
	p.draw()
	cells, columns, _ := p.screen.(tcell.SimulationScreen).GetContents()
	var text strings.Builder
	for i, cell := range cells {
		if text.Write(cell.Bytes); (i+1)%columns == 0 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

func TestKeysAndClock(t *testing.T) {
	show := record(t, minetest.Parse(t, `R \ \   \L`, `##########`), "RRRRRRRRR", "RRRL")
	p := show.newPlayer(newScreen(t, 80, 24), 0, true)
	key := func(key tcell.Key, r rune) func() {
		return func() { p.press(tcell.NewEventKey(key, r, tcell.ModNone)) }
	}
	wait := func() { p.advance(time.Second / 4) }
	for i, step := range []struct {
		act  func()
		want string
	}{
		{wait, "step 2/9 R  score 48"},
		{key(tcell.KeyRune, ' '), "paused"},
		{wait, "step 2/9"},
		{key(tcell.KeyLeft, 0), "· R λ"},
		{key(tcell.KeyRight, 0), "· · R "},
		{key(tcell.KeyRune, 'd'), "step 4/4 L"},
		{key(tcell.KeyUp, 0), "16/s"},
		{key(tcell.KeyRune, ' '), "playing"},
		{wait, "step 8/9"},
		{wait, "Won at step 9 with score 216"},
		{key(tcell.KeyRune, ' '), "step 0/9"},
	} {
		if step.act(); !strings.Contains(shown(p), step.want) {
			t.Fatalf("after action %d the screen lacks %q:\n%s", i, step.want, shown(p))
		}
	}
}

func TestViewFollowsTheRobot(t *testing.T) {
	rows := strings.Split(strings.Repeat(strings.Repeat(".", 90)+"\n", 60), "\n")
	rows[0] = "RL" + rows[0][2:]
	show := record(t, minetest.Parse(t, rows...), strings.Repeat("D", 59)+strings.Repeat("R", 89)+strings.Repeat("UL", 50))
	for _, size := range [][2]int{{60, 16}, {2, 7}, {1, 1}} {
		p := show.newPlayer(newScreen(t, size[0], size[1]), 0, false)
		for step := 0; step <= show.Steps(); step += 1 + step%5 {
			p.seek(step)
			if lines := strings.Split(shown(p), "\n"); size[1] > headRows && !strings.Contains(strings.Join(lines[headRows:], ""), "R") {
				t.Fatalf("no robot at step %d:\n%s", step, shown(p))
			}
		}
	}
}

func TestPlayEndsOnQ(t *testing.T) {
	screen := newScreen(t, 80, 24)
	screen.InjectKey(tcell.KeyEnd, 0, tcell.ModNone)
	screen.InjectKey(tcell.KeyRune, 'q', tcell.ModNone)
	record(t, minetest.Parse(t, `R\L`), "RR").Play(t.Context(), screen, 0, true)
	if text, _, _ := screen.Get(0, headRows+1); text != "W" {
		t.Errorf("the ending starts with %q, want the W of Won", text)
	}
}
