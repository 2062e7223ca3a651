package bridges

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// address matches the start of any link. Without its scheme it must not look like the name of a file.
	address = regexp.MustCompile(`^(?i)(?:[a-z]+://|[a-z][\w.-]*\.[a-z]+/\S*[?#]|hashi\w*(?:/v:[^/]*)?/\d+/\d+/)`)
	// pzprLink matches the kind of puzzle, any flags, the columns, the rows and the cells.
	pzprLink = regexp.MustCompile(`^(?:[^?]*\?)?(?:[^/]*&|m\+)?([a-z][a-z0-9]*)(?:_edit|_play)?((?:/[a-z][^/]*)*)/(\d+)/(\d+)(?:/([^/&#=]*))?(?:[/&#=].*)?$`)
	// foldedFile matches a game saved by pzpr, with slashes for line ends, up to its
	// first slash. It stands alone or ends a link, and its submatch is where it starts.
	foldedFile = regexp.MustCompile(`^(?i)(?:[^?\s]*\?(?:[^/\s]*&)?)?(pzprv3)[.\d]*(?:/|%2f|%0a)`)
	// kanpenLink matches the page, which names the game, the kind of data and the data.
	kanpenLink = regexp.MustCompile(`^[^?]*/([^/?.]*)(?:\.html?)?\?(?:[^/]*&)?(problem|pzpr)=([^&#]*)`)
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
	// pzprVariant starts the flag by which an author says that the rules differ.
	pzprVariant = "/v:"
	// maxLink is the length in bytes of the longest link.
	maxLink = 1 << 20
)

// isCode reports whether text looks like a game ID or a link, good or bad.
func isCode(text string) bool {
	text = head(trimCode(text))
	return gameID.MatchString(text) || address.MatchString(text) || foldedFile.MatchString(text)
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
		ends := " " + delimiters
		if foldedFile.MatchString(head(l.text)) {
			ends = "\t" // the others are part of it
		}
		if end := strings.IndexAny(l.text, ends); end >= 0 {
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
	isLink := address.MatchString(head(code))
	if !isLink && !foldedFile.MatchString(head(code)) {
		p, err := s.parseGameID(at, code)
		return reading{puzzle: p}, err
	}
	if len(code) > maxLink {
		return reading{}, s.errorf(at, "the link is longer than the limit of %d bytes", maxLink)
	}
	if unescaped, err := url.PathUnescape(code); err == nil {
		code = unescaped
	} else if !foldedFile.MatchString(head(code)) { // whose author's notes may have a plain %
		return reading{}, s.errorf(at, "the link has a %% that two hexadecimal digits do not follow")
	}
	return s.parseLink(at, code)
}

// parseLink reads a link that has no escapes left.
func (s source) parseLink(at line, link string) (reading, error) {
	small := strings.ToLower(strings.ReplaceAll(link, "\n", "/"))
	if found := foldedFile.FindStringSubmatchIndex(small); found != nil {
		return s.unfolded(at, small[found[2]:]).parsePzprFile()
	}
	if parts := kanpenLink.FindStringSubmatch(small); parts != nil {
		kind, data := cmp.Or(parts[1], pzprNames[0]), parts[3]
		switch {
		case !slices.Contains(pzprNames, kind):
			return reading{}, s.otherGame(at, kind)
		case parts[2] == "problem":
			return s.parseSized(at, s.unfolded(at, strings.ReplaceAll(data, "_", " ")).filled(), pencilboxUnnumbered)
		}
		small = kind + "/" + strings.TrimPrefix(data, "/")
	}
	if parts := pzprLink.FindStringSubmatch(small); parts != nil {
		return s.parsePzpr(at, parts[1], parts[2], parseSide(parts[4]), parseSide(parts[3]), parts[5])
	}
	parts := tathamLink.FindStringSubmatch(link)
	if parts == nil {
		return reading{}, s.errorf(at, "the link holds no puzzle, and links are never fetched; "+
			"expected one that ends like p?hashi/3/3/2g3k1 or bridges.html#3x3m2:2a3e1")
	}
	if !strings.EqualFold(parts[1], tathamName) {
		return reading{}, s.otherGame(at, parts[1])
	}
	p, err := s.parseGameID(at, parts[2])
	return reading{puzzle: p}, err
}

func (s source) otherGame(at line, name string) error {
	return s.errorf(at, "this is a game of %.20q, not of Bridges", name)
}

// parsePzpr reads the parts of a link to puzz.link or another site that runs pzpr.
func (s source) parsePzpr(at line, kind, flags string, rows, cols int, cells string) (reading, error) {
	if !slices.Contains(pzprNames, kind) {
		return reading{}, s.otherGame(at, kind)
	}
	if strings.Contains(flags, pzprVariant) {
		return reading{}, s.errorf(at, "v: in the link marks a variant with rules of its own, which is not supported; "+
			"to use the standard rules, delete that part")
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
