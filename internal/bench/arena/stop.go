package arena

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// ExitInterrupted is the exit code after Ctrl-C, as shells report it.
const ExitInterrupted = 130

// Interruptible returns a context that ends on Ctrl-C, SIGTERM or, except under
// nohup, the loss of the terminal.
func Interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(ctx, signals...)
}
