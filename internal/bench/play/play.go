// Package play lets a person play a mine on a terminal, with undo and redo, and
// hand over to the bot at any step. One goroutine owns the game and the screen;
// the bot searches on another, from a copy of the moves.
package play

import (
	"context"
	"fmt"
	"unicode"

	"github.com/gdamore/tcell/v2"

	"github.com/lambdalifter/lifter/internal/bench/replay"
	"github.com/lambdalifter/lifter/sim"
)

// pageSteps is how far Page Up and Page Down go.
const pageSteps = 100

var help = []string{
	"arrows move  space wait  s shave  u undo  r redo  home/end/pgup/pgdn jump",
	"b let the bot go on  f save to a file  q quit",
}

var (
	arrowMoves  = map[tcell.Key]sim.Move{tcell.KeyLeft: sim.Left, tcell.KeyRight: sim.Right, tcell.KeyUp: sim.Up, tcell.KeyDown: sim.Down}
	letterMoves = map[rune]sim.Move{' ': sim.Wait, 'w': sim.Wait, 's': sim.Shave}
)

// Setup says what to play.
type Setup struct {
	Title  string
	Mine   *sim.Map
	Route  sim.Route // may be empty
	From   int       // the step of Route to start at
	Colour bool
	// Bot returns a route that begins with prefix and scores no less than known,
	// which begins so too. It answers soon after ctx ends.
	Bot func(ctx context.Context, prefix, known sim.Route) (sim.Route, error)
	// Save stores a route, and returns the name of its file.
	Save func(sim.Route) (string, error)
}

// Result is how a session ended.
type Result struct {
	Route       sim.Route // the moves up to the step that was on the screen
	Interrupted bool      // by Ctrl-C
}

// session is the state of the terminal's goroutine.
type session struct {
	Setup
	*line
	live    *replay.Live
	message string

	// stopBot is set while the bot searches. Its answer comes on answers.
	stopBot context.CancelFunc
	answers chan answer
}

type answer struct {
	route sim.Route
	err   error
}

// Run plays on an initialised screen until the user quits, ctx ends or the terminal goes.
func Run(ctx context.Context, screen tcell.Screen, setup Setup) Result {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := newSession(screen, setup)
	events := make(chan tcell.Event)
	go screen.ChannelEvents(events, ctx.Done())
	for {
		s.draw()
		select {
		case <-ctx.Done():
			return Result{Route: s.played()}
		case a := <-s.answers:
			s.take(a)
		case event := <-events:
			switch event := event.(type) {
			case nil, *tcell.EventError:
				return Result{Route: s.played()}
			case *tcell.EventResize:
				screen.Sync()
			case *tcell.EventKey:
				if !s.press(ctx, event) {
					return Result{s.played(), event.Key() == tcell.KeyCtrlC}
				}
			}
		}
	}
}

func newSession(screen tcell.Screen, setup Setup) *session {
	s := &session{
		Setup: setup, line: newLine(setup.Mine, setup.Route), answers: make(chan answer, 1),
		live: replay.NewLive(screen, setup.Colour, setup.Title, setup.Mine),
	}
	s.seek(setup.From)
	return s
}

func (s *session) draw() {
	progress := fmt.Sprintf("step %d/%d", s.step(), len(s.moves))
	if s.step() < len(s.moves) {
		progress += fmt.Sprintf("  next %c", s.moves[s.step()])
	}
	message := s.message
	if message == "" {
		message = map[sim.Outcome]string{
			sim.Win: "Won.", sim.Abort: "The step limit is reached.", sim.Crushed: "Crushed; u undoes.", sim.Drowned: "Drowned; u undoes.",
		}[s.game.Outcome()]
	}
	s.live.Draw(s.game, progress, message, help...)
}

// press acts on a key, and reports whether to go on.
func (s *session) press(ctx context.Context, event *tcell.EventKey) bool {
	key, letter := event.Key(), rune(0)
	if key == tcell.KeyRune {
		letter = unicode.ToLower(event.Rune())
	}
	if key == tcell.KeyCtrlC || letter == 'q' {
		return false
	}
	if s.stopBot != nil {
		s.stopBot()
		return true
	}
	s.message = ""
	switch {
	case arrowMoves[key] != 0:
		s.play(arrowMoves[key])
	case letterMoves[letter] != 0:
		s.play(letterMoves[letter])
	case letter == 'u' || key == tcell.KeyBackspace || key == tcell.KeyBackspace2:
		s.seek(s.step() - 1)
	case letter == 'r':
		s.seek(s.step() + 1)
	case key == tcell.KeyPgUp:
		s.seek(s.step() - pageSteps)
	case key == tcell.KeyPgDn:
		s.seek(s.step() + pageSteps)
	case key == tcell.KeyHome:
		s.seek(0)
	case key == tcell.KeyEnd:
		s.seek(len(s.moves))
	case letter == 'b':
		s.askBot(ctx)
	case letter == 'f' || key == tcell.KeyCtrlS:
		s.save()
	}
	return true
}

func (s *session) play(move sim.Move) {
	if s.game.Outcome() != sim.Playing {
		return
	}
	useless := move != sim.Wait && !s.game.Useful(move)
	if s.move(move); useless && s.game.Outcome() == sim.Playing {
		s.message = "That gained nothing and cost a step; u undoes."
	}
}

func (s *session) save() {
	if name, err := s.Save(s.played()); err != nil {
		s.message = "Not saved: " + err.Error()
	} else {
		s.message = fmt.Sprintf("Saved up to step %d in %s.", s.step(), name)
	}
}

func (s *session) askBot(ctx context.Context) {
	if s.game.Outcome() != sim.Playing {
		s.message = "The game is over; undo a step before you ask the bot."
		return
	}
	ctx, s.stopBot = context.WithCancel(ctx)
	s.message = "The bot is searching; any key takes its best so far."
	prefix, known := s.played(), s.moves // no key changes the moves until it has answered
	go func() {
		var a answer
		defer func() {
			// A panic on this goroutine would end the program with the terminal still raw.
			if cause := recover(); cause != nil {
				a.err = fmt.Errorf("%v", cause)
			}
			s.answers <- a
		}()
		a.route, a.err = s.Bot(ctx, prefix, known)
	}()
}

// take plays the bot's answer.
func (s *session) take(a answer) {
	s.stopBot()
	s.stopBot = nil
	from := s.step()
	if a.err != nil {
		s.message = "The bot failed: " + a.err.Error()
		return
	}
	if len(a.route) <= from || a.route[from] == sim.Stop {
		s.message = "The bot finds nothing better than stopping here."
		return
	}
	s.follow(a.route)
	ending := "stopped"
	if s.game.Outcome() == sim.Win {
		ending = "won"
	}
	s.message = fmt.Sprintf("The bot went on from step %d, and %s with %d.", from, ending, s.game.Score())
}
