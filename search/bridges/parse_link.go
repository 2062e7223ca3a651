package bridges

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// address matches the start of any link. Without its scheme it must not look like the name of a file.
	address = regexp.MustCompile(`^(?i)(?:[a-z]+://|[a-z][\w.-]*\.[a-z]+/\S*[?#]|hashi\w*/\d+/\d+/)`)
	// pzprLink matches the kind of puzzle, the columns, the rows and the cells. Options may come between.
	pzprLink = regexp.MustCompile(`^(?:[^?]*\?)?(?:[^/]*&)?([a-z][a-z0-9]*)(?:_edit|_play)?(?:/[a-z][^/]*)*/(\d+)/(\d+)(?:/([^/&#=]*))?(?:[/&#=].*)?$`)
	// tathamLink matches the name of the game and its ID.
	tathamLink = regexp.MustCompile(`^[^#]*/([^/#?.]*)(?:\.html?)?(?:\?[^#]*)?#(\d.*)$`)
)

// pzprNames are what the pzpr sites call Bridges.
var pzprNames = []string{"hashi", "hashikake", "hashiwokakero", "bridges"}

const (
	// tathamName is what Simon Tatham's collection calls Bridges.
	tathamName = "bridges"
	// In a pzpr link, the letters from firstPzprWater stand for 1 to 20 cells of water.
	firstPzprWater = 'g'
	// maxLink is the length in bytes of the longest link.
	maxLink = 1 << 20
)

// isCode reports whether text looks like a game ID or a link, good or bad.
func isCode(text string) bool {
	text = head(trimCode(text))
	return gameID.MatchString(text) || address.MatchString(text)
}

// head returns enough of a line to tell what it is.
func head(text string) string { return text[:min(len(text), maxHeader)] }

// trimCode removes what mail and spreadsheets put around a link.
func trimCode(text string) string { return strings.Trim(text, " \t<>\"',") }

// parseCodes reads a game ID or a link at the start of each line. A collection
// may have more columns, such as a name or the solution.
func (s source) parseCodes() (puzzles []*Puzzle, warnings []string, err error) {
	cells, hasColumns := 0, false
	for _, l := range s.lines {
		if l.blank() {
			continue
		}
		l.text = trimCode(l.text)
		if end := strings.IndexAny(l.text, " "+delimiters); end >= 0 {
			if !hasColumns {
				warnings = append(warnings, s.sprintf(l, "what follows a game ID or a link on its line is left out, here %.20q", l.text[end+1:]))
			}
			l.text, hasColumns = l.text[:end], true
		}
		r, err := s.parseCode(l)
		if err != nil {
			return nil, nil, err
		}
		if r.puzzle.countIslands() == 0 {
			return nil, nil, s.errorf(l, "the grid has no islands")
		}
		if cells += len(r.puzzle.cells); cells > maxCells {
			return nil, nil, s.errorf(l, "the puzzles up to here have more than the limit of %d cells", maxCells)
		}
		puzzles, warnings = append(puzzles, r.puzzle), append(warnings, r.warnings...)
	}
	return puzzles, warnings, nil
}

func (s source) parseCode(at line) (reading, error) {
	code := trimCode(at.text)
	if address.MatchString(head(code)) {
		if len(code) > maxLink {
			return reading{}, s.errorf(at, "the link is longer than the limit of %d bytes", maxLink)
		}
		link, err := url.PathUnescape(code)
		if err != nil {
			return reading{}, s.errorf(at, "the link has a %% that two hexadecimal digits do not follow")
		}
		if parts := pzprLink.FindStringSubmatch(strings.ToLower(link)); parts != nil {
			return s.parsePzpr(at, parts[1], parseSide(parts[3]), parseSide(parts[2]), parts[4])
		}
		parts := tathamLink.FindStringSubmatch(link)
		if parts == nil {
			return reading{}, s.errorf(at, "the link holds no puzzle, and links are never fetched; "+
				"expected one that ends like p?hashi/3/3/2g3k1 or bridges.html#3x3m2:2a3e1")
		}
		if !strings.EqualFold(parts[1], tathamName) {
			return reading{}, s.otherGame(at, parts[1])
		}
		code = parts[2]
	}
	p, err := s.parseGameID(at, code)
	return reading{puzzle: p}, err
}

func (s source) otherGame(at line, name string) error {
	return s.errorf(at, "this is a game of %.20q, not of Bridges", name)
}

// parsePzpr reads the parts of a link to puzz.link or another site that runs pzpr.
func (s source) parsePzpr(at line, kind string, rows, cols int, cells string) (reading, error) {
	if !slices.Contains(pzprNames, kind) {
		return reading{}, s.otherGame(at, kind)
	}
	p, err := s.newPuzzle(at, rows, cols)
	if err != nil {
		return reading{}, err
	}
	filled := 0
	for _, c := range cells {
		if firstPzprWater <= c && c <= 'z' {
			filled += int(c-firstPzprWater) + 1
			continue
		}
		switch number, err := strconv.ParseUint(string(c), 16, 8); {
		case c == '.':
			return reading{}, s.errorf(at, "'.' in the link is an island with no number, which is not supported")
		case err != nil || number == 0:
			return reading{}, s.errorf(at, "unexpected %q in the link: islands are 1 to 8, and water is g to z", c)
		case number > maxNumber:
			return reading{}, s.errorf(at, "%q in the link: %s", c, tooManyBridges(int(number)))
		default:
			p.put(filled, uint8(number))
			filled++
		}
	}
	const differs = "the link describes %d cells, but a %dx%d grid has %d"
	r := reading{puzzle: p}
	if filled > len(p.cells) {
		return reading{}, s.errorf(at, differs, filled, cols, rows, len(p.cells))
	}
	if filled < len(p.cells) { // the sites take this too
		r.warnings = []string{s.sprintf(at, differs+"; the rest is read as water, unless the link was cut short", filled, cols, rows, len(p.cells))}
	}
	return r, nil
}
