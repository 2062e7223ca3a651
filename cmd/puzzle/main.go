// Puzzle solves Bridges, Waffle, Bingo and Rock-Paper-Scissors.
// Run "puzzle --help" for its subcommands.
package main

import (
	"os"

	"github.com/lambdalifter/lifter/internal/puzzle"
)

func main() {
	os.Exit(puzzle.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
