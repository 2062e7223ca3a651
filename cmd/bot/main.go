// Bot plays Lambda Lifting under the contest's protocol: it reads a map on
// standard input and prints a route on standard output. See docs/bot.md.
package main

import (
	"os"

	"github.com/lambdalifter/lifter/internal/bot"
)

func main() { os.Exit(bot.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
