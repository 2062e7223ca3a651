package sim

import (
	"strings"
	"unicode"
)

// Move is one command to the robot. Its value is its letter.
type Move byte

// The robot's commands.
const (
	Left  Move = 'L'
	Right Move = 'R'
	Up    Move = 'U'
	Down  Move = 'D'
	Wait  Move = 'W'
	Shave Move = 'S'
	Stop  Move = 'A' // aborts the game
)

// Route is a list of commands. One that just ends is an abort.
type Route []Move

// String returns the route's letters.
func (r Route) String() string { return string(r) }

// ParseRoute reads the commands in text. The rules skip every other character;
// skipped counts those that are visible, since they may be a mistake.
func ParseRoute(text string) (route Route, skipped int) {
	for _, r := range text {
		switch {
		case strings.ContainsRune("LRUDWSA", r):
			route = append(route, Move(r))
		case !unicode.IsSpace(r) && r != '\uFEFF':
			skipped++
		}
	}
	return route, skipped
}

// Outcome is how a game stands or how it ended.
type Outcome uint8

// The outcomes. Running into the step limit is an Abort.
const (
	Playing Outcome = iota
	Win
	Abort
	Crushed
	Drowned
)

// String returns "playing", "win", "abort", "crushed" or "drowned".
func (o Outcome) String() string {
	return [...]string{"playing", "win", "abort", "crushed", "drowned"}[o]
}

// Dead reports whether the robot was crushed or drowned.
func (o Outcome) Dead() bool { return o >= Crushed }

// What one collected lambda is worth, by the way the game ends.
const (
	WinPoints   = 75
	AbortPoints = 50
	DeathPoints = 25
)

// Play plays a whole route on m and returns the ended game.
func Play(m *Map, route Route) *Game {
	g := NewGame(m)
	for _, move := range route {
		if g.outcome != Playing {
			break
		}
		g.Step(move)
		g.Forget()
	}
	g.Step(Stop)
	return g
}
