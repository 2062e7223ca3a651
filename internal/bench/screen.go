package bench

import (
	"context"
	"fmt"
	"os/signal"
	"syscall"

	"github.com/gdamore/tcell/v2"

	"github.com/lambdalifter/lifter/internal/bench/arena"
)

// withScreen lends the whole terminal to use, whose context a signal ends, and
// reports whether one did. It restores the terminal even if use panics.
func withScreen(ctx context.Context, use func(context.Context, tcell.Screen)) (signalled bool, err error) {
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
	use(ctx, screen)
	return ctx.Err() != nil, nil
}
