package bridges

import (
	"slices"
	"strings"
)

// tathamFile is how a game saved by Simon Tatham's collection starts.
const tathamFile = "savefile:"

// movesLeftOut is the warning about a saved game that has been played.
const movesLeftOut = "the moves in the saved game are left out"

// parseTathamFile reads a game that Simon Tatham's collection saved. Its lines
// are "KEY:length:value", and two of the values make up the game ID.
func (s source) parseTathamFile() (reading, error) {
	values := make(map[string]line)
	for _, l := range slices.Backward(s.lines) { // so that a key's first line stays
		key, rest, _ := strings.Cut(l.text, ":")
		_, value, _ := strings.Cut(rest, ":")
		if key = strings.ToUpper(strings.TrimSpace(key)); key == "SOLVE" { // the Solve command is a move too
			key = "MOVE"
		}
		values[key] = line{l.number, strings.TrimSpace(value)}
	}
	for _, key := range []string{"GAME", "CPARAMS", "DESC"} {
		if values[key].text == "" {
			return reading{}, s.errorf(s.lines[s.first()], "the saved game has no %s line", key)
		}
	}
	if game := values["GAME"]; !strings.EqualFold(game.text, tathamName) {
		return reading{}, s.otherGame(game, game.text)
	}
	p, err := s.parseGameID(values["DESC"], values["CPARAMS"].text+":"+values["DESC"].text)
	r := reading{puzzle: p}
	if move, found := values["MOVE"]; found {
		r.warnings = []string{s.sprintf(move, movesLeftOut)}
	}
	return r, err
}
