package stats

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/results"
)

// mostWeights is how many weights a bot's name spells out.
const mostWeights = 3

// marks tell apart bots that would otherwise share a name.
var marks = []func(*results.Run) string{
	commitMark,
	func(r *results.Run) string { return weightsMark(r.Bot) },
	func(r *results.Run) string { return plural(r.Bot.Workers, "worker") },
	func(r *results.Run) string { return fmt.Sprintf("build %.7s", r.Bot.Hash) },
}

// BotNames describes the bot of each run, as briefly as tells it from the others.
// Two runs get the same name only if the same bot played them.
func BotNames(runs []*results.Run) map[*results.Run]string {
	names := make(map[*results.Run]string, len(runs))
	for _, run := range runs {
		names[run] = BotName(run.Bot)
	}
	for _, mark := range marks {
		seen, ambiguous := make(map[string]string), make(map[string]bool)
		for run, name := range names {
			own := mark(run)
			other, taken := seen[name]
			seen[name], ambiguous[name] = own, ambiguous[name] || taken && other != own
		}
		for run, name := range names {
			if ambiguous[name] {
				names[run] += ", " + mark(run)
			}
		}
	}
	return names
}

// BotName returns a bot's command, or else the strategy of the built-in one and
// those of its weights that are not today's defaults.
func BotName(bot results.Bot) string {
	if bot.Revision != "" {
		return bot.Command + " @" + bot.Revision
	}
	if bot.Command != "" {
		return bot.Command
	}
	parts := []string{strings.TrimSuffix("built-in, "+bot.Strategy, ", ")}
	for _, param := range heuristic.Table() {
		if value, set := bot.Weights[param.Name]; set && value != param.Default {
			parts = append(parts, fmt.Sprintf("%s=%d", param.Name, value))
		}
	}
	if len(parts) > 1+mostWeights {
		parts = []string{parts[0], weightsMark(bot)}
	}
	return strings.Join(parts, ", ")
}

func weightsMark(bot results.Bot) string {
	// A map prints in the order of its keys.
	return fmt.Sprintf("weights #%.3x", sha256.Sum256(fmt.Append(nil, bot.Weights)))
}

// commitMark is for a revision, whose name may have moved between two runs.
func commitMark(run *results.Run) string {
	if run.Bot.Revision == "" {
		return ""
	}
	return fmt.Sprintf("commit %.8s", run.Commit)
}
