// Puzzle solves Bridges, Waffle, Bingo and Rock-Paper-Scissors.
// Run "puzzle --help" for its subcommands.
package main

import (
	"os"

	"github.com/lambdalifter/lifter/internal/puzzlecli"
)

func main() {
	os.Exit(puzzlecli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
