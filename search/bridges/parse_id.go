package bridges

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// gameID matches the width, the height, other parameters, a separator and the cells.
	gameID = regexp.MustCompile(`^(\d+)[xX](\d+)([a-zA-Z0-9]*)([:#])(.*)$`)
	// parameter matches one of the other parameters: a letter and its value.
	parameter = regexp.MustCompile(`([a-z])(\d*)`)
)

func (s *source) parseGameIDs() ([]*Puzzle, error) {
	var puzzles []*Puzzle
	cells := 0
	for line, text := range s.lines {
		if blank(text) {
			continue
		}
		p, err := s.parseGameID(line, strings.ToLower(strings.TrimSpace(text)))
		if err != nil {
			return nil, err
		}
		if cells += len(p.cells); cells > maxCells {
			return nil, s.errorf(line, "the game IDs up to here have more than the limit of %d cells", maxCells)
		}
		puzzles = append(puzzles, p)
	}
	return puzzles, nil
}

func (s *source) parseGameID(line int, id string) (*Puzzle, error) {
	parts := gameID.FindStringSubmatch(id)
	if parts == nil {
		return nil, s.errorf(line, "expected one whole game ID on each line, such as 3x1m2:1a1")
	}
	if parts[4] == "#" {
		return nil, s.errorf(line, "this is a random seed; give the game ID, which has a colon in place of the #")
	}
	if err := s.checkParameters(line, parts[3]); err != nil {
		return nil, err
	}
	// Atoi gives the largest int for a number that is too long, and that is over the limit.
	cols, _ := strconv.Atoi(parts[1])
	rows, _ := strconv.Atoi(parts[2])
	p, err := s.newPuzzle(line, rows, cols)
	if err != nil {
		return nil, err
	}
	at := 0
	for _, c := range strings.TrimSpace(parts[5]) {
		switch {
		case 'a' <= c && c <= 'z':
			at += int(c-'a') + 1
		case '1' <= c && c <= '0'+maxNumber:
			if at < len(p.cells) {
				p.cells[at] = uint8(c - '0')
			}
			at++
		default:
			return nil, s.errorf(line, "unexpected %q in the game ID: islands are 1 to 8, and water is a to z", c)
		}
	}
	if at != len(p.cells) {
		return nil, s.errorf(line, "the game ID describes %d cells, but a %dx%d grid has %d", at, cols, rows, len(p.cells))
	}
	if !p.hasIslands() {
		return nil, s.errorf(line, "the grid has no islands")
	}
	return p, nil
}

// checkParameters refuses other rules than ours. The parameters i, e and d only steer generation.
func (s *source) checkParameters(line int, parameters string) error {
	for _, p := range parameter.FindAllStringSubmatch(parameters, -1) {
		switch letter, value := p[1], p[2]; {
		case letter == "m" && value != "2":
			return s.errorf(line, "m%.10s is not supported: only m2, at most two bridges between a pair of islands", value)
		case letter == "l":
			return s.errorf(line, "L, the rule against loops, is not supported")
		case !slices.Contains([]string{"m", "i", "e", "d"}, letter):
			return s.errorf(line, "unknown parameter %q in the game ID", letter)
		}
	}
	return nil
}
