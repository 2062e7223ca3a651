// Package cli holds what the bench and puzzle commands share and that needs no
// command line: exit codes, tables, and text that is safe to print.
package cli

import "fmt"

// Exit codes with the same meaning in every command.
const (
	// ExitOK means that the command did what was asked.
	ExitOK = 0
	// ExitNo means that the command worked and its answer is no: a puzzle
	// without a solution, or a check that failed.
	ExitNo = 1
	// ExitError means bad input, bad usage or any other failure.
	ExitError = 2
	// ExitInterrupted follows Ctrl-C, as shells report it.
	ExitInterrupted = 130
)

// ChosenExit is an error that chooses its exit code. A nil Cause prints nothing.
type ChosenExit struct {
	Code  int
	Cause error
}

func (e *ChosenExit) Error() string {
	if e.Cause == nil {
		return fmt.Sprintf("exit status %d", e.Code)
	}
	return e.Cause.Error()
}

func (e *ChosenExit) Unwrap() error { return e.Cause }

// Exit returns an error that makes a command print cause and return code. With a
// nil cause it prints nothing, for a command that has already had its say.
func Exit(code int, cause error) error {
	return &ChosenExit{Code: code, Cause: cause}
}
