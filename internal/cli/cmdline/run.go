// Package cmdline runs the bench and puzzle commands with cobra. A command is a
// function from arguments and three streams to an exit code, so that a test
// can run it in process; every failure becomes one line on standard error.
package cmdline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
)

// Run executes root and returns the exit code: ExitError for any error that
// does not come from Exit, and whenever standard output could not be written.
func Run(ctx context.Context, root *cobra.Command, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	// Given nil, cobra would read os.Args.
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	out := &checkedWriter{Writer: stdout}
	if root.SetOut(out); cli.IsTerminal(stdout) {
		root.SetOut(stdout) // commands must be able to tell a terminal
	}
	root.SetErr(stderr)
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see '%s --help')", err, cmd.CommandPath())
	})
	root.InitDefaultCompletionCmd()
	refuseUnknownSubcommands(root)
	var helpErr error
	refuseUnknownHelp(root, &helpErr)
	readIntegersAsDecimal(root)

	err := cmp.Or(root.ExecuteContext(ctx), helpErr)
	if lost := out.failure.Load(); lost != nil {
		if exit, chosen := errors.AsType[*cli.ChosenExit](err); err != nil && !errors.Is(err, *lost) && (!chosen || exit.Cause != nil) {
			Report(root, err)
		}
		err = fmt.Errorf("cannot write the output: %w", *lost)
	}
	if err == nil {
		return cli.ExitOK
	}
	exit, chosen := errors.AsType[*cli.ChosenExit](err)
	if !chosen {
		exit = &cli.ChosenExit{Code: cli.ExitError, Cause: err}
	}
	if exit.Cause != nil {
		Report(root, err)
	}
	return exit.Code
}

// checkedWriter keeps the first error, so that commands need not check each write.
type checkedWriter struct {
	io.Writer
	failure atomic.Pointer[error]
}

func (w *checkedWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if err != nil {
		w.failure.CompareAndSwap(nil, &err)
	}
	return n, err
}

// Report prints err as Run would, for a command that carries on after it.
func Report(cmd *cobra.Command, err error) {
	fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", cmd.Root().Name(), cli.Printable(oneLine(err.Error())))
}

// Warn prints a warning on the command's standard error.
func Warn(cmd *cobra.Command, format string, args ...any) {
	Report(cmd, fmt.Errorf("warning: "+format, args...))
}

// Warner returns a function that warns. It may be called concurrently.
func Warner(cmd *cobra.Command) func(message string) {
	var printing sync.Mutex
	return func(message string) {
		printing.Lock()
		defer printing.Unlock()
		Warn(cmd, "%s", message)
	}
}

// Args checks that a command has from least to most arguments (most < 0 for no
// limit), and shows its usage line otherwise.
func Args(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("missing argument; usage: %s", cmd.UseLine())
		case most >= 0 && len(args) > most:
			return fmt.Errorf("unexpected argument %q; usage: %s", args[most], cmd.UseLine())
		}
		return nil
	}
}

func oneLine(message string) string {
	return strings.ReplaceAll(strings.TrimSpace(message), "\n", "; ")
}
