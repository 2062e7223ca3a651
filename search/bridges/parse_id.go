package bridges

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var (
	// gameID matches the width, the height unless it is the same, other parameters and the separator before the cells.
	gameID = regexp.MustCompile(`^(\d+)(?:[xX](\d+))?([a-zA-Z0-9]*)([:#])`)
	// parameter matches one of the other parameters: a letter and its value.
	parameter = regexp.MustCompile(`([a-z])(\d*)`)
)

// Simon Tatham's collection writes islands of 10 to 16 as the capitals A to G.
const (
	firstCapital, lastCapital = 'A', 'G'
	firstCapitalNumber        = 10
)

// parseGameID reads a game ID of Simon Tatham's collection.
func (s source) parseGameID(at line, id string) (*Puzzle, error) {
	parts := gameID.FindStringSubmatch(head(id))
	if parts == nil {
		return nil, s.errorf(at, "expected one whole game ID or link on each line, such as 3x3m2:2a3e1")
	}
	if parts[4] == "#" {
		return nil, s.errorf(at, "this is a random seed; give the game ID, which has a colon in place of the #")
	}
	if err := s.checkParameters(at, strings.ToLower(parts[3])); err != nil {
		return nil, err
	}
	p, err := s.newPuzzle(at, parseSide(cmp.Or(parts[2], parts[1])), parseSide(parts[1]))
	if err != nil {
		return nil, err
	}
	cells := strings.TrimSpace(id[len(parts[0]):])
	// The collection writes x and m small, so an ID with no small letter has been put in capitals.
	if strings.ContainsAny(parts[0], "XM") && !strings.ContainsFunc(id, unicode.IsLower) {
		cells = strings.ToLower(cells)
	}
	filled := 0
	for _, c := range cells {
		switch {
		case 'a' <= c && c <= 'z':
			filled += int(c-'a') + 1
		case '1' <= c && c <= '0'+maxNumber:
			p.put(filled, uint8(c-'0'))
			filled++
		case c == '9':
			return nil, s.errorf(at, "%s", tooManyBridges(int(c-'0')))
		case firstCapital <= c && c <= lastCapital:
			return nil, s.errorf(at, "%q in the game ID: %s; water is written in small letters", c, tooManyBridges(int(c-firstCapital)+firstCapitalNumber))
		default:
			return nil, s.errorf(at, "unexpected %q in the game ID: islands are 1 to 8, and water is a to z", c)
		}
	}
	if filled != len(p.cells) {
		return nil, s.errorf(at, "the game ID describes %d cells, but a %dx%d grid has %d", filled, p.cols, p.rows, len(p.cells))
	}
	return p, nil
}

// parseSide reads digits. Too many give the largest int, which is over every limit.
func parseSide(digits string) int {
	side, _ := strconv.Atoi(digits)
	return side
}

// put sets a cell of a puzzle being read, unless it is past the end.
func (p *Puzzle) put(at int, number uint8) {
	if at < len(p.cells) {
		p.cells[at] = number
	}
}

// checkParameters refuses other rules than ours. The parameters i, e and d only steer generation.
func (s source) checkParameters(at line, parameters string) error {
	for _, p := range parameter.FindAllStringSubmatch(parameters, -1) {
		switch letter, value := p[1], p[2]; {
		case letter == "m" && value != "2":
			return s.errorf(at, "m%.10s is not supported: only m2, at most two bridges between a pair of islands", value)
		case letter == "l":
			return s.errorf(at, "L, the rule against loops, is not supported")
		case !strings.ContainsAny(letter, "mied"):
			return s.errorf(at, "unknown parameter %q in the game ID", letter)
		}
	}
	return nil
}
