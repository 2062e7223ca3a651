package bot

import (
	"encoding/hex"
	"runtime/debug"
	"strings"

	"github.com/lambdalifter/lifter/heuristic"
)

const release = "0.1.0"

// linkedWeights is a weights file in hexadecimal, set by the linker; see LinkerFlag.
var linkedWeights string

// LinkerFlag returns the value for go build's -ldflags that makes w the bot's default weights.
func LinkerFlag(w heuristic.Weights) string {
	text, _ := w.MarshalJSON() // names and integers always encode
	return "-X github.com/lambdalifter/lifter/internal/bot.linkedWeights=" + hex.EncodeToString(text)
}

func builtInWeights() (heuristic.Weights, error) {
	if linkedWeights == "" {
		return heuristic.DefaultWeights(), nil
	}
	return heuristic.ReadWeights("built-in weights", hex.NewDecoder(strings.NewReader(linkedWeights)))
}

// Version returns the release, with the commit when the build recorded one.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				return release + "+" + s.Value[:min(12, len(s.Value))]
			}
		}
	}
	return release
}
