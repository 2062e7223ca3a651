package replay

import (
	"context"
	"slices"
	"time"

	"github.com/gdamore/tcell/v2"
)

// frameTime is the least time between two drawings of the terminal.
const frameTime = time.Second / 30

// player is the state of a replay on a terminal.
type player struct {
	canvas
	show    Show
	views   []*view
	step    int
	playing bool
	speed   int     // an index into speeds
	owed    float64 // the part of a step that is due
}

// Play shows the replay on an initialised screen, from the given step, until
// the user quits or ctx ends.
func (s Show) Play(ctx context.Context, screen tcell.Screen, from int, colour bool) {
	p := s.newPlayer(screen, from, colour)
	events, quit := make(chan tcell.Event), make(chan struct{})
	defer close(quit)
	go screen.ChannelEvents(events, quit)
	ticker := time.NewTicker(frameTime)
	defer ticker.Stop()
	p.draw()
	for before := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			if p.advance(now.Sub(before)) {
				p.draw()
			}
			before = now
		case event := <-events:
			switch event := event.(type) {
			case nil, *tcell.EventError:
				return // The terminal has gone.
			case *tcell.EventKey:
				if !p.press(event) {
					return
				}
			case *tcell.EventResize:
				screen.Sync()
			}
			p.draw()
		}
	}
}

// newPlayer starts playing from the start, and paused anywhere else.
func (s Show) newPlayer(screen tcell.Screen, from int, colour bool) *player {
	p := &player{show: s, canvas: canvas{screen, colour}, playing: from == 0, speed: slices.Index(speeds, s.speed())}
	for _, c := range s.cursors() {
		p.views = append(p.views, &view{cursor: c})
	}
	p.seek(from)
	return p
}

func (p *player) seek(step int) {
	p.step = min(max(step, 0), p.show.Steps())
	p.playing = p.playing && p.step < p.show.Steps()
	for _, v := range p.views {
		v.seek(p.step)
	}
}

// advance lets time pass, and reports whether the step has changed.
func (p *player) advance(passed time.Duration) bool {
	if !p.playing {
		return false
	}
	p.owed += min(passed, time.Second).Seconds() * float64(speeds[p.speed])
	steps := int(p.owed)
	p.owed -= float64(steps)
	p.seek(p.step + steps)
	return steps > 0
}

// press acts on a key, and reports whether to go on.
func (p *player) press(event *tcell.EventKey) bool {
	jump := func(step int) {
		p.playing = false
		p.seek(step)
	}
	stride := 1
	if event.Modifiers()&tcell.ModShift != 0 {
		stride = 10
	}
	switch key, r := event.Key(), event.Rune(); {
	case key == tcell.KeyEscape || key == tcell.KeyCtrlC || r == 'q' || r == 'Q':
		return false
	case r == ' ':
		if p.step == p.show.Steps() {
			p.seek(0)
		}
		p.playing = !p.playing && p.show.Steps() > 0
	case key == tcell.KeyRight || r == 'l':
		jump(p.step + stride)
	case key == tcell.KeyLeft || r == 'h':
		jump(p.step - stride)
	case key == tcell.KeyPgDn:
		jump(p.step + 100)
	case key == tcell.KeyPgUp:
		jump(p.step - 100)
	case key == tcell.KeyHome || r == 'g':
		jump(0)
	case key == tcell.KeyEnd || r == 'G':
		jump(p.show.Steps())
	case r == 'd' && p.show.Difference() > 0:
		jump(p.show.Difference())
	case key == tcell.KeyUp || r == '+' || r == '=':
		p.speed = min(p.speed+1, len(speeds)-1)
	case key == tcell.KeyDown || r == '-':
		p.speed = max(p.speed-1, 0)
	}
	return true
}
