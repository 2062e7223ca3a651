package bridges

import (
	"slices"
	"strings"
)

// How a saved game starts, in pzpr and in Simon Tatham's collection.
const pzprFile, tathamFile = "pzprv3", "SAVEFILE:"

const movesLeftOut = "the moves in the saved game are left out"

// parsePzprFile reads a game that pzpr saved. The version, the kind of puzzle,
// the rows and the columns have a line each. Then come a table, and the bridges.
func (s source) parsePzprFile() (reading, error) {
	const headerLines = 4
	lines := slices.DeleteFunc(slices.Clone(s.lines), line.blank)
	if len(lines) <= headerLines {
		return reading{}, s.errorf(lines[0], "the saved game ends before its grid")
	}
	field := func(i int) string { return strings.ToLower(strings.TrimSpace(lines[i].text)) }
	if !slices.Contains(pzprNames, field(1)) {
		return reading{}, s.otherGame(lines[1], field(1))
	}
	rows, cols, body := parseSide(field(2)), parseSide(field(3)), lines[headerLines:]
	if rows < 1 || rows > len(body) {
		return reading{}, s.errorf(lines[2], "expected the number of rows, which is at most the %d lines below the size", len(body))
	}
	table := source{name: s.name, lines: body[:rows]}
	if at := slices.IndexFunc(table.lines, func(l line) bool { return strings.Contains(l.text, "-") }); at >= 0 {
		return reading{}, s.errorf(body[at], "'-' in a saved game is an island with no number, which is not supported")
	}
	r, err := table.parseTable()
	if err == nil && r.puzzle.cols != cols {
		err = s.errorf(lines[3], "the header promises %d columns, but there are %d", cols, r.puzzle.cols)
	}
	if at := slices.IndexFunc(body[rows:], func(l line) bool { return strings.ContainsAny(l.text, "12") }); at >= 0 {
		r.warnings = append(r.warnings, s.sprintf(body[rows+at], movesLeftOut))
	}
	return r, err
}

// parseTathamFile reads a game that Simon Tatham's collection saved. Its lines
// are "KEY:length:value", and two of the values make up the game ID.
func (s source) parseTathamFile() (reading, error) {
	values := make(map[string]line)
	for _, l := range slices.Backward(s.lines) { // so that a key's first line stays
		key, rest, _ := strings.Cut(l.text, ":")
		_, value, _ := strings.Cut(rest, ":")
		values[strings.TrimSpace(key)] = line{l.number, strings.TrimSpace(value)}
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
