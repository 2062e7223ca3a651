// Package routetext reads the routes that people give to the bot and the bench.
// The rules skip every character that is not a move, so a wrong file or a
// mistyped name would play as some route; this package says when that happens.
package routetext

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"github.com/lambdalifter/lifter/internal/textio"
	"github.com/lambdalifter/lifter/sim"
)

// maxBytes holds the longest route on the largest map, a letter a line.
const maxBytes = 64 << 20

// Moves describes the letters of a route, for messages.
const Moves = "the moves are the capitals L, R, U, D, W, S and A"

// Read returns the route in r, as Parse does. The name is for messages.
func Read(name string, r io.Reader, warn func(message string)) (sim.Route, error) {
	text, err := textio.ReadAll(r, maxBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(text) == 0 {
		warn(name + " is empty, so the route has no moves")
	}
	return Parse(name, string(text), warn), nil
}

// Parse returns the moves in text, and warns once if it skipped anything visible.
func Parse(name, text string, warn func(message string)) sim.Route {
	route, skipped := sim.ParseRoute(text)
	if skipped > 0 {
		at := strings.IndexFunc(text, func(r rune) bool { _, skipped := sim.ParseRoute(string(r)); return skipped > 0 })
		line, _, _ := strings.Cut(text[at:], "\n")
		noun := "characters"
		if skipped == 1 {
			noun = "character"
		}
		warn(fmt.Sprintf("%s:%d: skipped %d %s, as the rules say, from %.20q on; %s", name, 1+strings.Count(text[:at], "\n"), skipped, noun, line, Moves))
	}
	return route
}

var pathLike = regexp.MustCompile(`/|\.\pL+$`)

// LooksLikeName reports whether an argument was more likely meant as a file's
// name than as moves. It was if it is a path or has an extension. Otherwise that
// depends on its foreign letters and digits, those that spell no move in either
// case: one is enough if it has no move at all, or else two that fill a quarter of it.
func LooksLikeName(arg string) bool {
	route, skipped := sim.ParseRoute(arg)
	foreign := 0
	for _, r := range strings.ToUpper(arg) {
		if _, skipped := sim.ParseRoute(string(r)); skipped > 0 && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			foreign++
		}
	}
	return pathLike.MatchString(arg) || foreign > 0 && len(route) == 0 || foreign > 1 && 4*foreign >= len(route)+skipped
}
