package arena

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/lambdalifter/lifter/internal/cli"
)

// Interruptible returns a context that ends on Ctrl-C, SIGTERM or, except under
// nohup, the loss of the terminal.
func Interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(ctx, signals...)
}

// Prepare runs a command's start-up, which may be slow or wait for input, and
// abandons it with ExitInterrupted as soon as ctx ends. It must store nothing.
func Prepare(ctx context.Context, prepare func() error) error {
	prepared := make(chan error, 1)
	go func() { prepared <- prepare() }()
	select {
	case <-ctx.Done():
	case err := <-prepared:
		if ctx.Err() == nil {
			return err
		}
	}
	return cli.Exit(cli.ExitInterrupted, nil)
}
