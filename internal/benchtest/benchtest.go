// Package benchtest runs the bench command from outside, for the tests of the
// subcommands that have packages of their own.
package benchtest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lambdalifter/lifter/internal/benchcli"
)

// Main runs a package's tests with a "bench" on the PATH.
func Main(m *testing.M) {
	bench := func() { os.Exit(benchcli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
	// The race detector would hold each process for a second as it exits.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	testscript.Main(m, map[string]func(){"bench": bench})
}

// Scripts runs the scripts in testdata, each with an empty cache of maps.
func Scripts(t *testing.T) {
	if testing.Short() {
		t.Skip("starts many processes")
	}
	setup := func(env *testscript.Env) error {
		env.Setenv("LIFTER_CACHE", filepath.Join(env.WorkDir, "cache"))
		return nil
	}
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: setup, RequireExplicitExec: true})
}
