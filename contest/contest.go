// Package contest makes a whole contest bot out of an evaluation of the game.
//
// The bot reads a map, runs Lifter's beam search with the evaluation, and prints its best
// route when time is up or on SIGINT. It takes the flags of Lifter's own bot, less
// --weights and --strategy, and one for each parameter. See docs/bot.md.
package contest

import (
	"os"

	"github.com/lambdalifter/lifter/internal/bot"
	"github.com/lambdalifter/lifter/sim"
)

// Bot is a bot being put together. The zero value has no parameters.
type Bot struct{ params []bot.Param }

// Int adds a parameter that the flag --name sets, with its default and its range.
// The value may be read once Run calls newEvaluator.
func (b *Bot) Int(name string, value, least, most int) *int {
	b.params = append(b.params, bot.NewParam(name, &value, least, most))
	return &value
}

// Float is Int for a fraction.
func (b *Bot) Float(name string, value, least, most float64) *float64 {
	b.params = append(b.params, bot.NewParam(name, &value, least, most))
	return &value
}

// Run plays as the command line asks, and ends the process. Each worker calls
// newEvaluator once, and only that worker calls the function that it returns, which may
// therefore keep scratch memory. search.Options.Evaluate says what that function must do.
func (b *Bot) Run(newEvaluator func(m *sim.Map) func(g *sim.Game) int) {
	own := bot.Own{Program: os.Args[0], Params: b.params, NewEvaluator: newEvaluator}
	os.Exit(own.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
