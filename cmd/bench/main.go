// Bench scores Lambda Lifting bots on sets of maps, compares the runs, and
// builds the contest's submission. Run "bench --help" for its subcommands.
package main

import (
	"os"

	"github.com/lambdalifter/lifter/internal/bench"
)

func main() {
	os.Exit(bench.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
