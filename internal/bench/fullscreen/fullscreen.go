// Package fullscreen takes over the terminal, and gives it back on Ctrl-Z, a signal or a panic.
package fullscreen

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/gdamore/tcell/v2"

	"github.com/lambdalifter/lifter/internal/bench/arena"
)

// Lend lends the whole terminal to use, whose context a signal ends, and
// reports whether one did. It restores the terminal even if use panics.
func Lend(ctx context.Context, use func(context.Context, tcell.Screen)) (signalled bool, err error) {
	ctx, stop := arena.Interruptible(ctx)
	defer stop()
	ctx, stopQuit := signal.NotifyContext(ctx, syscall.SIGQUIT)
	defer stopQuit()
	screen, err := tcell.NewScreen()
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return false, fmt.Errorf("cannot use this terminal (%w)", err)
	}
	defer screen.Fini()
	stoppable := &stoppableScreen{Screen: screen, signals: make(chan os.Signal, 2)}
	defer stoppable.listen()()
	use(ctx, stoppable)
	return ctx.Err() != nil, nil
}

// stoppableScreen gives the terminal back when the process is told to stop, and
// takes it again when it continues, since the shell has reset it meanwhile.
// Nothing may draw on a suspended screen. So a signal only poses as a change of
// size, which the goroutine that draws answers with Sync, and Sync does the work.
type stoppableScreen struct {
	tcell.Screen
	signals chan os.Signal
	lost    bool // the terminal could not be taken again
}

func (s *stoppableScreen) listen() (end func()) {
	wake := make(chan os.Signal, 2)
	signal.Notify(wake, syscall.SIGTSTP, syscall.SIGCONT)
	go func() {
		for received := range wake {
			s.signals <- received
			_ = s.PostEvent(tcell.NewEventResize(s.Size()))
		}
	}()
	return func() {
		signal.Stop(wake)
		close(wake)
	}
}

func (s *stoppableScreen) Sync() {
	for len(s.signals) > 0 && !s.lost {
		_ = s.Suspend()
		for <-s.signals == syscall.SIGTSTP {
			_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
		}
		if err := s.Resume(); err != nil {
			s.lost = true
			_ = s.PostEvent(tcell.NewEventError(err))
		}
	}
	if !s.lost {
		s.Screen.Sync()
	}
}

func (s *stoppableScreen) Show() {
	if !s.lost {
		s.Screen.Show()
	}
}
